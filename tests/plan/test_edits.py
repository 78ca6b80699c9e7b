import json
import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.errors import PlanError
from organizer.model import Folder, Plan, PlannedFile
from organizer.plan import edits, jsonform
from organizer.plan.decisions import carry_over
from organizer.text.filenames import is_portable, name_key, portable
from tests.folders import placed

PATHS = [f"{n}.txt" for n in range(8)]
NAMES = st.sampled_from(["a", "A", "b", "c", "a/b"])
SOME = st.lists(st.sampled_from(PATHS), unique=True)
DECISIONS = st.sampled_from(["pending", "accepted", "rejected"])


@st.composite
def plans(draw):
    files = [(draw(NAMES), PlannedFile(path, draw(st.sampled_from([0.2, 0.9])))) for path in PATHS]
    return edits.with_folders(Plan("/r"), [Folder(name, files=(file,)) for name, file in files])


EDITS = st.one_of(
    st.tuples(st.just(edits.decide), SOME, DECISIONS),
    st.tuples(st.just(edits.accept), st.sampled_from(["all", "confident"])),
    st.tuples(st.just(edits.move_to), SOME, NAMES),
    st.tuples(st.sampled_from([edits.rename, edits.merge]), NAMES, NAMES),
    st.tuples(st.just(carry_over), plans()),
)


def edited(plan, steps):
    for edit, *arguments in steps:
        with suppress(PlanError):
            plan = edit(plan, *arguments)
    return plan


def decisions(plan):
    return {file.path: file.decision for folder in plan.folders for file in folder.files}


@given(plans(), st.lists(EDITS, max_size=8))
def test_no_edit_loses_repeats_or_twins(plan, steps):
    plan = edited(plan, steps)
    assert sorted(file.path for folder in plan.folders for file in folder.files) == PATHS
    assert len({name_key(folder.name) for folder in plan.folders}) == len(plan.folders)
    assert all(folder.files or folder.chosen for folder in plan.folders)
    assert jsonform.loads(jsonform.dumps(plan)) == plan


@given(plans(), st.lists(EDITS, max_size=5), plans())
def test_regrouping_keeps_every_decision(plan, steps, fresh):
    old = edited(plan, steps)
    new = carry_over(old, fresh)
    assert decisions(new) == decisions(old)
    assert all(
        name_key(placed(new)[p]) == name_key(placed(old)[p]) for p in PATHS if decisions(old)[p] == "accepted"
    )


@given(plans(), SOME)
def test_accepting_in_bulk_spares_the_rejected_and_the_doubtful(plan, rejected):
    for folder in edits.accept(edits.decide(plan, rejected, "rejected"), "confident").folders:
        for file in folder.files:
            assert file.decision == (
                "rejected" if file.path in rejected else "accepted" if file.confidence > 0.5 else "pending"
            )


KEYS = st.sampled_from(
    ["version", "folders", "files", "name", "path", "decision", "left", "with", "confidence", "terms"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@settings(max_examples=200)
@given(JSON, st.dictionaries(KEYS, JSON, max_size=2), st.integers(0, 3))
def test_any_json_is_a_plan_or_a_plan_error(value, extra, depth):
    file = {"path": "a", **(extra if depth == 3 else {})}
    folder = {"name": "x", "files": [file], **(extra if depth == 2 else {})}
    whole = {"version": 1, "folders": [folder], **(extra if depth == 1 else {})} if depth else value
    with suppress(PlanError):
        assert all(type(path) is str for path in placed(jsonform.loads(json.dumps(whole))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_keeps_any_name_however_an_editor_saves_it(encoding):
    path = os.fsdecode(b"caf\xe9 ") + "模\n\x1b\x9b\u202e.pdf"
    text = jsonform.dumps(Plan("/r", (Folder("é", files=(PlannedFile(path),)),)))
    assert not set(text) & set("\x1b\x9b\u202e")
    assert placed(jsonform.loads(text.replace("\n", "\r\n").encode(encoding))) == {path: "é"}


@given(
    st.text(max_size=300)
    | st.sampled_from(["con", "NUL.txt", "a/b", "..", "x" * 300, "模" * 300, "lpt1 ", "aux-"])
)
def test_any_term_makes_a_name_valid_everywhere(term):
    assert is_portable(portable(term))


def test_names_that_windows_refuses():
    assert [portable(name) for name in ("con", "a/b", "..", "why?")] == [
        "con-files",
        "a-b",
        "documents",
        "why",
    ]
