import errno
import os
import shutil
import sqlite3
import stat
import threading

import pytest

from organizer import DocorgError, Organizer
from organizer.errors import PlanError
from organizer.moves import mover
from organizer.moves.journal import journal_path
from tests.folders import contents, files_in, plan_of, snapshot, write
from tests.moves.filesystems import FILESYSTEMS, Crash, imitate, inject, refusing


@pytest.mark.parametrize("filesystem", FILESYSTEMS)
def test_the_mover_never_replaces(folder, monkeypatch, filesystem):
    imitate(filesystem, monkeypatch)
    write(folder, {"a": "1", "b": "2", "d/x": "3", "e/y": "4"})
    before = snapshot(folder)
    for source, target in ("ab", "de"):
        with pytest.raises(FileExistsError):
            mover.move(str(folder / source), str(folder / target))
    assert snapshot(folder) == before


def test_same_names_all_survive_under_the_previewed_names(folder, organizer):
    write(folder, {"a/paper.pdf": "a", "b/paper.pdf": "b", "c/paper (2).pdf": "c"})
    plan = plan_of(folder, {"c": ["a/paper.pdf", "b/paper.pdf"]})
    assert [move.target for move in organizer.preview(plan).moves] == ["c/paper.pdf", "c/paper (3).pdf"]
    organizer.apply(plan)
    assert (folder / "c/paper (3).pdf").read_text() == "b"
    assert contents(folder) == [b"a", b"b", b"c"]
    assert not (folder / "a").exists()


def test_a_forced_name_fits_the_limit_in_bytes(folder, organizer):
    name = "模" * 83 + ".pdf"
    write(folder, {name: "1", f"c/{name}": "2"})
    (move,) = organizer.apply(plan_of(folder, {"c": [name]})).moved
    assert move.target == f"c/{'模' * 82} (2).pdf"


def test_companions_take_the_same_new_name(folder, organizer):
    write(folder, {"p.pdf": "1", "p.bib": "2", "p.pdf.xmp": "3", "c/P.BIB": "4"})
    organizer.apply(plan_of(folder, {"c": ["p.pdf"]}))
    assert files_in(folder) == {"c/p (2).pdf", "c/p (2).bib", "c/p (2).pdf.xmp", "c/P.BIB"}


def test_changes_after_the_plan_skip_only_those_moves(messy, organizer):
    plan = organizer.plan(3)
    target = next(file.target for group in plan.folders for file in group.files if file.path == "sky0.txt")
    write(messy, {target: "a stranger", "sky1.txt": "edited"})
    (messy / "sky2.txt").unlink()
    outcome = organizer.apply(plan, "all")
    assert dict(outcome.skipped) == {
        "sky0.txt": f"another file is at {target}",
        "sky1.txt": "changed since the plan was made",
        "sky2.txt": "no longer there",
    }
    assert len(outcome.moved) == 15
    assert (messy / target).read_text() == "a stranger"


def test_only_what_the_preview_showed_is_done(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    plan = plan_of(folder, {"c": ["a.txt", "b.txt"]})
    shown = organizer.preview(plan)
    write(folder, {"c/a.txt": "late"})
    assert [entry.path for entry in organizer.apply(plan, previewed=shown).skipped] == ["a.txt"]
    assert files_in(folder) == {"a.txt", "c/a.txt", "c/b.txt"}


@pytest.mark.parametrize("name", ["CAFÉ", "cafe\u0301"])
def test_no_near_twin_folder_is_made(folder, organizer, name):
    write(folder, {"Café/x.txt": "x", "a.txt": "a"})
    organizer.apply(plan_of(folder, {f"{name}/new": ["a.txt"]}))
    assert files_in(folder) == {"Café/x.txt", "Café/new/a.txt"}


@pytest.mark.parametrize(
    "moves",
    [
        {"../out": ["a.txt"]},
        {"/tmp": ["a.txt"]},
        {"x/../..": ["a.txt"]},
        {"door": ["a.txt"]},
        {"door/new": ["a.txt"]},
        {"x": ["../out/secret"]},
        {"x": ["door/secret"]},
        {"x\0": ["a.txt"]},
        {"con": ["a.txt"]},
        {".hidden": ["a.txt"]},
        {"y" * 300: ["a.txt"]},
        {"x": ["a.txt", "a.txt"]},
        {"\ud800": ["a.txt"]},
    ],
)
def test_an_unsafe_plan_is_refused_before_anything_moves(folder, organizer, moves):
    write(folder, {"a.txt": "a", "b.txt": "b", "../out/secret": "s"})
    (folder / "door").symlink_to(folder.parent / "out")
    before = snapshot(folder.parent)
    with pytest.raises(PlanError):
        organizer.apply(plan_of(folder, {"fine": ["b.txt"], **moves}))
    assert snapshot(folder.parent) == before


def test_a_foreign_plan_is_refused(folder, organizer):
    write(folder, {"a.txt": "a"})
    with pytest.raises(PlanError, match="was made for"):
        organizer.apply(plan_of(folder.parent, {"x": ["a.txt"]}))


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.EXDEV, "another device"), (errno.ENOSPC, "no space"), (errno.EROFS, "read-only")],
)
def test_a_refused_move_names_its_cause(folder, organizer, monkeypatch, code, words):
    write(folder, {"a.txt": "a"})
    before = snapshot(folder)
    monkeypatch.setattr(mover, "rename_exclusive", refusing(code))
    (skipped,) = organizer.apply(plan_of(folder, {"x": ["a.txt"]})).skipped
    assert words in skipped.reason
    assert snapshot(folder) == before


