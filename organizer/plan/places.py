"""Fitting folder and file names to what is already on the disk."""

import os
from itertools import count

from organizer.errors import PlanError
from organizer.model import Folder, Plan, PlannedFile, joined, name_of, parent_of, split_name
from organizer.scan.layout import Layout
from organizer.text.filenames import LONGEST_NAME_BYTES, is_portable, name_key, portable, shortened

_DECISION_ORDER = {"accepted": 0, "pending": 1, "rejected": 2}


class Places:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._folders = layout.tree.folders
        self._listings: dict[str, dict[str, str]] = {}
        self._planned: dict[tuple[str, str], str] = {}

    def listing(self, folder: str) -> dict[str, str]:
        """The names in a folder, under keys that ignore letter case and Unicode form."""
        if folder not in self._listings:
            self._listings[folder] = {name_key(name): name for name in sorted(self._folders.get(folder, ()))}
        return self._listings[folder]

    def as_on_disk(self, folder: str) -> str:
        """The path with each part spelt as on the disk or as first planned, so that no twin is made."""
        found = ""
        for part in folder.split("/"):
            if joined(found, part) not in self._folders:
                key = name_key(part)
                part = self.listing(found).get(key) or self._planned.setdefault((found, key), part)
            found = joined(found, part)
        return found

    def exists(self, folder: str) -> bool:
        return folder in self._folders

    def open_folders(self) -> list[str]:
        return sorted(folder for folder in self._folders if folder and not self.layout.why_closed(folder))

    def destination(self, folder: str) -> str:
        """`as_on_disk`, for a name that the user gave. Raises unless files may go there."""
        self.check_name(folder := self.as_on_disk(folder))
        if reason := self.layout.why_closed(folder):
            raise PlanError(f"Files cannot go to {folder}: {reason}.")
        return folder

    def check_name(self, folder: str) -> None:
        parent = ""
        for part in folder.split("/"):
            if name_key(part) not in self.listing(parent) and not is_portable(part):
                raise PlanError(
                    f"{part!r} is not a folder name that every system allows. Try {portable(part)!r}."
                )
            parent = joined(parent, part)

    def with_companions(self, file: PlannedFile) -> PlannedFile:
        """The file with the companions that it has on the disk, whatever the plan said."""
        unit = self.layout.unit(file.path)
        if len(unit) == 1 and not file.companions:
            return file
        return file._replace(companions=tuple(path for path in unit if path != file.path))

    def settle(self, plan: Plan) -> Plan:
        """The plan with a target for every file. Targets that it has already stay."""
        return plan._replace(folders=tuple(map(self.with_targets, plan.folders)))

    def with_targets(self, folder: Folder) -> Folder:
        folder = folder._replace(existing=self.exists(folder.name))
        unplaced = [file for file in folder.files if not is_bound(file, folder.name)]
        if not unplaced:
            return folder
        taken = set(self.listing(folder.name))
        for file in folder.files:
            if is_bound(file, folder.name):
                taken.update(name_key(name_of(target)) for _, target in moves_of(file))
        placed = {}
        for file in sorted(unplaced, key=lambda file: (_DECISION_ORDER[file.decision], file.path)):
            placed[file.path] = _with_free_name(file, folder.name, taken)
        return folder._replace(files=tuple(placed.get(file.path, file) for file in folder.files))


def is_bound(file: PlannedFile, folder: str) -> bool:
    return bool(file.target) and parent_of(file.target) == folder


def moves_of(file: PlannedFile) -> list[tuple[str, str]]:
    """Old and new path of a file and of its companions, which a clash renames alike."""
    if not file.companions:
        return [(file.path, file.target)]
    old, new, stem = name_of(file.path), name_of(file.target), _shared_stem(file)
    renamed = new.removesuffix(old[stem:]) if new != old else None
    names = [name if renamed is None else renamed + name[stem:] for name in map(name_of, file.companions)]
    targets = [joined(parent_of(file.target), name) for name in names]
    return [(file.path, file.target), *zip(file.companions, targets, strict=True)]


def _shared_stem(file: PlannedFile) -> int:
    return min(len(split_name(name_of(path))[0]) for path in (file.path, *file.companions))


def _with_free_name(file: PlannedFile, folder: str, taken: set[str]) -> PlannedFile:
    name = name_of(file.path)
    for number in count(1):
        placed = file._replace(target=f"{folder}/{name if number == 1 else _numbered(file, number)}")
        keys = [name_key(name_of(target)) for _, target in moves_of(placed)]
        if parent_of(file.path) == folder or taken.isdisjoint(keys):
            break
    taken.update(keys)
    return placed


def _numbered(file: PlannedFile, number: int) -> str:
    name, stem, mark = name_of(file.path), _shared_stem(file), f" ({number})"
    longest_ending = max(len(os.fsencode(name_of(path)[stem:])) for path in (file.path, *file.companions))
    return shortened(name[:stem], LONGEST_NAME_BYTES - len(mark) - longest_ending) + mark + name[stem:]
