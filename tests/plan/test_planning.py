import os
import re
import shutil

import pytest
import scipy.io

from organizer import DocorgError, Organizer
from organizer.model import METHODS
from organizer.plan import edits
from organizer.plan.jsonform import dumps
from tests.folders import SUBJECTS, essay, library, placed, snapshot, write


def subjects(folder):
    return {re.search("[a-z]+(?=[0-9]+.txt)", file.path)[0] for file in folder.files}


def test_subjects_become_named_folders(messy, organizer):
    before = snapshot(messy)
    plan = organizer.plan()
    assert sorted(map(sorted, map(subjects, plan.folders))) == [["food"], ["law"], ["sky"]]
    for folder in plan.folders:
        assert set(folder.terms[:3]) <= set(SUBJECTS[subjects(folder).pop()].split())
        assert len(folder.terms) == 10
        assert all(file.why and file.target == f"{folder.name}/{file.path}" for file in folder.files)
    assert placed(plan)["sky0.txt"] == "Astronomy"
    assert snapshot(messy) == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("stemmer", ["porter", "iterated-lovins", "none"])
def test_every_method_places_every_document(messy, organizer, method, stemmer):
    assert len(placed(organizer.plan(3, method=method, stemmer=stemmer))) == 18


def test_the_plan_ignores_arrival_order_and_workers(messy, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    for path in sorted(messy.iterdir(), reverse=True)[::2]:
        shutil.copy2(path, other)
    Organizer(other).index()
    shutil.copytree(messy, other, dirs_exist_ok=True)
    assert Organizer(other, workers=1).plan().folders == Organizer(messy, workers=3).plan().folders


def test_after_applying_only_new_files_move(messy, organizer):
    first = organizer.plan()
    organizer.apply(first, "all")
    assert not organizer.plan().folders
    assert not organizer.plan(regroup=True).folders
    library(messy, ["sky"], each=5, first=20)
    assert placed(organizer.plan()) == {f"sky{n}.txt": placed(first)["sky0.txt"] for n in range(20, 25)}


def test_loose_files_join_existing_folders_and_the_rest_get_new_ones(folder, organizer):
    homes = {"sky": "Science/Space", "food": "Cooking", "law": "Legal"}
    for subject, home in homes.items():
        library(folder, [subject], into=f"{home}/", first=10)
    library(folder, SUBJECTS)
    plan = organizer.plan()
    assert {subjects(f).pop(): f.name for f in plan.folders if f.existing} == homes
    assert sorted(sorted(subjects(f)) for f in plan.folders if not f.existing) == [["ball"], ["body"]]


def test_a_name_that_a_file_has_is_not_used_and_a_folders_is_joined(messy, organizer):
    first, second = (folder.name for folder in organizer.plan(3).folders[:2])
    write(messy, {first.upper(): b"\x89PNG\0"})
    (messy / second.title()).mkdir()
    names = {folder.name: folder.existing for folder in organizer.plan(3).folders}
    assert names[second.title()]
    assert first not in map(str.lower, names)


def test_boilerplate_and_authors_make_no_name(folder, organizer):
    footer = (
        "From: qwxz@mail.example.org\nSee Figure 2, Zyxwell et al. arXiv. "
        "Published by Quorble Press, all rights reserved.\n"
    )
    for subject in ("sky", "food"):
        author = f"By Dr. Vronk{subject} and Prof. Vronk{subject}, vronk@{subject}host.example\n" * 3
        write(folder, {f"{subject}{n}.txt": essay(subject, n) + author + footer for n in range(8)})
    plan = organizer.plan(2)
    said = " ".join(word for f in plan.folders for word in (f.name, *f.other_names)).lower()
    assert not re.search("vronk|zyxwell|quorble|arxiv|figure|rights", said)


def test_a_key_phrase_names_its_folder(folder, organizer):
    library(folder, ["sky", "food"])
    text = "Notes on garbage collection\n\nWe study garbage collection, and why garbage collection pauses. "
    write(
        folder,
        {f"gc{n}.txt": text + word for n, word in enumerate(["heap", "roots", "marking", "sweep", "arena"])},
    )
    plan = organizer.plan(3)
    found = edits.find(plan, placed(plan)["gc0.txt"])
    assert "Garbage collection" in (found.name, *found.other_names)


def test_own_stop_words_are_left_out(messy, organizer, home):
    (home / "stopwords.txt").write_bytes("# mine\r\nTelescope galaxy\r\n".encode("utf-16"))
    assert not {"telescope", "galaxy"} & {
        term for folder in organizer.plan(3).folders for term in folder.terms
    }


@pytest.mark.parametrize("texts", [[], ["sky"], ["sky", "food"], ["sky"] * 5, ["12 34"]])
@pytest.mark.parametrize("k", [None, 0, 50])
def test_tiny_folders_account_for_every_file(folder, organizer, texts, k):
    write(folder, {f"{n}.txt": essay(text, 0) if text in SUBJECTS else text for n, text in enumerate(texts)})
    plan = organizer.plan(k)
    assert sorted([*placed(plan), *(entry.path for entry in plan.left)]) == sorted(os.listdir(folder))
    assert len(plan.folders) <= len(set(texts))


def test_update_places_arrivals_and_keeps_decisions(messy, organizer):
    plan = organizer.plan()
    plan = edits.decide(edits.rename(plan, placed(plan)["sky0.txt"], "Space"), ["sky1.txt"], "accepted")
    (messy / "sky0.txt").unlink()
    library(messy, ["sky"], each=1, first=30)
    space = edits.find(organizer.update(plan), "Space")
    assert {f.path: f.decision for f in space.files} == {
        f"sky{n}.txt": "accepted" if n == 1 else "pending" for n in (1, 2, 3, 4, 5, 30)
    }


@pytest.mark.parametrize("nested", [False, True])
def test_a_folder_splits_along_its_subjects(messy, organizer, nested):
    plan = organizer.plan(3)
    sky = placed(plan)["sky0.txt"]
    plan = organizer.split(edits.merge(plan, placed(plan)["law0.txt"], sky), sky, nested=nested)
    assert [len(subjects(folder)) for folder in plan.folders] == [1, 1, 1]
    assert placed(plan)["law0.txt"].startswith(f"{sky}/") == nested


def test_evaluate_scores_and_exports(folder, organizer, tmp_path):
    for subject in ("sky", "food", "law"):
        library(folder, [subject], into=f"{subject}/")
    library(folder, ["sky"], each=2, into="law/", first=30)
    result = organizer.evaluate(export=tmp_path / "out")
    assert result.accuracy == pytest.approx(0.9)
    assert sorted(result.confusion[result.labels.index("law")]) == [0, 2, 6]
    v, w, h = (scipy.io.mmread(tmp_path / f"out/{name}.mtx") for name in "VWH")
    assert (w @ h).shape == v.shape == (len((tmp_path / "out/vocabulary.txt").read_text().splitlines()), 20)


def test_update_places_a_replaced_file_again_but_not_an_annotated_one(messy, organizer):
    plan = edits.accept(organizer.plan(), "all")
    write(messy, {"sky0.txt": essay("law", 50), "sky1.txt": essay("sky", 1) + "A remark."})
    files = {file.path: file for folder in organizer.update(plan).folders for file in folder.files}
    assert (files["sky0.txt"].target, files["sky0.txt"].decision) == (
        f"{placed(plan)['law0.txt']}/sky0.txt",
        "pending",
    )
    assert files["sky1.txt"].decision == "accepted"


def test_an_edited_target_is_refused_not_ignored(messy, organizer, tmp_path):
    plan = organizer.plan()
    (tmp_path / "plan.json").write_text(dumps(plan).replace(plan.folders[0].files[0].target, "mine/a.txt"))
    with pytest.raises(DocorgError, match="not in its folder"):
        organizer.apply(tmp_path / "plan.json", "all")


def test_a_folder_without_words_attracts_nothing(messy, organizer):
    library(messy, ["sky"], into="space/", first=10)
    write(messy, {"numbers/a.txt": "12 34"})
    homes = placed(organizer.plan())
    assert {homes[f"sky{n}.txt"] for n in range(6)} == {"space"}
    assert "numbers" not in homes.values()


def test_the_right_folder_is_found_among_hundreds(folder, organizer):
    write(folder, {f"{s}/{n}/a.txt": essay(s, n) for s in ("ball", "body") for n in range(80)})
    library(folder, ["sky"], into="space/", first=10)
    library(folder, ["sky"], each=2)
    assert placed(organizer.plan()) == {"sky0.txt": "space", "sky1.txt": "space"}


def test_regrouping_knows_a_loose_copy_and_calls_no_filed_document_a_misfit(folder, organizer):
    library(folder, ["sky"], into="Space/")
    write(folder, {"Misc/odd.txt": "The zanzibar ferry leaves at noon.", "again.txt": essay("sky", 0)})
    plan = organizer.plan(regroup=True)
    assert placed(plan)["again.txt"] == "Duplicates"
    assert {entry.code for entry in plan.left} == {"in_place"}


def test_a_split_spares_subfolders_and_names_no_part_after_the_whole(folder, organizer):
    library(folder, ["sky"], each=12)
    library(folder, ["law"])
    plan = organizer.plan(2)
    plan = edits.rename(plan, placed(plan)["law0.txt"], "Astronomy/Space law")
    homes = placed(organizer.split(plan, "Astronomy", nested=True))
    assert homes["law0.txt"] == "Astronomy/Space law"
    assert not {"Astronomy/Science", "Astronomy/Astronomy"} & set(homes.values())
