"""What the gate refuses, whatever a plan says, and renames on each kind of file system."""

import errno
import os
import stat
from contextlib import suppress
from itertools import count

import pytest

from organizer import Organizer
from organizer.model.obstacles import SENTENCES, Cause
from organizer.moves import mover
from tests.folders import contents, files_in, plan_of, renaming, snapshot, write
from tests.moves.filesystems import FILESYSTEMS, Crash, ignore_case, imitate, inject, refusing

PASSWORDS = "name,url,username,password\nbank,https://bank.example,ada,hunter2hunter2\n"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_every_cause_has_a_sentence():
    assert SENTENCES.keys() == set(Cause)


def test_a_secret_is_not_moved_even_as_a_companion(folder, organizer):
    write(folder, {"export.csv": PASSWORDS, "logins.csv": PASSWORDS, "logins.md": "About them"})
    assert dict(organizer.apply(plan_of(folder, {"x": ["export.csv", "logins.md"]})).skipped) == {
        "export.csv": "holds keys or passwords",
        "logins.md": "belongs with logins.csv (holds keys or passwords)",
    }


@pytest.mark.parametrize(
    ("before", "after"), [(0o700, 0o700), (0o750, 0o750), (0o711, 0o755), (0o755, 0o755)]
)
def test_a_new_folder_is_as_private_as_the_old(folder, organizer, before, after):
    write(folder, {"old/deep/a.txt": "a", "b.txt": "b", "c.txt": "c"})
    (folder / "old").chmod(before)
    organizer.apply(plan_of(folder, {"x/y": ["old/deep/a.txt", "b.txt"], "z": ["c.txt"]}))
    assert (mode(folder / "x/y"), mode(folder / "z")) == (after, 0o755)
    assert not organizer.undo().skipped
    assert mode(folder / "old") == before


def test_a_private_file_joins_only_a_folder_that_keeps_it_private(folder, organizer):
    write(
        folder, dict.fromkeys(["p/a.txt", "p/b.txt", "p/c.txt", "p/d.txt", "p/sub/x", "open/x", "shut/x"], "")
    )
    for path, permissions in {"p": 0o700, "shut": 0o700, "p/b.txt": 0o600}.items():
        (folder / path).chmod(permissions)
    plan = plan_of(folder, {"open": ["p/a.txt", "p/b.txt"], "shut": ["p/c.txt"], "p/sub": ["p/d.txt"]})
    assert dict(organizer.apply(plan).skipped) == {
        "p/a.txt": "its folder is private, and others could read it at open/a.txt"
    }


@pytest.mark.parametrize(
    "files",
    [
        {"tides.pdf": "a", "tides.md": "[it](tides.pdf)"},
        {"tides.pdf": "a", "tides.part1.rar": "b", "tides.part2.rar": "c"},
    ],
)
def test_what_is_found_by_name_moves_but_is_not_renamed(folder, organizer, files):
    write(folder, files)
    (skipped,) = organizer.apply(renaming(folder, "tides.pdf", "Moon.pdf")).skipped
    assert skipped.reason == "a new name would break its links"
    assert len(organizer.apply(plan_of(folder, {"x": ["tides.pdf"]})).moved) == len(files)


@pytest.mark.parametrize("name", ["a.py", "a.txt.part", "ignored.txt", "locked.txt"])
def test_no_file_gets_a_name_under_which_it_could_not_come_back(folder, organizer, name):
    write(folder, {"a.txt": "a", ".docorgignore": "ignored*", ".locked.txt.swp": ""})
    assert "leaves alone" in organizer.apply(renaming(folder, "a.txt", name)).skipped[0].reason


@pytest.mark.parametrize("filesystem", FILESYSTEMS)
@pytest.mark.parametrize("case", ["kept apart", "ignored"])
def test_a_rename_of_case_only_survives_a_crash_at_any_step(tmp_path, monkeypatch, filesystem, case):
    imitate(filesystem, monkeypatch)
    for step in count(1):
        root = tmp_path.resolve() / str(step)
        write(root, {"tides.pdf": "p", "tides.bib": "b"})
        before, organizer = snapshot(root), Organizer(root)
        with pytest.MonkeyPatch.context() as folding:
            if case == "ignored":
                ignore_case(folding, root)
            with pytest.MonkeyPatch.context() as patch, suppress(Crash):
                struck = inject(patch, root, step, "crash")
                organizer.apply(renaming(root, "tides.pdf", "Tides.pdf"))
            assert set(contents(root)) - {mover.RESERVATION} == {b"p", b"b"}
            assert not organizer.finish().skipped
            assert files_in(root) == ({"Tides.pdf", "Tides.bib"} if step > 1 else before.keys())
            assert not organizer.undo().skipped
        assert snapshot(root) == before
        if not struck:
            break


def test_a_file_saved_between_link_and_unlink_is_not_reported_as_moved(folder, organizer, monkeypatch):
    def link_then_save(source, target, link=os.link):
        link(source, target)
        write(folder, {"saving": "newer words"})
        (folder / "saving").replace(source)

    write(folder, {"a.txt": "a"})
    monkeypatch.setattr(mover, "rename_exclusive", refusing(errno.EINVAL))
    monkeypatch.setattr(os, "link", link_then_save)
    assert not organizer.apply(plan_of(folder, {"x": ["a.txt"]})).moved
    assert (files_in(folder), contents(folder)) == ({"a.txt"}, [b"newer words"])


def test_the_journal_needs_no_sqlite_newer_than_3_34(folder, organizer, monkeypatch):
    from organizer.moves import journal

    def traced(path, connect=journal._connect):
        database = connect(path)
        database.set_trace_callback(statements.append)
        return database

    statements = []
    monkeypatch.setattr(journal, "_connect", traced)
    write(folder, {"a.txt": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    organizer.undo()
    assert any("ON CONFLICT" in each for each in statements)
    assert not [each for each in statements for new in ("CONFLICT DO UPDATE", "RETURNING") if new in each]
