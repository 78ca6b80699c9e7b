import subprocess
import sys

from organizer.index.catalog import open_catalog
from organizer.model.documents import Depth, Unread
from organizer.state import state_directory
from organizer.workers.progress import Progress
from tests.documents import pdf, zipped
from tests.folders import essay, index_of, write


def paper(subject, last_page):
    return pdf([*(essay(subject, seed) * 3 for seed in range(4)), last_page], heading="A Study of It All")


def basis_of_plans(index):
    with index.view.catalog() as catalog:
        words = catalog.vocabulary()

        def counted(id):
            [bag] = catalog.bags([id])
            columns = (memoryview(part).cast("i") for part in (bag.words, bag.counts, bag.head_counts))
            return {words[number]: (count, in_head) for number, count, in_head in zip(*columns, strict=True)}

        return {
            path: (d._replace(id=0, partial=False), catalog.opening(d.id), counted(d.id))
            for path, d in index.view.documents.items()
        }


def test_openings_facts_and_bags_are_the_same_however_far_reading_has_got(folder, organizer):
    files = {
        "a.pdf": paper("sky", "zanzibar"),
        "long.txt": "start " + "middle " * 3000 + "timbuktu",
        "box.zip": zipped({"inner.txt": "samarkand"}),
    }
    write(folder, files)
    index = index_of(organizer)
    index.refresh(Progress(), depth=Depth.OPENINGS)
    shallow = basis_of_plans(index)
    assert index.unread() == Unread(files=2)
    assert "zanzibar" not in index.view.text(index.view.documents["a.pdf"])
    assert shallow["long.txt"][2]["middle"] == (1713, 356)
    assert (shallow["box.zip"][0].kind, shallow["box.zip"][1]) == ("archive", "")
    for _ in ("after the openings", "in one pass"):
        assert not index.refresh(Progress()).updated
        assert (basis_of_plans(index), index.unread()) == (shallow, Unread())
        assert organizer.search("zanzibar OR timbuktu OR samarkand").total == 3
        index.forget(Progress())


def test_a_plan_neither_loads_nor_writes_the_full_text_index(messy):
    program = "import sys, organizer; organizer.Organizer(sys.argv[1]).plan(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, messy], text=True).split()
    assert "numpy" in loaded
    assert not {"tantivy", "pypdfium2", "PIL"} & set(loaded)
    assert not (state_directory("cache", messy) / "fulltext").exists()


def test_searches_catch_up_with_what_plans_have_seen(messy, organizer):
    write(messy, {"edited.txt": "zanzibar", "renamed.txt": "samarkand"})
    organizer.index()
    write(messy, {"edited.txt": "timbuktu", "new.txt": "timbuktu too"})
    (messy / "renamed.txt").rename(messy / "bukhara.txt")
    index_of(organizer).refresh(Progress(), depth=Depth.OPENINGS)
    totals = [organizer.search(query).total for query in ("zanzibar", "timbuktu", "bukhara", "renamed")]
    assert totals == [0, 2, 1, 0]
    with open_catalog(state_directory("cache", messy)) as catalog:
        assert not catalog.has_outdated()


def test_every_field_of_a_document_is_kept(folder, organizer):
    index = index_of(organizer)
    write(folder, {"a.txt": "words"})
    index.refresh(Progress())
    document = index.view.documents["a.txt"]._replace(authors=("A B", "C D"), scans=(0, 70_000), partial=True)
    with index.view.catalog() as catalog:
        catalog.save(document)
        assert catalog.documents() == {"a.txt": document}