def test_undo_returns_annotations_and_emptied_folders_after_the_index_is_gone(folder, organizer):
    write(folder, {"private/a.pdf": "a", "b.pdf": "b"})
    (folder / "private").chmod(0o700)
    organizer.apply(plan_of(folder, {"x/y": ["private/a.pdf", "b.pdf"]}))
    write(folder, {"x/y/b.pdf": "b, annotated"})
    organizer.forget()
    Organizer(folder).undo()
    assert set(snapshot(folder)) == {"private", "private/a.pdf", "b.pdf"}
    assert (folder / "b.pdf").read_text() == "b, annotated"
    assert stat.S_IMODE((folder / "private").stat().st_mode) == 0o700


def test_undo_keeps_a_folder_that_was_there_before(folder, organizer):
    write(folder, {"a.txt": "a"})
    (folder / "mine").mkdir()
    organizer.apply(plan_of(folder, {"mine": ["a.txt"]}))
    organizer.undo()
    assert set(snapshot(folder)) == {"mine", "a.txt"}


def test_a_newcomer_in_the_old_place_survives_and_an_older_run_is_undone_only_when_named(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    organizer.apply(plan_of(folder, {"x": ["b.txt"]}))
    write(folder, {"b.txt": "newcomer"})
    assert dict(organizer.undo().skipped) == {"x/b.txt": "another file is at b.txt"}
    assert organizer.undo() == (2, (), (("x/b.txt", "another file is at b.txt"),))
    assert len(organizer.undo(1).moved) == 1
    (folder / "b.txt").rename(folder / "c.txt")
    assert organizer.undo().run == 2
    assert set(snapshot(folder)) == {"a.txt", "b.txt", "c.txt"}


def test_an_earlier_run_is_undone_wherever_later_runs_took_its_files(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    before = snapshot(folder)
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    organizer.apply(plan_of(folder, {"y": ["x/a.txt", "b.txt"]}))
    organizer.undo(1)
    assert files_in(folder) == {"a.txt", "y/b.txt"}
    assert [run.status for run in organizer.history()] == ["partly undone", "undone"]
    organizer.undo()
    assert snapshot(folder) == before


def test_one_file_is_undone_with_its_companions(folder, organizer):
    write(folder, {"p.pdf": "p", "p.bib": "b", "q.pdf": "q"})
    organizer.apply(plan_of(folder, {"x": ["p.pdf", "q.pdf"]}))
    organizer.undo(file="x/p.bib")
    assert files_in(folder) == {"p.pdf", "p.bib", "x/q.pdf"}


@pytest.mark.parametrize("harm", ["garbage", "newer"])
def test_an_unusable_journal_stops_moves_and_is_kept(folder, organizer, harm):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    journal = journal_path(folder)
    if harm == "garbage":
        journal.write_bytes(b"not a database" * 99)
    else:
        sqlite3.connect(journal).execute("PRAGMA user_version = 99").connection.close()
    stored = journal.read_bytes()
    with pytest.raises(DocorgError, match="journal"):
        organizer.apply(plan_of(folder, {"x": ["b.txt"]}))
    assert (folder / "b.txt").exists()
    assert journal.read_bytes() == stored


def test_a_folder_and_its_subfolder_are_organized_at_once_without_loss(folder):
    write(folder, {f"sub/{n}.txt": str(n) for n in range(200)})
    before = snapshot(folder)
    jobs = [
        (Organizer(root), plan_of(root, {to: [f"{prefix}{n}.txt" for n in range(200)]}))
        for root, to, prefix in ((folder, "sub/x", "sub/"), (folder / "sub", "y", ""))
    ]
    threads = [threading.Thread(target=organizer.apply, args=(plan,)) for organizer, plan in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not os.path.exists(folder / "sub/0.txt")
    for organizer, _ in jobs:
        organizer.undo()
    assert snapshot(folder) == before


def test_undo_follows_a_renamed_folder_but_not_a_copy(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    organizer.apply(plan_of(folder, {"x": ["a.txt", "b.txt"]}))
    shutil.copytree(folder / "x", folder / "backup")
    (folder / "x").rename(folder / "Mine")
    (folder / "Mine/b.txt").unlink()
    assert dict(organizer.undo().skipped) == {"x/b.txt": "no longer there"}
    assert files_in(folder) == {"a.txt", "backup/a.txt", "backup/b.txt"}


def test_undo_does_not_take_a_stranger_for_a_renamed_file(folder, organizer):
    write(folder, {"a.txt": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    (folder / "x/a.txt").rename(folder / "kept.txt")
    write(folder, {"x/a.txt": "stranger"})
    assert dict(organizer.undo().skipped) == {"x/a.txt": "a.txt has since become kept.txt"}
    assert files_in(folder) == {"kept.txt", "x/a.txt"}


def crash_during(organizer, plan, step):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Crash):
        inject(patch, organizer.root, step, "crash")
        organizer.apply(plan, "all")


def test_recovery_spares_an_empty_file_at_a_target(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    crash_during(organizer, plan_of(folder, {"x": ["a.txt", "b.txt"]}), 4)
    write(folder, {"x/b.txt": ""})
    organizer.undo()
    assert files_in(folder) == {"a.txt", "b.txt", "x/b.txt"}


def test_applying_a_plan_again_completes_it_quietly(messy, organizer):
    plan = organizer.plan()
    crash_during(organizer, plan, 6)
    outcome = organizer.apply(plan, "all")
    assert (len(outcome.moved), outcome.skipped, organizer.interrupted()) == (15, (), None)
