"""Frozen records shared between stages. Paths are relative to the opened folder, with `/`.

They are named tuples because a large folder makes hundreds of thousands of them at a time.
"""

from typing import Literal, NamedTuple

Decision = Literal["pending", "accepted", "rejected"]
Accept = Literal["all", "confident"]
# "moving" and "restoring" are under way, or were when the process died; "waiting" and "returning"
# are what an interrupted apply or undo has still to do.
MoveState = Literal["moving", "waiting", "moved", "skipped", "restoring", "returning", "restored"]

CONFIDENT = 0.7
# Above this many documents, words alone group well, and embedding would add minutes.
MOST_EMBEDDED = 2500
METHODS = ("knmf", "paper", "kmeans", "lsi")
UNFINISHED: frozenset[MoveState] = frozenset({"moving", "waiting", "restoring", "returning"})


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def joined(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def ancestors(folder: str) -> list[str]:
    """The folder and those that hold it, outermost first, without the root."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]


def split_name(name: str) -> tuple[str, str]:
    """Stem and extension, where `1705.03122` and `Dr. Who` have no extension."""
    stem, dot, ending = name.rpartition(".")
    is_extension = stem and len(ending) <= 10 and ending.isalnum() and not ending[:2].isdigit()
    return (stem, dot + ending) if is_extension else (name, "")


def extension_of(path: str) -> str:
    return split_name(name_of(path))[1][1:].lower()


def stamp_of(size: int, mtime_ns: int) -> str:
    """What shows that a file is as it was. Text, since JSON tools round integers this large."""
    return f"{size}:{mtime_ns}"


class Document(NamedTuple):
    """A catalogued file. One with a `reason` has no text, and is found by name alone."""

    id: int
    path: str
    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int
    digest: bytes
    title: str
    kind: str
    reason: str
    note: str
    awaits_ocr: bool

    @property
    def label(self) -> str:
        return self.title or name_of(self.path)


class Skipped(NamedTuple):
    path: str
    reason: str


class IndexReport(NamedTuple):
    added: int
    updated: int
    moved: int
    removed: int
    unchanged: int
    skipped: tuple[Skipped, ...]

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.removed)


class Hit(NamedTuple):
    path: str
    title: str
    score: float
    snippet: str = ""
    highlights: tuple[tuple[int, int], ...] = ()
    page: int | None = None


class SearchResults(NamedTuple):
    total: int
    hits: tuple[Hit, ...]
    seconds: float
    suggestion: str | None = None
    notes: tuple[str, ...] = ()


class DuplicateGroup(NamedTuple):
    kind: Literal["identical", "near"]
    paths: tuple[str, ...]


class Alternative(NamedTuple):
    folder: str
    score: float


class PlannedFile(NamedTuple):
    """`target` is the new path as last previewed; it binds only while it lies in the file's folder."""

    path: str
    confidence: float = 1.0
    decision: Decision = "pending"
    target: str = ""
    stamp: str = ""
    title: str = ""
    why: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    companions: tuple[str, ...] = ()

    @property
    def confident(self) -> bool:
        return self.confidence >= CONFIDENT


class Folder(NamedTuple):
    """`chosen` marks a folder that the user named, which regrouping keeps."""

    name: str
    existing: bool = False
    terms: tuple[str, ...] = ()
    files: tuple[PlannedFile, ...] = ()
    chosen: bool = False


class Plan(NamedTuple):
    """`only` lists the files that the plan is confined to, if it is."""

    root: str
    folders: tuple[Folder, ...] = ()
    left: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    regroup: bool = False
    only: tuple[str, ...] | None = None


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


class Evaluation(NamedTuple):
    accuracy: float
    nmi: float
    labels: tuple[str, ...]
    folders: tuple[str, ...]
    confusion: tuple[tuple[int, ...], ...]
    seconds: dict[str, float]
