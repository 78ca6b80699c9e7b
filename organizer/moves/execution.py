"""Making the moves that the gate has passed, and recording how each ended."""

import stat
from collections.abc import Iterable

from organizer.model import Move, MoveState, Outcome, Skipped, ancestors, parent_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves import mover
from organizer.moves.journal import Entry, Journal
from organizer.moves.privacy import Barriers, Privacy
from organizer.moves.recovery import UNDER_WAY, half_made, observed
from organizer.moves.steps import Disk
from organizer.moves.trail import Trail
from organizer.scan.walk import INT64
from organizer.workers.progress import Progress, Stage

Ending = tuple[Entry, MoveState, Obstacle | None]


def execute(journal: Journal, disk: Disk, entries: list[Entry], progress: Progress) -> dict[int, Obstacle]:
    """The entries are in the journal already, as under way. Returns what stopped any of them, by id."""
    forward = [entry.move for entry in entries if entry.forward]
    new = {folder for folder in _levels(move.target for move in forward) if not disk.status(folder)}
    journal.note_folders("made", [(folder, 1) for folder in new])
    left = [(folder, disk.status(folder)) for folder in _levels(move.source for move in forward)]
    journal.note_folders("mode", [(folder, stat.S_IMODE(found.st_mode)) for folder, found in left if found])
    journal.commit()
    disk.widest_modes = _private_modes(disk, [move for move in forward if parent_of(move.target) in new])
    failures = disk.carry_out(entries, Stage.MOVING if forward else Stage.MOVING_BACK, progress)
    conclude(journal, disk, [ending(entry, failures.get(entry.id)) for entry in entries])
    return failures


def ending(entry: Entry, obstacle: Obstacle | None) -> Ending:
    if entry.forward:
        return entry, "skipped" if obstacle else "moved", obstacle
    return entry, "moved" if obstacle else "restored", obstacle


def outcome(run: int | None, entries: list[Entry], obstacles: dict[int, Obstacle]) -> Outcome:
    return Outcome(
        run,
        tuple(Move(e.leaving, e.arriving, state="moved") for e in entries if e.id not in obstacles),
        tuple(Skipped(e.leaving, str(obstacles[e.id])) for e in entries if e.id in obstacles),
    )


def recover(journal: Journal, disk: Disk) -> None:
    """Clear what a dead process left half-made, and record how far it got."""
    if under_way := journal.entries(*UNDER_WAY):
        for entry in half_made(under_way, disk):
            mover.roll_back(disk.path(entry.leaving), disk.path(entry.arriving))
        conclude(journal, disk, [(entry, observed(entry, disk).move.state, None) for entry in under_way])


def conclude(journal: Journal, disk: Disk, endings: list[Ending]) -> None:
    """Tidy the folders first: dying before the commit then only means tidying again."""
    arrived = [entry for entry, state, _ in endings if entry.forward and state == "moved"]
    given_up = [entry for entry, state, _ in endings if entry.forward and state != "moved"]
    restored = [entry for entry, state, _ in endings if state == "restored"]
    overtaken = _overtaken(journal, restored)
    emptied = _levels(entry.move.source for entry in arrived)
    disk.remove_if_empty(emptied)
    unneeded = _levels(entry.move.target for entry in given_up + restored + overtaken)
    ours = (unneeded | _levels(entry.found_at for entry in restored)) & journal.made_folders()
    disk.remove_if_empty(ours)
    journal.note_folders("made", [(folder, 0) for folder in ours - emptied if not disk.status(folder)])
    folders = {folder: disk.status(folder) for folder in {parent_of(entry.move.target) for entry in arrived}}
    journal.note_folder_inodes(
        (entry, found.st_ino & INT64) for entry in arrived if (found := folders[parent_of(entry.move.target)])
    )
    journal.set_states(endings)
    journal.set_states((entry, "restored", Obstacle(Cause.UNDONE_WITH_EARLIER_RUN)) for entry in overtaken)
    journal.commit()


def _overtaken(journal: Journal, restored: list[Entry]) -> list[Entry]:
    """The later moves of files that have gone all the way home."""
    moved_on = [entry for entry in restored if entry.found_at != entry.move.target]
    trail = Trail(journal.entries("moved", "returning") if moved_on else [])
    return [
        later
        for entry in moved_on
        for later in trail.after(entry)
        if entry.found_at == trail.place(entry) or later.move.inode == entry.move.inode
    ]


def _private_modes(disk: Disk, moves: list[Move]) -> dict[str, int]:
    privacy = Privacy(disk.root)
    lost: dict[str, Barriers] = {}
    for move in moves:
        folder = parent_of(move.target)
        if barriers := privacy.lost(move.source, folder):
            lost[folder] = barriers.union(lost.get(folder, ()))
    return {folder: privacy.mode_for(folder, barriers) for folder, barriers in lost.items()}


def _levels(paths: Iterable[str]) -> set[str]:
    return {level for folder in set(map(parent_of, paths)) for level in ancestors(folder)}
