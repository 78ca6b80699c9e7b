"""Fitting folder and file names to what is already on the disk."""

from collections.abc import Container
from itertools import count

from organizer.errors import PlanError
from organizer.model import Folder, Plan, PlannedFile, joined, name_of, split_name
from organizer.model.duplicates import is_set_aside
from organizer.plan.edits import owning
from organizer.scan.layout import Layout
from organizer.text.filenames import is_portable, name_key, portable

_DECISION_ORDER = {"accepted": 0, "pending": 1, "rejected": 2}


class Places:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._folders = layout.tree.folders
        self._listings: dict[str, dict[str, str]] = {}

    def listing(self, folder: str) -> dict[str, str]:
        """The names in a folder, under keys that ignore letter case and Unicode form."""
        if folder not in self._listings:
            self._listings[folder] = {name_key(name): name for name in sorted(self._folders.get(folder, ()))}
        return self._listings[folder]

    def as_on_disk(self, folder: str) -> str:
        """The path with each part spelt as on the disk, so that no near-twin is made."""
        found = ""
        for part in folder.split("/") if folder else ():
            if joined(found, part) not in self._folders:
                part = self.listing(found).get(name_key(part), part)
            found = joined(found, part)
        return found

    def exists(self, folder: str) -> bool:
        return folder in self._folders

    def open_folders(self) -> list[str]:
        """Those that files may be sorted into."""
        folders = (folder for folder in self._folders if folder and not is_set_aside(folder))
        return sorted(folder for folder in folders if not self.layout.folder_protection(folder))

    def destination(self, folder: str) -> str:
        """`as_on_disk`, for a name that the user gave. Raises unless files may go there."""
        self.check_name(folder := self.as_on_disk(folder))
        if reason := self.layout.folder_protection(folder):
            raise PlanError(f"Files cannot go to {folder}: {reason}.")
        return folder

    def check_name(self, folder: str) -> None:
        parent = ""
        for part in folder.split("/") if folder else ():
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
        companions = tuple(path for path in unit if path != file.path)
        return file if companions == file.companions else file._replace(companions=companions)

    def file_name(self, path: str, typed: str) -> str:
        """A name that the user typed, with the file's extension. Raises unless it may have that name."""
        extension = split_name(name_of(path))[1]
        name = typed if typed.lower().endswith(extension.lower()) else typed + extension
        if name != name_of(path) and self.layout.keeps_name(path):
            raise PlanError(f"Other files know {name_of(path)} by that name, so it has to keep it.")
        return self.check_file_name(path, name)

    def check_file_name(self, path: str, name: str) -> str:
        if name != name_of(path) and not is_portable(name):
            raise PlanError(f"{name!r} is not a file name that every system allows. Try {portable(name)!r}.")
        return name

    def with_free_names(self, plan: Plan) -> Plan:
        """The plan with a name for every file that nothing else has. Names found free before stay."""
        return plan._replace(folders=tuple(map(self.with_free_names_in, plan.folders)))

    def with_free_names_in(self, folder: Folder) -> Folder:
        folder = owning(folder)
        if folder.existing != self.exists(folder.name):
            folder = folder._replace(existing=not folder.existing)
        waiting = [file for file in folder.files if not file.copy_number]
        if not waiting:
            return folder
        taken = set(self.listing(folder.name))
        taken.update(key for file in folder.files if file.copy_number for key in _keys(file))
        waiting.sort(key=lambda file: (_DECISION_ORDER[file.decision], file.path))
        tried: dict[str, int] = {}
        named = {file.path: _with_free_name(file, taken, tried) for file in waiting}
        return folder._replace(files=tuple([named.get(file.path, file) for file in folder.files]))


def clash(file: PlannedFile, taken: Container[str]) -> str:
    """The target that something else has, given the keys of the names in its folder; "" if none."""
    for source, target in file.moves:
        if name_key(name_of(target)) in taken and name_key(source) != name_key(target):
            return target
    return ""


def _keys(file: PlannedFile) -> list[str]:
    return [name_key(name_of(target)) for _, target in file.moves]


def _with_free_name(file: PlannedFile, taken: set[str], tried: dict[str, int]) -> PlannedFile:
    """`tried` has the last number that each name got, so that a thousand of one name take linear time."""
    name = file.new_name or name_of(file.path)
    if not file.companions and (key := name_key(name)) not in taken:
        taken.add(key)
        return file._replace(copy_number=1)
    numbered = (
        file._replace(copy_number=number) for number in count(1 if file.in_place else tried.get(name, 1))
    )
    free = next(option for option in numbered if not clash(option, taken))
    tried[name] = free.copy_number
    taken.update(_keys(free))
    return free
