"""The questions that an edit of the plan needs answered: which folder, and what name."""

from collections.abc import Callable, Sequence

from textual.app import App

from organizer.browse.destinations import Destinations
from organizer.model import Folder, Left, Plan, ancestors, joined, name_of, parent_of
from organizer.model.paths import is_within
from organizer.plan import edits
from organizer.text.display import counted
from organizer.tui.organize.folder_rows import Entry
from organizer.tui.organize.reviewing import Reviewing
from organizer.tui.picker import NamePicker, Option, Picker

STAY = "."


class Asking:
    """Each question is awaited, so that letters typed straight away wait for it."""

    def __init__(self, app: App[None], reviewing: Reviewing, destinations: Destinations) -> None:
        self._app, self._reviewing, self._destinations = app, reviewing, destinations

    async def move(self, entries: Sequence[Entry], then: Callable[[], None] = lambda: None) -> None:
        def moved(plan: Plan, name: str) -> Plan:
            paths = [entry.path for entry in entries]
            return edits.keep_in_place(plan, paths) if name == STAY else edits.move_to(plan, paths, name)

        first = entries[0]
        likely = (
            (first.guesses if isinstance(first, Left) else first.alternatives) if len(entries) == 1 else ()
        )
        options = self._folders({name: f"{score:.0%}" for name, score in likely if score})
        if any(not isinstance(entry, Left) and entry.new_name for entry in entries):
            options.append(Option(STAY, "only rename it"))
        title = f"Move {counted(len(entries), 'file')} to"
        await self._ask(Picker(title, options, self._destinations.folder, "new folder"), moved, then)

    async def rename_folder(self, folder: Folder, then: Callable[[], None] = lambda: None) -> None:
        old = folder.name

        def beside(typed: str) -> str:
            return self._destinations.folder(
                typed.strip("/") if typed[0] == "/" else joined(parent_of(old), typed)
            )

        others = [Option(joined(parent_of(old), name)) for name in folder.other_names]
        hint = "a/b nests; /a is at the top" if "/" in old else "a/b nests"
        picker = NamePicker(f"Rename {old}", others, beside, hint, name_of(old))
        await self._ask(picker, lambda plan, name: edits.rename(plan, old, name), then)

    async def merge(self, old: str) -> None:
        options = [option for option in self._folders({}) if not is_within(option.name, old)]
        picker = Picker(f"Merge {old} into", options, self._destinations.folder)
        await self._ask(picker, lambda plan, name: edits.merge(plan, old, name))

    async def add_folders(self) -> None:
        def checked(typed: str) -> str:
            return ", ".join(self._destinations.folder(name) for name in _listed(typed))

        picker = NamePicker("New folders", [], checked, "Names, with commas between them")
        await self._ask(picker, lambda plan, names: edits.add_folders(plan, _listed(names)))

    async def rename_file(self, entry: Entry) -> None:
        path, old = entry.path, name_of(entry.path)
        name = "" if isinstance(entry, Left) else entry.new_name
        keep = [Option(old, "keep the old name")] if name else []
        picker = NamePicker(
            f"Rename {old}", keep, lambda typed: self._destinations.file_name(path, typed), "", name or old
        )
        await self._ask(picker, lambda plan, name: edits.rename_file(plan, path, name))

    def _folders(self, likely: dict[str, str]) -> list[Option]:
        plan = self._reviewing.plan or Plan("")
        planned = {folder.name: counted(len(folder.files), "file") for folder in plan.folders if folder.name}
        planned |= {level: "" for name in planned for level in ancestors(name) if level not in planned}
        notes = dict.fromkeys(self._destinations.folders, "existing") | planned
        ordered = dict.fromkeys([*(name for name in likely if name in notes), *planned, *notes])
        return [Option(name, likely.get(name, notes[name])) for name in ordered]

    async def _ask(
        self, picker: Picker, change: Callable[[Plan, str], Plan], then: Callable[[], None] = lambda: None
    ) -> None:
        def picked(name: str | None) -> None:
            if name:
                self._reviewing.rearrange(lambda plan: change(plan, name))
                then()

        await self._app.push_screen(picker, picked)


def _listed(names: str) -> list[str]:
    return [name for part in names.split(",") if (name := part.strip().strip("/"))]
