"""Moves, as previewed and as journalled."""

from typing import Literal, NamedTuple

from organizer.model.documents import Skipped

# "moving" and "restoring" are under way, or were when the process died; "waiting" and "returning"
# are what an interrupted apply or undo has still to do.
MoveState = Literal["moving", "waiting", "moved", "skipped", "restoring", "returning", "restored"]
UNFINISHED: frozenset[MoveState] = frozenset({"moving", "waiting", "restoring", "returning"})


class Move(NamedTuple):
    """Moves of one run that share a `unit` happen together or not at all."""

    source: str
    target: str
    stamp: str = ""
    unit: int = 0
    state: MoveState = "moving"
    note: str = ""
    inode: int = 0


class Preview(NamedTuple):
    """Exactly what applying a plan would do now."""

    moves: tuple[Move, ...]
    new_folders: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]


class Run(NamedTuple):
    id: int
    time: str
    moves: tuple[Move, ...]
    status: Literal["applied", "interrupted", "partly undone", "undone", "nothing moved"]


class Outcome(NamedTuple):
    """What an apply or undo did; `moved` runs in the direction that the files really went."""

    run: int | None
    moved: tuple[Move, ...]
    skipped: tuple[Skipped, ...]
