"""A fault at every step of apply and undo, on each kind of file system."""

import errno
from contextlib import suppress
from itertools import count

import pytest

from organizer import DocorgError, Organizer
from organizer.moves.mover import RESERVATION
from tests.folders import contents, files_in, plan_of, snapshot, write
from tests.moves.filesystems import FILESYSTEMS, Crash, imitate, inject

FILES = {"a.txt": "a", "p.pdf": "p", "p.bib": "b", "old/c.txt": "c", "w.html": "w", "w_files/i.png": "i"}
MOVES = {"x/deep": ["a.txt", "p.pdf"], "y": ["old/c.txt", "w.html"]}
APPLIED = {"x/deep/a.txt", "x/deep/p.pdf", "x/deep/p.bib", "y/c.txt", "y/w.html", "y/w_files/i.png"}
FAULTS = [(filesystem, fault) for filesystem in FILESYSTEMS for fault in ("crash", errno.ENOSPC)]
FAULTS += [(FILESYSTEMS[0], errno.EXDEV), (FILESYSTEMS[1], errno.EACCES)]


def faulty_runs(tmp_path, verb, fault):
    for step in count(1):
        root = tmp_path / str(step)
        write(root, FILES)
        before, organizer = snapshot(root), Organizer(root)
        if verb == "undo":
            organizer.apply(plan_of(root, MOVES))
        with pytest.MonkeyPatch.context() as patch, suppress(Crash, DocorgError):
            struck = inject(patch, organizer.root, step, fault)
            organizer.undo() if verb == "undo" else organizer.apply(plan_of(root, MOVES))
        if not struck:
            assert step > 8
            return
        assert set(contents(root)) - {RESERVATION} == {text.encode() for text in FILES.values()}
        yield root, before, Organizer(root)


@pytest.mark.parametrize(("filesystem", "fault"), FAULTS)
@pytest.mark.parametrize("verb", ["apply", "undo"])
def test_undo_is_exact_after_any_fault(tmp_path, monkeypatch, filesystem, fault, verb):
    imitate(filesystem, monkeypatch)
    for root, before, organizer in faulty_runs(tmp_path, verb, fault):
        if fault != "crash":
            assert contents(root) == sorted(text.encode() for text in FILES.values())
            assert (root / "p.pdf").exists() == (root / "p.bib").exists()
        assert not organizer.undo().skipped
        after = snapshot(root)
        if fault != "crash":  # a folder whose removal was refused stays, empty
            after = {path: value for path, value in after.items() if value or path in before}
        assert after == before
        assert organizer.interrupted() is None


@pytest.mark.parametrize("filesystem", FILESYSTEMS)
@pytest.mark.parametrize("verb", ["apply", "undo"])
def test_a_crashed_run_is_announced_and_can_be_finished(tmp_path, monkeypatch, filesystem, verb):
    imitate(filesystem, monkeypatch)
    announced = 0
    for root, _, organizer in faulty_runs(tmp_path, verb, "crash"):
        if files_in(root) not in (APPLIED, set(FILES)):
            assert organizer.interrupted().status == "interrupted"
            assert not organizer.finish().skipped
            assert files_in(root) == (APPLIED if verb == "apply" else set(FILES))
            announced += 1
    assert announced >= 5
