"""Moves, as previewed and as journalled."""

from typing import Literal, NamedTuple

from organizer.model.documents import Skipped
from organizer.model.obstacles import Obstacle
from organizer.model.paths import name_of, parent_of

# "moving" and "restoring" are under way, or were when the process died; "waiting" and "returning"
# are what an interrupted apply or undo has still to do.
MoveState = Literal["moving", "waiting", "moved", "skipped", "restoring", "returning", "restored"]
UNFINISHED: frozenset[MoveState] = frozenset({"moving", "waiting", "restoring", "returning"})
UNDOABLE: frozenset[MoveState] = frozenset({"moved", "returning", "waiting"})


class Move(NamedTuple):
    """Moves of one run that share a `unit` happen together or not at all.

    `obstacle` is what last stopped it, in either direction. `existed_ns` is a time, by the file system's
    clock, at which the file had that inode already. Only a history has titles.
    """

    source: str
    target: str
    stamp: str = ""
    unit: int = 0
    state: MoveState = "moving"
    obstacle: Obstacle | None = None
    inode: int = 0
    existed_ns: int = 0
    title: str = ""

    @property
    def note(self) -> str:
        return str(self.obstacle or "")

    @property
    def renames(self) -> bool:
        return name_of(self.source) != name_of(self.target)

    @property
    def changes_folder(self) -> bool:
        return parent_of(self.source) != parent_of(self.target)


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


class Selection(NamedTuple):
    """What to undo: with nothing given, the latest run that has anything left to take back.

    `files` are old or new paths, and `folder` is one that files went to. `runs` narrows either.
    """

    runs: tuple[int, ...] = ()
    files: tuple[str, ...] = ()
    folder: str | None = None


class Outcome(NamedTuple):
    """What an apply or undo did; `moved` runs in the direction that the files really went.

    Of several runs undone at once, `run` is the latest.
    """

    run: int | None
    moved: tuple[Move, ...]
    skipped: tuple[Skipped, ...]
