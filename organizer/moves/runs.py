"""Apply, undo and finish: each journals its steps, carries them out, and records what happened."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from organizer.errors import DocorgError
from organizer.model import UNFINISHED, Move, MoveState, Outcome, Preview, Run, Skipped, ancestors, parent_of
from organizer.moves import mover
from organizer.moves.journal import Entry, Journal, journal_path, open_journal
from organizer.moves.recovery import observed_state, step_of
from organizer.moves.steps import Disk
from organizer.moves.strays import track_down
from organizer.moves.undoing import later_moves, to_restore
from organizer.state import make_private, state_directory
from organizer.workers.lock import exclusively
from organizer.workers.progress import Progress, Stage


def apply(root: Path, preview: Preview, progress: Progress) -> Outcome:
    if not preview.moves:
        return Outcome(None, (), preview.skipped)
    with _session(root, progress) as (journal, disk):
        sources = {move.source for move in preview.moves}
        taken_over = [entry for entry in journal.entries("waiting") if entry.move.source in sources]
        journal.set_states((entry.id, "skipped", "left to a later run") for entry in taken_over)
        outcome = _execute(journal, disk, journal.begin_run(preview.moves), progress)
    return outcome._replace(skipped=preview.skipped + outcome.skipped)


def undo(root: Path, run: int | None, path: str | None, progress: Progress) -> Outcome:
    with _session(root, progress) as (journal, disk):
        run, entries, abandoned = to_restore(journal.entries(), disk, run, path)
        journal.set_states((entry.id, "skipped", "the run was interrupted") for entry in abandoned)
        entries, refused = track_down(entries, disk, root, progress)
        journal.set_states((entry.id, "moved", reason) for entry, reason in refused)
        journal.begin_restoring(entries)
        outcome = _execute(journal, disk, entries, progress)
    return Outcome(
        run, outcome.moved, outcome.skipped + tuple(Skipped(e.found_at, why) for e, why in refused)
    )


def finish(root: Path, progress: Progress) -> Outcome:
    """Do what interrupted runs had left to do, in the direction that each was going."""
    with _session(root, progress) as (journal, disk):
        entries = [_in_state(entry, "moving") for entry in journal.entries("waiting")]
        entries += [_in_state(entry, "restoring") for entry in reversed(journal.entries("returning"))]
        journal.set_states((entry.id, entry.move.state, "") for entry in entries)
        return _execute(journal, disk, entries, progress)


def history(root: Path, progress: Progress) -> list[Run]:
    if not journal_path(root).exists():
        return []
    with _locked(root, progress) as journal:
        return journal.runs(_observed(journal, Disk(root)))


def undo_preview(root: Path, run: int | None, path: str | None, progress: Progress) -> Outcome:
    """What `undo` would try."""
    with _locked(root, progress) as journal:
        disk = Disk(root)
        run, entries, _ = to_restore(_observed(journal, disk), disk, run, path)
    entries, _ = track_down(entries, disk, root, progress)
    return Outcome(run, tuple(Move(entry.found_at, entry.move.source) for entry in entries), ())


def interrupted(root: Path, progress: Progress) -> Run | None:
    if not journal_path(root).exists():
        return None
    with open_journal(root) as journal:
        if not journal.entries(*UNFINISHED):
            return None
    return next((run for run in history(root, progress) if run.status == "interrupted"), None)


@contextmanager
def _locked(root: Path, progress: Progress) -> Iterator[Journal]:
    # One lock for all folders, since one may hold another. While it is ours, no run is under way.
    lock = make_private(state_directory("data", root)).parent / "moves.lock"
    with exclusively(lock, progress), open_journal(root) as journal:
        yield journal


@contextmanager
def _session(root: Path, progress: Progress) -> Iterator[tuple[Journal, Disk]]:
    if not root.is_dir():
        raise DocorgError(f"{root} is no longer there. Is its drive connected?")
    with _locked(root, progress) as journal:
        disk = Disk(root, journal.folder_modes())
        if under_way := journal.entries("moving", "restoring"):
            for entry in under_way:
                step = step_of(entry)
                if observed_state(entry, disk) in ("waiting", "returning"):
                    mover.roll_back(disk.path(step.leaving), disk.path(step.arriving))
            _conclude(journal, disk, [(entry, observed_state(entry, disk), "") for entry in under_way])
        yield journal, disk


def _observed(journal: Journal, disk: Disk) -> list[Entry]:
    return [
        _in_state(entry, observed_state(entry, disk))
        if entry.move.state in ("moving", "restoring")
        else entry
        for entry in journal.entries()
    ]


def _in_state(entry: Entry, state: MoveState) -> Entry:
    return entry._replace(move=entry.move._replace(state=state))


def _execute(journal: Journal, disk: Disk, entries: list[Entry], progress: Progress) -> Outcome:
    steps = list(map(step_of, entries))
    forward = [entry.move for entry in entries if entry.move.state == "moving"]
    arriving, leaving = _levels(move.target for move in forward), _levels(move.source for move in forward)
    journal.note_folders("made", [(folder, 1) for folder in arriving if not disk.status(folder)])
    journal.note_folders(
        "mode", [(f, stat.S_IMODE(found.st_mode)) for f in leaving if (found := disk.status(f))]
    )
    journal.commit()
    failures = disk.carry_out(steps, Stage.MOVING if forward else Stage.MOVING_BACK, progress)
    ends: dict[str, tuple[MoveState, MoveState]] = {
        "moving": ("moved", "skipped"),
        "restoring": ("restored", "moved"),
    }
    _conclude(
        journal, disk, [(e, ends[e.move.state][e.id in failures], failures.get(e.id, "")) for e in entries]
    )
    return Outcome(
        entries[0].run if entries else None,
        tuple(Move(step.leaving, step.arriving, state="moved") for step in steps if step.id not in failures),
        tuple(Skipped(step.leaving, failures[step.id]) for step in steps if step.id in failures),
    )


def _conclude(journal: Journal, disk: Disk, results: list[tuple[Entry, MoveState, str]]) -> None:
    """Tidy the folders first: dying before the commit then only means tidying again."""
    forward = [(entry.move, state) for entry, state, _ in results if entry.move.state == "moving"]
    restored = [entry for entry, state, _ in results if state == "restored"]
    overtaken = later_moves(journal, restored)
    emptied = _levels(move.source for move, state in forward if state == "moved")
    disk.remove_if_empty(emptied)
    unneeded = _levels(move.target for move, state in forward if state != "moved")
    unneeded |= _levels(entry.found_at for entry in restored) | _levels(
        e.move.target for e in restored + overtaken
    )
    ours = unneeded & journal.made_folders()
    disk.remove_if_empty(ours)
    journal.note_folders("made", [(folder, 0) for folder in ours - emptied if not disk.status(folder)])
    journal.set_states((entry.id, state, note) for entry, state, note in results)
    journal.set_states((entry.id, "restored", "undone with an earlier run") for entry in overtaken)
    journal.commit()


def _levels(paths: Iterator[str]) -> set[str]:
    return {level for folder in set(map(parent_of, paths)) for level in ancestors(folder)}
