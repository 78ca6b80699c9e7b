"""Telling from the disk how far an interrupted run got."""

import os
from collections import Counter

from organizer.model import MoveState
from organizer.moves import mover
from organizer.moves.journal import Entry
from organizer.moves.steps import Disk, matches
from organizer.scan.walk import INT64

UNDER_WAY: tuple[MoveState, ...] = ("moving", "restoring")


def observed(entry: Entry, disk: Disk) -> Entry:
    """The entry in its true state, if it was under way."""
    if entry.move.state not in UNDER_WAY:
        return entry
    if _has_arrived(entry, disk):
        return entry.in_state("moved" if entry.forward else "restored")
    return entry.in_state("waiting" if entry.forward else "returning")


def half_made(under_way: list[Entry], disk: Disk) -> list[Entry]:
    """The moves that may have left something behind at their targets."""
    # Where one file returns to the place that another leaves, what lies there is no leftover.
    uses = Counter(path for entry in under_way for path in (entry.leaving, entry.arriving))
    return [e for e in under_way if uses[e.leaving] == uses[e.arriving] == 1 and not _has_arrived(e, disk)]


def _has_arrived(entry: Entry, disk: Disk) -> bool:
    leaving, arriving = disk.path(entry.leaving), disk.path(entry.arriving)
    if mover.is_halfway(leaving, arriving):
        return False
    old, new = disk.status(entry.leaving), disk.status(entry.arriving)
    if old is None or new is None:
        return new is not None
    if mover.is_respelling(leaving, arriving):
        return not mover.is_spelt_so(leaving)
    # Both exist: a half-made move, or another file in one of the two places.
    return _likeness(new, entry) > _likeness(old, entry) and not mover.is_leftover(leaving, arriving)


def _likeness(status: os.stat_result, entry: Entry) -> tuple[bool, bool]:
    return matches(status, entry.move.stamp), status.st_ino & INT64 == entry.move.inode
