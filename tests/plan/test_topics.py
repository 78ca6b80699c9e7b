import random

import pytest

from organizer import Organizer
from organizer.cluster import consensus
from organizer.index import corpus
from organizer.index.view import MATRICES
from tests.folders import essay, index_of, library, placed, write

GERMAN = "der die das und nicht ist mit auf für eine wird auch sich dem nach bei"
EVERYDAY = "zeit jahr mensch stadt frage grund woche beispiel anfang ende morgen abend haus weg wort bild"
GERMAN_SUBJECTS = [
    "segel anker hafen",
    "geige noten bogen",
    "honig wabe imker",
    "ziegel mauer kelle",
    "zinsen konto kredit",
]


def test_a_file_that_fits_nothing_stays_loose_unless_a_number_is_given(messy, organizer):
    write(
        messy, {"odd.txt": "Glaze the stoneware before the kiln is fired. Potters wedge clay, for example."}
    )
    assert [(entry.path, entry.code) for entry in organizer.plan().left] == [("odd.txt", "fits_nothing")]
    plan = organizer.plan(4)
    assert not plan.left and len(plan.folders) == 4 and not any("/" in f.name for f in plan.folders)


def test_a_few_arrivals_on_one_new_subject_get_one_folder(folder, organizer):
    for subject in ("sky", "food", "law"):
        library(folder, [subject], into=f"{subject}/")
    library(folder, ["ball"], each=4)
    assert [len(each.files) for each in organizer.plan().folders] == [4]


def test_language_alone_makes_no_folder(messy, organizer):
    rng = random.Random(0)
    for number, subject in enumerate(GERMAN_SUBJECTS):
        own = ["".join(rng.choices("bdgklmaeiou", k=8)) for _ in range(40)]
        words = [*GERMAN.split() * 4, *rng.sample(EVERYDAY.split(), 7), *subject.split() * 5, *own]
        write(messy, {f"de{number}.txt": " ".join(rng.sample(words, len(words)))})
    assert {entry.path for entry in organizer.plan().left} == {f"de{number}.txt" for number in range(5)}


@pytest.mark.parametrize("k", [None, 3])
def test_regrouping_keeps_the_users_folders_and_makes_no_twin(folder, organizer, k):
    library(folder, ["sky"], into="hobby/nights/")
    library(folder, ["food"], into="yum/")
    library(folder, ["law"])
    library(folder, ["sky"], each=5, first=10)
    write(folder, {"yum/stray.txt": essay("sky", 30)})
    homes = placed(organizer.plan(k, regroup=True))
    assert {homes.pop(path) for path in ["yum/stray.txt", *(f"sky{n}.txt" for n in range(10, 15))]} == {
        "hobby/nights"
    }
    assert homes.keys() == {f"law{n}.txt" for n in range(6)} and len(set(homes.values())) == 1


def test_regrouping_keeps_two_folders_on_one_subject_and_empties_a_mixture(folder, organizer):
    library(folder, ["sky"], into="mine/", each=4)
    library(folder, ["sky"], into="theirs/", each=4, first=4)
    library(folder, ["food", "law", "ball"], into="stuff/")
    homes = placed(organizer.plan(regroup=True))
    assert len(homes) == 18 and all(path.startswith("stuff/") for path in homes)
    assert len(set(homes.values()) - {"stuff", "mine", "theirs"}) == 3


@pytest.fixture
def kept(messy, organizer, monkeypatch):
    """The folder of saved arrays, in a collection that counts as large."""
    monkeypatch.setattr(corpus, "MOST_EMBEDDED", 5)
    organizer.plan(2)
    return index_of(organizer).view.directory / MATRICES


def test_a_new_number_reuses_the_work_and_gets_the_same_plan(kept, messy, organizer, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(corpus, "similarity_of", lambda *_: pytest.fail("weighed again"))
        patch.setattr(consensus, "spectrum", lambda *_: pytest.fail("decomposed again"))
        reused = Organizer(messy).plan(3)
    organizer.forget()
    assert not kept.exists()
    assert Organizer(messy).plan(3) == reused


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-30], lambda data: data[:300] + data[400:]]
)
def test_damaged_arrays_are_made_again(kept, messy, damage):
    before = Organizer(messy).plan(3)
    for path in kept.iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert Organizer(messy).plan(3) == before


def test_saved_arrays_follow_the_documents_and_stay_few(kept, messy):
    for number in range(4):
        write(messy, {"sky0.txt": essay("law", 20 + number)})
        homes = placed(Organizer(messy).plan(3))
        assert homes["sky0.txt"] == homes["law0.txt"]
    assert len(list(kept.iterdir())) <= 4
