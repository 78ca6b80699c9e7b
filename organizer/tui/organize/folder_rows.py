"""A plan as the rows of the folder list: its folders as a tree, then the doubtful and those that stay."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from organizer.model import CONFIDENT, Folder, Left, Plan, PlannedFile, ancestors, parent_of

Entry = PlannedFile | Left
RowKind = Literal["folder", "doubtful", "loose", "staying"]


class Tally(NamedTuple):
    files: int = 0
    accepted: int = 0
    rejected: int = 0

    @classmethod
    def of(cls, files: Sequence[PlannedFile]) -> "Tally":
        decisions = [file.decision for file in files]
        return cls(len(files), decisions.count("accepted"), decisions.count("rejected"))

    @classmethod
    def total(cls, tallies: Sequence["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    @property
    def pending(self) -> int:
        return self.files - self.accepted - self.rejected


class Part(NamedTuple):
    entries: Sequence[Entry]
    tally: Tally


class FolderRow:
    """A folder with those inside it, or one of the lists that are no folder."""

    def __init__(self, kind: RowKind, folder: Folder, parts: Sequence[Part]) -> None:
        self.kind, self.folder, self._parts = kind, folder, parts
        self.tally = Tally.total([part.tally for part in parts])

    @property
    def key(self) -> tuple[RowKind, str]:
        return self.kind, self.folder.name

    @cached_property
    def only_renames(self) -> bool:
        return all(isinstance(entry, PlannedFile) and entry.in_place for entry in self.entries)

    @cached_property
    def entries(self) -> Sequence[Entry]:
        return (
            self._parts[0].entries
            if len(self._parts) == 1
            else [e for part in self._parts for e in part.entries]
        )


class _Counted(NamedTuple):
    folder: Folder
    whole: Part
    doubtful: Part


class FolderRows:
    """Remembers each folder's counts, so that a key costs one folder and not the whole plan."""

    def __init__(self) -> None:
        self._counted: list[_Counted] = []
        self._filter: Collection[str] | None = None

    @property
    def tally(self) -> Tally:
        return Tally.total([each.whole.tally for each in self._counted])

    def arrange(self, plan: Plan, only: Collection[str] | None) -> list[FolderRow]:
        known = {id(each.folder): each for each in self._counted} if only is self._filter else {}
        self._filter = only
        self._counted = [known.get(id(folder)) or self._count(folder) for folder in plan.folders]
        left = plan.left if only is None else [entry for entry in plan.left if entry.path in only]
        loose = [entry for entry in left if entry.code in ("fits_nothing", "unreadable")]
        staying = [entry for entry in left if entry.code in ("protected", "in_place")]
        renamed = [each.whole for each in self._counted if not each.folder.name]
        lists = (
            FolderRow("doubtful", Folder("Doubtful"), [each.doubtful for each in self._counted]),
            FolderRow("loose", Folder("No folder yet"), [*renamed, Part(loose, Tally(len(loose)))]),
            FolderRow("staying", Folder("Staying put"), [Part(staying, Tally(len(staying)))]),
        )
        return [*self._tree(), *(row for row in lists if row.tally.files)]

    def _tree(self) -> Iterator[FolderRow]:
        """In the plan's order, which decisions do not change, so that no row jumps."""
        shown = [each for each in self._counted if each.whole.entries or self._filter is None]
        folders = {each.folder.name: each.folder for each in shown}
        parts: dict[str, list[Part]] = {}
        for each in shown:
            for level in ancestors(each.folder.name):
                parts.setdefault(level, []).append(each.whole)
        order = {name: at for at, name in enumerate(parts)}
        for name in sorted(parts, key=lambda name: [order[level] for level in ancestors(name)]):
            inside = (folder for folder in folders.values() if parent_of(folder.name) == name)
            yield FolderRow("folder", folders.get(name) or _parent(name, inside), parts[name])

    def _count(self, folder: Folder) -> _Counted:
        files = folder.files if self._filter is None else [f for f in folder.files if f.path in self._filter]
        doubtful = [file for file in files if file.confidence < CONFIDENT]
        return _Counted(folder, Part(files, Tally.of(files)), Part(doubtful, Tally.of(doubtful)))


def held_in_place(shown: Sequence[Entry], entries: Sequence[Entry], plan: Plan) -> list[Entry]:
    """The list on the screen, brought up to date: files that left keep their row, and newcomers go last."""
    current = {entry.path: entry for entry in entries}
    elsewhere: dict[str, Entry] = {}
    if departed := {entry.path for entry in shown} - current.keys():
        everything: list[Entry] = [*plan.files(), *plan.left]
        elsewhere = {entry.path: entry for entry in everything if entry.path in departed}
    kept = [found for entry in shown if (found := current.pop(entry.path, None) or elsewhere.get(entry.path))]
    return [*kept, *current.values()]


def _parent(name: str, inside: Iterator[Folder]) -> Folder:
    children = list(inside)
    terms = dict.fromkeys(
        term for rank in zip(*(child.terms for child in children), strict=False) for term in rank
    )
    return Folder(name, any(child.existing for child in children), tuple(terms)[:10])
