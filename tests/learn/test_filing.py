"""Loose files and the folders that the user has already."""

import random
import shutil
from pathlib import Path

import pytest

from organizer import Organizer
from organizer.learn import batches
from organizer.plan.learning import study
from tests.folders import SUBJECTS, essay, library, placed, write

DEMO = Path(__file__).parents[2] / "assets" / "demo"
PLUMBER = """Invoice 2291
Hill & Sons Plumbing, 4 Mill Lane

Replaced the leaking trap under the basin and fitted a new stopcock. We had to move your telescope to reach
the pipes. Labour 3 hours 135.00, parts 42.50, VAT 35.50. Total due 213.00, payable within 30 days.
"""
GERMAN = {
    "garten": "Rosen Beete Kompost Hecke Rasen Tulpen Unkraut Spaten Dünger Blüten",
    "bahn": "Gleise Lokomotive Fahrplan Weichen Schaffner Bahnhof Waggon Signale Strecke Tunnel",
    "musik": "Geige Orchester Dirigent Sinfonie Klavier Partitur Chor Oper Flöte Probe",
}


def german(subject, seed):
    rng = random.Random(f"{subject}/{seed}")
    nouns = GERMAN[subject].split()
    sentence = (
        "Es ist nicht leicht, denn die {} und der {} brauchen täglich viel Zeit für eine {} mit dem {}."
    )
    return " ".join(sentence.format(*rng.sample(nouns, 4)) for _ in range(6))


def filed(root, folders, each=8):
    for subject, name in folders.items():
        library(root, [subject], each, into=f"{name}/", first=100)


def folders_of(plan, subject):
    return {name for path, name in placed(plan).items() if path.startswith(subject)}


@pytest.mark.parametrize("examples", [1, 8])
def test_those_that_fit_join_three_folders_and_the_rest_get_new_ones(folder, organizer, examples):
    mine = {"sky": "A", "food": "B/C", "law": "B/D/E"}
    filed(folder, mine, examples)
    library(folder, SUBJECTS, each=8)
    plan = organizer.plan()
    assert len(placed(plan)) == 40
    assert all(folders_of(plan, subject) == {name} for subject, name in mine.items())
    ball, body = folders_of(plan, "ball"), folders_of(plan, "body")
    assert not (ball | body) & set(mine.values())
    assert not ball & body


def test_planning_again_moves_only_the_five_new_files(messy, organizer):
    first = organizer.plan()
    organizer.apply(first, accept="all")
    assert not placed(organizer.plan())
    new = {"sky": 2, "food": 2, "law": 1}
    for subject, count in new.items():
        library(messy, [subject], count, first=50)
    plan = organizer.plan()
    assert len(placed(plan)) == 5
    assert all(folders_of(plan, subject) == folders_of(first, subject) for subject in new)
    assert all(file.confident and file.origin == "folder" and file.why for file in plan.files())


@pytest.mark.parametrize("shelves", [["Sky"], ["Stars", "Planets"]])
def test_a_plumbers_invoice_stays_out_of_an_astronomy_library(folder, organizer, shelves):
    for number, shelf in enumerate(shelves):
        library(folder, ["sky"], 10, into=f"{shelf}/", first=10 * number)
    write(folder, {"bill.txt": PLUMBER})
    plan = organizer.plan()
    assert not placed(plan)
    [left] = plan.left
    assert left.code == "fits_nothing"
    assert all(guess.score <= 0.2 for guess in left.guesses)
    assert plan.next == ("bill.txt",)


def test_a_library_of_one_folder_takes_what_is_on_its_subject(folder, organizer):
    filed(folder, {"sky": "A"}, 12)
    write(folder, {"near.txt": essay("sky", 1), "far.txt": essay("law", 1)})
    assert placed(organizer.plan()) == {"near.txt": "A"}


def test_a_shared_language_gives_no_confidence(folder, organizer):
    filed(folder, {"sky": "A", "food": "B"})
    write(folder, {f"C/{n}.txt": german("garten", n) for n in range(5)})
    write(folder, {f"{subject}.txt": german(subject, 9) for subject in GERMAN})
    files = {file.path: file for file in organizer.plan().files()}
    assert files["garten.txt"].folder == "C"
    assert not [path for path, file in files.items() if file.confident and path != "garten.txt"]


