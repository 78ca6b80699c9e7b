import os
import shutil
import stat
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer import Organizer
from organizer.errors import Cancelled
from organizer.index import dispatch
from organizer.state import state_directory
from organizer.workers.progress import Progress
from tests.documents import docx, locked_pdf, pdf
from tests.folders import essay, library, snapshot, write
from tests.scans import scanned


def found(organizer, query):
    return {hit.path for hit in organizer.search(query, 100).hits}


def test_the_report_counts_each_kind_of_change(messy, organizer):
    before = snapshot(messy)
    assert organizer.index()[:5] == (18, 0, 0, 0, 0)
    assert organizer.index()[:5] == (0, 0, 0, 0, 18)
    assert snapshot(messy) == before
    write(messy, {"new.txt": "zanzibar", "sky0.txt": "timbuktu"})
    (messy / "sky1.txt").unlink()
    os.renames(messy / "sky2.txt", messy / "sub/sky2.txt")
    (messy / "sky3.txt").rename(messy / "renamed.txt")
    (messy / "sky4.txt").chmod(0o600)
    assert organizer.index()[:5] == (1, 1, 2, 1, 14)
    assert found(organizer, "zanzibar OR timbuktu OR renamed OR sky3 OR sky1") == {
        "new.txt",
        "sky0.txt",
        "renamed.txt",
    }


def test_moved_and_unchanged_files_are_not_read(messy, organizer, monkeypatch):
    organizer.index()
    os.renames(messy / "sky2.txt", messy / "sub/sky2.txt")
    monkeypatch.setattr("organizer.index.refresh.batches", lambda *_: pytest.fail("read a file"))
    assert organizer.index().moved == 1


def test_an_edit_that_keeps_size_and_time_is_seen(folder, organizer):
    write(folder, {"a.txt": "zanzibar"})
    time = (folder / "a.txt").stat().st_mtime_ns
    organizer.index()
    write(folder, {"a.txt": "timbuktu"})
    os.utime(folder / "a.txt", ns=(time, time))
    assert found(organizer, "timbuktu") == {"a.txt"}


def test_a_reused_inode_is_no_identity(folder, organizer):
    write(folder, {"a.txt": "zanzibar"})
    time = (folder / "a.txt").stat().st_mtime_ns
    organizer.index()
    (folder / "a.txt").rename(folder / "b.txt")
    write(folder, {"b.txt": "timbuktu"})
    os.utime(folder / "b.txt", ns=(time, time))
    assert found(organizer, "timbuktu") == {"b.txt"}


def test_bad_files_are_listed_found_by_name_and_not_retried(folder, organizer):
    bad = {
        "tax.pdf": locked_pdf(),
        "broken.pdf": b"%PDF-1.4 junk",
        "void.pdf": b"",
        "scan.pdf": scanned(""),
    }
    write(
        folder,
        {**bad, "REPORT.PDF": pdf(["zanzibar island"]), "word": docx("zanzibar"), "photo.png": b"\x89PNG\0"},
    )
    skipped = dict(organizer.index().skipped)
    assert skipped.keys() == bad.keys()
    assert skipped["tax.pdf"] == "password-protected"
    assert found(organizer, "zanzibar OR tax OR photo") == {"REPORT.PDF", "word", "tax.pdf", "photo.png"}
    assert not organizer.index().changed


@pytest.mark.parametrize(
    "part", ["catalog.sqlite", "fulltext/meta.json", "fulltext/*.idx", "fulltext/*.term", "**/*.*"]
)
@pytest.mark.parametrize("harm", ["delete", "scramble", "cut"])
def test_a_damaged_index_is_rebuilt(messy, organizer, part, harm):
    expected = found(organizer, "telescope")
    for path in list(state_directory("cache", messy).glob(part)):
        size = path.stat().st_size
        path.unlink() if harm == "delete" else path.write_bytes(
            b"\xa5" * size if harm == "scramble" else path.read_bytes()[: size // 2]
        )
    assert found(Organizer(messy), "telescope") == found(organizer, "telescope") == expected != set()


def test_cancelling_keeps_what_was_read(folder, monkeypatch):
    library(folder, each=20)
    monkeypatch.setattr(dispatch, "BATCH_BYTES", 5000)
    progress = Progress(lambda stage, done, total: done and progress.cancel())
    with pytest.raises(Cancelled):
        Organizer(folder, progress=progress, workers=1).index()
    report = Organizer(folder).index()
    assert report.unchanged > 0
    assert report.unchanged + report.added == 60


def test_edits_do_not_grow_the_index(messy, organizer):
    def size():
        return sum(path.stat().st_size for path in state_directory("cache", messy).rglob("*"))

    sizes = []
    for turn in range(20):
        write(
            messy,
            {
                "log.txt": " ".join(
                    f"word{chr(97 + turn)}{n:o}".translate(str.maketrans("01234567", "abcdefgh"))
                    for n in range(3000)
                )
            },
        )
        organizer.index()
        sizes.append(size())
    assert max(sizes[10:]) < 1.2 * max(sizes[:10])


def test_state_is_private_and_can_be_forgotten(messy, organizer, home):
    write(messy, {"a.txt": "zanzibar"})
    organizer.apply(organizer.plan(), "all")
    for kind in ("cache", "data"):
        assert stat.S_IMODE(state_directory(kind, messy).stat().st_mode) == 0o700
    assert organizer.forget()
    assert not any(b"zanzibar" in path.read_bytes() for path in (home / "cache").rglob("*") if path.is_file())
    assert len(organizer.undo().moved) >= 18


NAMES = st.sampled_from(["a.txt", "b.txt", "telescope.md", "sub/a.txt", "sub/c"])
CHANGE = st.tuples(st.sampled_from(["write", "rename", "copy", "delete"]), NAMES, NAMES, st.integers(0, 3))


@settings(max_examples=12)
@given(st.lists(st.lists(CHANGE, min_size=1, max_size=4), min_size=2, max_size=4))
def test_an_incremental_index_answers_as_a_fresh_one(rounds):
    def answers(organizer):
        queries = ["telescope", "the -flour", "gal* OR oven", "in:sub", "name:a", '"on the"', "c"]
        return [(results.total, results.hits) for results in map(organizer.search, queries)]

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write(root, {"a.txt": essay("sky", 0), "sub/c": essay("food", 0)})
        organizer = Organizer(root, workers=1)
        for changes in rounds:
            for verb, one, other, seed in changes:
                if verb == "write" or not (root / one).exists():
                    write(root, {one: essay(["sky", "food"][seed % 2], seed)})
                elif verb == "delete":
                    (root / one).unlink()
                elif one != other:
                    (os.replace if verb == "rename" else shutil.copy2)(root / one, root / other)
            organizer.index()
        incremental = answers(organizer)
        organizer.forget()
        assert incremental == answers(Organizer(root, workers=1))


def test_search_answers_while_another_docorg_holds_the_index(messy, organizer, monkeypatch):
    expected = found(organizer, "telescope")
    write(messy, {"new.txt": "telescope"})
    monkeypatch.setattr("organizer.api.SEARCH_PATIENCE", 0)
    with FileLock(state_directory("cache", messy).with_suffix(".lock")):
        results = Organizer(messy).search("telescope")
    assert ({hit.path for hit in results.hits}, "still indexing" in results.notes[0]) == (expected, True)
