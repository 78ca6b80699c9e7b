"""A plan as the rows of the folder list: its folders, between the doubtful and those that stay."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from organizer.model import CONFIDENT, Folder, Left, Plan, PlannedFile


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


class FolderRow:
    def __init__(
        self,
        kind: Literal["folder", "doubtful", "staying"],
        folder: Folder,
        rows: Sequence[PlannedFile | Left],
        tally: Tally,
    ) -> None:
        self.kind, self.folder, self.rows, self.tally = kind, folder, rows, tally

    @property
    def files(self) -> list[PlannedFile]:
        return [row for row in self.rows if isinstance(row, PlannedFile)]

    @cached_property
    def doubtful(self) -> tuple[list[PlannedFile], Tally]:
        files = [file for file in self.files if file.confidence < CONFIDENT]
        return files, Tally.of(files)


class FolderRows:
    """Remembers each folder's counts, so that a key costs one folder and not the whole plan."""

    def __init__(self) -> None:
        self.folders: list[FolderRow] = []
        self._filter: Collection[str] | None = None

    def arrange(self, plan: Plan, only: Collection[str] | None) -> list[FolderRow]:
        known = {id(shelf.folder): shelf for shelf in self.folders} if only is self._filter else {}
        self._filter = only
        self.folders = [known.get(id(folder)) or self._shelf(folder) for folder in plan.folders]
        doubtful = [file for shelf in self.folders for file in shelf.doubtful[0]]
        staying = plan.left if only is None else [entry for entry in plan.left if entry.path in only]
        shelves = [
            *self.folders,
            FolderRow(
                "doubtful", Folder("Doubtful"), doubtful, Tally.total([s.doubtful[1] for s in self.folders])
            ),
            FolderRow("staying", Folder("Staying put"), staying, Tally(len(staying))),
        ]
        return [shelf for shelf in shelves if shelf.rows]

    @property
    def tally(self) -> Tally:
        return Tally.total([shelf.tally for shelf in self.folders])

    def _shelf(self, folder: Folder) -> FolderRow:
        files = folder.files if self._filter is None else [f for f in folder.files if f.path in self._filter]
        return FolderRow("folder", folder, files, Tally.of(files))