def test_empty_folders_are_destinations_by_their_names(messy, organizer):
    for name in ("Astronomy", "Home/Recipes", "Knitting", "New folder"):
        (messy / name).mkdir(parents=True)
    plan = organizer.plan()
    assert folders_of(plan, "sky") == {"Astronomy"}
    assert folders_of(plan, "food") == {"Home/Recipes"}
    assert not any((messy / name).exists() for name in folders_of(plan, "law"))


@pytest.mark.parametrize("count", [1, 8])
def test_an_empty_folder_takes_files_that_are_all_on_its_subject(folder, organizer, count):
    (folder / "Astronomy").mkdir()
    library(folder, ["sky"], count)
    assert list(placed(organizer.plan()).values()) == ["Astronomy"] * count


def test_regrouping_takes_the_files_in_place_as_examples(folder, organizer):
    filed(folder, {"sky": "A", "food": "B", "law": "C"})
    write(folder, {"A/stray.txt": essay("law", 1)})
    plan = organizer.plan(regroup=True)
    assert [(file.path, file.folder, file.confident) for file in plan.files()] == [("A/stray.txt", "C", True)]
    assert organizer.update(plan) == plan


def test_names_alone_sort_files_that_never_say_them(messy, organizer):
    names = {"sky": "telescopes", "food": "Dough", "law": "Verdicts"}
    assert not all("dough" in path.read_text() for path in messy.glob("food*"))
    plan = organizer.plan(into=list(names.values()))
    assert len(placed(plan)) == 18
    assert all(folders_of(plan, subject) == {name} for subject, name in names.items())


def test_into_leaves_other_folders_alone(messy, organizer):
    filed(messy, {"law": "A"})
    plan = organizer.plan(into=["Astronomy", "Recipes"])
    assert set(placed(plan).values()) == {"Astronomy", "Recipes"}
    assert {entry.path for entry in plan.left} == {f"law{n}.txt" for n in range(6)}


def test_no_new_folders_means_that_every_document_joins_an_old_one(messy, organizer):
    filed(messy, {"sky": "A", "food": "B"})
    plan = organizer.plan(0)
    assert len(placed(plan)) == 18
    assert {file.path[:3] for file in plan.files() if file.confident} == {"sky", "foo"}


def test_a_file_goes_to_the_year_of_its_own_date(folder, organizer):
    filed(folder, {"sky": "A"})
    for first, year in ((0, 2021), (5, 2022)):
        library(folder, ["law"], 5, into=f"Cases/{year}/", first=first)
    message = "From: a@example.org\nDate: 3 Mar {} 10:00 +0000\nSubject: Notes\n\n{}"
    write(folder, {f"{year}.eml": message.format(year, essay("law", year)) for year in (2021, 2023)})
    assert placed(organizer.plan()) == {"2021.eml": "Cases/2021", "2023.eml": "Cases/2023"}


def test_among_very_many_folders_each_file_finds_its_own(folder, organizer, monkeypatch):
    monkeypatch.setattr(study, "MOST_WITHOUT_SHORTLIST", 10)
    monkeypatch.setattr(batches, "MOST_FOLDERS", 12)
    rng = random.Random(0)
    for number in range(40):
        words = ["".join(rng.choices("bcdfgklmnprt", k=7)) for _ in range(15)]
        paths = [f"f{number}.txt", *(f"top/f{number}/{n}.txt" for n in range(3))]
        write(folder, {path: " ".join(rng.choices(words, k=40)) for path in paths})
    plan = organizer.plan()
    assert placed(plan) == {f"f{number}.txt": f"top/f{number}" for number in range(40)}
    assert all(file.confident for file in plan.files())


def test_one_contract_draws_no_other_paperwork(tmp_path):
    organizer = Organizer(shutil.copytree(DEMO, tmp_path / "demo"), workers=1, ocr=False)
    homes = placed(organizer.plan())
    contracts = {path for path in homes if homes[path] == "Contracts"}
    assert {organizer.info(path).kind for path in contracts} == {"contract"}
