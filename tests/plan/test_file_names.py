"""New file names in a plan: suggested, edited by hand, and kept through every later edit."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.errors import PlanError
from organizer.model import PlannedFile
from organizer.plan import edits
from organizer.plan.jsonform import dumps, loads
from tests.folders import essay, files_in, library, placed, snapshot, write

TITLED = "Orbits of Small Comets\n\n" + essay("sky", 40)


def entry(plan, path):
    return next(file for file in plan.files() if file.path == path)


def with_target(plan, path, name):
    written = json.loads(dumps(plan))
    file = next(file for folder in written["folders"] for file in folder["files"] if file["path"] == path)
    file["target"] = f"{file['target'].rpartition('/')[0]}/{name}"
    return loads(json.dumps(written))


def test_an_edited_target_outlives_every_later_edit(messy, organizer):
    plan = with_target(organizer.plan(), "sky0.txt", "Comets.txt")
    plan = organizer.update(edits.rename(plan, placed(plan)["sky0.txt"], "Science/Space"))
    plan = organizer.plan(2, start=loads(dumps(edits.rename(plan, "Science", "Work"))), rename="all")
    plan = edits.move_to(plan, ["sky0.txt"], "Work/Space")
    organizer.apply(plan)
    assert files_in(messy / "Work") == {"Space/Comets.txt"}


@pytest.mark.parametrize("name", ["a:b?.txt", ".hidden", "con.txt", "x" * 300, ""])
def test_an_edited_target_is_checked_like_any_name(messy, organizer, name):
    before = snapshot(messy)
    with pytest.raises(PlanError):
        organizer.apply(with_target(organizer.plan(), "sky0.txt", name), "all")
    assert snapshot(messy) == before


@pytest.mark.parametrize("name", ["b.txt", "A.txt"])
@pytest.mark.parametrize("within", ["", "kept/"])
def test_a_rename_within_one_folder_is_a_move(folder, organizer, within, name):
    write(folder, {f"{within}a.txt": "text"})
    file = {"path": f"{within}a.txt", "target": within + name, "decision": "accepted"}
    plan = loads(json.dumps({"version": 1, "folders": [{"name": within, "files": [file]}]}))
    organizer.apply(organizer.update(plan))
    assert files_in(folder) == {within + name}
    organizer.undo()
    assert files_in(folder) == {f"{within}a.txt"}


def test_the_first_releases_numbered_target_is_no_edited_name():
    file = {"path": "a.pdf", "target": "x/a (2).pdf", "proposed": "x", "stamp": "1:2"}
    plan = loads(json.dumps({"version": 1, "folders": [{"name": "x", "files": [file]}]}))
    assert entry(plan, "a.pdf").target == "x/a (2).pdf"
    assert entry(edits.rename(plan, "x", "y"), "a.pdf").target == "y/a.pdf"


def test_only_meaningless_names_are_replaced_unless_all_are_asked_for(messy, organizer):
    write(messy, {"scan0017.txt": TITLED, "my comet notes.txt": TITLED.replace("Small", "Large") + "tail"})
    plan = organizer.plan(rename="meaningless")
    assert (entry(plan, "scan0017.txt").new_name, entry(plan, "my comet notes.txt").new_name) == (
        "Orbits of Small Comets.txt",
        "",
    )
    assert entry(organizer.plan(rename="all"), "my comet notes.txt").new_name == "Orbits of Large Comets.txt"
    assert not any(file.new_name for file in organizer.plan().files())


def test_renaming_in_place_covers_the_tree_and_is_stable(folder, organizer):
    write(
        folder, {"a/b/scan1.txt": TITLED, "a/b/scan2.txt": TITLED + "more", "Untitled.txt": TITLED + "again"}
    )
    before = snapshot(folder)
    organizer.apply(loads(dumps(organizer.rename())), "all")
    name = "Orbits of Small Comets"
    assert files_in(folder) == {f"a/b/{name}.txt", f"a/b/{name} (2).txt", f"{name}.txt"}
    assert not organizer.apply(organizer.rename("all"), "all").moved
    assert organizer.search("scan2").hits[0].path == f"a/b/{name} (2).txt"
    organizer.undo()
    assert snapshot(folder) == before


def test_a_loose_file_with_a_new_name_still_finds_a_folder_later(folder, organizer):
    write(folder, {"scan1.txt": TITLED})
    plan = organizer.plan(0, rename="meaningless")
    assert entry(plan, "scan1.txt").target == "Orbits of Small Comets.txt"
    library(folder, into="Space/", subjects=["sky"])
    library(folder, into="Food/", subjects=["food"])
    assert entry(organizer.update(plan), "scan1.txt").target == "Space/Orbits of Small Comets.txt"


@given(st.text("ab. 模", min_size=1, max_size=120), st.integers(0, 300))
def test_companions_are_renamed_alike_and_within_the_limit(stem, number):
    file = PlannedFile(
        "p.pdf", folder="x", companions=("p.bib", "p.pdf.xmp"), new_name=f"n{stem}.pdf", copy_number=number
    )
    paper, citation, sidecar = (target for _, target in file.moves)
    assert (citation, sidecar) == (paper.removesuffix(".pdf") + ".bib", paper + ".xmp")
    assert paper == file.target
    assert len(sidecar.encode()) <= len("x/") + 255


def test_an_accepted_name_follows_a_correction(messy, organizer):
    write(messy, {"scan1.txt": TITLED})
    plan = edits.accept(organizer.plan(rename="meaningless"))
    organizer.correct("scan1.txt", title="Orbits of Great Comets")
    file = entry(organizer.update(plan), "scan1.txt")
    assert (file.decision, file.new_name) == ("accepted", "Orbits of Great Comets.txt")


def test_a_refused_name_and_a_refused_move_are_kept_apart(messy, organizer):
    write(messy, {"scan1.txt": TITLED, "scan2.txt": "Tails of Comets\n\n" + essay("sky", 41)})
    organizer.apply(edits.decide(organizer.plan(), ["scan2.txt"], "rejected"))
    organizer.apply(edits.decide(organizer.rename(), ["scan1.txt"], "rejected"))
    plan = organizer.plan(rename="meaningless")
    assert (entry(plan, "scan1.txt").decision, entry(plan, "scan1.txt").new_name) == ("pending", "")
    assert (edits.rejected_paths(plan), edits.rejected_paths(organizer.rename())) == (
        {"scan2.txt"},
        {"scan1.txt"},
    )


def test_a_companions_own_target_is_refused_not_ignored(messy, organizer):
    write(messy, {"sky0.bib": "@misc{a, note={b}}"})
    plan = organizer.plan()
    with pytest.raises(PlanError, match="named after"):
        with_target(plan, "sky0.bib", "other.bib")
    assert entry(with_target(plan, "sky0.txt", "Comets.txt"), "sky0.txt").moves[1][1].endswith("/Comets.bib")


@pytest.mark.parametrize("fate", ["deleted", "edited"])
def test_the_last_copy_is_never_set_aside(folder, organizer, fate):
    write(folder, {"Space/orbits.txt": TITLED, "copy (2).txt": TITLED})
    spare, plan = organizer.duplicates_plan(), edits.accept(organizer.plan())
    assert placed(spare) == placed(plan) == {"copy (2).txt": "Duplicates"}
    (folder / "Space/orbits.txt").unlink()
    if fate == "edited":
        write(folder, {"Space/orbits.txt": TITLED.replace("Small", "Large")})
    assert "no spare copy" in organizer.apply(spare, "all").skipped[0].reason
    assert "Duplicates" not in placed(organizer.update(plan)).values()
