"""Which copies are spare, and which documents only look like copies."""

import json

import pytest

from organizer.errors import DocorgError
from organizer.facts.comparison import Passage, compare
from organizer.model import DuplicateGroup
from tests.facts.test_bills import BILLS
from tests.folders import docorg, essay, files_in, library, write

PAPER = essay("sky", 99, 300)
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(70_000)


def set_aside(plan):
    return {file.path: file.why for file in plan.files() if file.folder == "Duplicates"}


def test_the_filed_copy_with_the_real_name_stays(folder, organizer):
    write(folder, dict.fromkeys(["Stars.txt", "a/scan1.txt", "b/Stars copy (2).txt", "c/Stars.txt"], PAPER))
    assert set_aside(organizer.duplicates_plan()) == dict.fromkeys(
        ["Stars.txt", "a/scan1.txt", "b/Stars copy (2).txt"], ("Already in c",)
    )


def test_files_without_text_are_compared_to_their_last_byte(folder, organizer):
    write(folder, {"Cat.png": PICTURE + b"a", "Cat (1).png": PICTURE + b"a", "Dog.png": PICTURE + b"b"})
    write(folder, {"empty": "", "void": ""})
    assert set_aside(organizer.duplicates_plan()) == {"Cat (1).png": ("Same as Cat.png",)}


def test_a_projects_copy_neither_moves_nor_displaces_the_filed_one(folder, organizer):
    write(folder, {"code/.git/HEAD": "ref", "code/Stars.txt": PAPER, "sky/1.txt": PAPER})
    assert set_aside(organizer.duplicates_plan()) == {}


def test_what_is_set_aside_is_no_longer_reported_and_no_subject(folder, organizer):
    library(folder)
    write(folder, {"Stars.txt": PAPER, "Stars (1).txt": PAPER, "Stars (2).txt": PAPER})
    plan = docorg("duplicates", folder, "--plan").stdout
    (folder.parent / "plan.json").write_text(plan)
    organizer.apply(folder.parent / "plan.json", "all")
    assert {"Stars.txt", "Duplicates/Stars (1).txt", "Duplicates/Stars (2).txt"} <= set(files_in(folder))
    assert organizer.duplicates() == []
    for regroup in (False, True):
        assert "Duplicates" not in json.dumps(
            [file.moves for file in organizer.plan(regroup=regroup).files()]
        )


def test_a_loose_copy_of_a_filed_document_is_known_for_certain(folder, organizer):
    library(folder)
    write(folder, {"db/lsm/Stars.txt": PAPER, "1.txt": PAPER, "2.txt": f"{PAPER} revised"})
    plan = organizer.plan()
    assert set_aside(plan) == {"1.txt": ("Already in db/lsm",)}
    assert [(f.confidence, f.origin) for f in plan.files() if f.path == "1.txt"] == [(1, "duplicate")]


def test_versions_are_near_copies_and_are_never_set_aside(folder, organizer):
    library(folder)
    write(folder, {"v1.txt": PAPER, "same.txt": PAPER, "v2.txt": f"{PAPER} revised in 2020"})
    assert organizer.duplicates() == [
        DuplicateGroup("identical", ("same.txt", "v1.txt")),
        DuplicateGroup("near", ("same.txt", "v2.txt")),
    ]
    assert len(set_aside(organizer.duplicates_plan()).keys() & {"v1.txt", "same.txt", "v2.txt"}) == 1
    assert "v2.txt" not in set_aside(organizer.duplicates_plan())


def test_bills_that_differ_in_a_figure_are_not_copies(folder, organizer):
    bill = BILLS["english"]
    write(
        folder, {"1.txt": bill, "2.txt": bill.replace("12.00", "13.00"), "3.txt": bill.replace("\n", "\r\n")}
    )
    assert organizer.duplicates() == [DuplicateGroup("near", ("1.txt", "3.txt"))]


def test_two_versions_side_by_side(folder, organizer):
    one, other = f"{PAPER} a b c d old e f g h", f"{PAPER} a b\nc d quite new e f g h"
    write(folder, {"v1.txt": one, "v2.txt": other})
    comparison = compare(organizer.info("v1.txt"), one, organizer.info("v2.txt"), other)
    assert comparison.rows[0] == ("name", "v1.txt", "v2.txt")
    assert comparison.passages == (Passage("a b c d", "old", "quite new", "e f g h"),)


def test_similar_lists_the_same_subject_first(messy, organizer):
    assert {hit.path[:3] for hit in organizer.similar(messy / "sky0.txt", 4)} == {"sky"}
    with pytest.raises(DocorgError, match="nothing"):
        organizer.similar("nothing.txt")
