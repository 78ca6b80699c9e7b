"""Telling from the disk how far an interrupted run got."""

import os

from organizer.model import MoveState
from organizer.moves.journal import Entry
from organizer.moves.steps import Disk, Step, matches


def step_of(entry: Entry) -> Step:
    id, run, move, found_at = entry
    if move.state in ("moving", "waiting"):
        return Step(id, (run, move.unit), move.source, move.target, move.stamp)
    # No stamp on the way back: a file that was edited since goes home with its edits.
    return Step(id, (run, move.unit), found_at, move.source)


def observed_state(entry: Entry, disk: Disk) -> MoveState:
    """The true state of a move that was under way."""
    arrived = _arrived(step_of(entry), entry.move.stamp, disk)
    if entry.move.state == "moving":
        return "moved" if arrived else "waiting"
    return "restored" if arrived else "returning"


def _arrived(step: Step, stamp: str, disk: Disk) -> bool:
    old, new = disk.status(step.leaving), disk.status(step.arriving)
    if old is None or new is None:
        return new is not None
    # Both exist: a half-made move, or a stranger in one of the two places.
    if os.path.samestat(old, new) or matches(old, stamp):
        return False
    return matches(new, stamp)
