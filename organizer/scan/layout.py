"""What may move, what moves with it, and what protects the rest."""

from collections.abc import Callable, Collection, Container, Mapping
from functools import cached_property
from typing import NamedTuple

from organizer.model import ancestors, extension_of, joined, name_of, parent_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.scan import companions, projects
from organizer.scan.in_use import InUse
from organizer.scan.lifting import Lifted
from organizer.scan.projects import Kind
from organizer.scan.references import script_inputs, symbolic_links, written_links
from organizer.scan.tracked import tracked_in
from organizer.scan.walk import Tree, known_by_name

# Finished documents: in a project's own folder, anything else may be one of its inputs.
_STANDALONE = frozenset("pdf doc docx ppt pptx odt odp rtf epub eml".split())  # noqa: SIM905
_PROJECT_PAPERS = ("readme", "license", "licence", "copying", "changelog", "contributing")
_NO_COMPANIONS = frozenset({Cause.HIDDEN, Cause.IGNORED, Cause.LINK})


class OwnWork(NamedTuple):
    """What docorg's own moves did to a tree. That protects nothing, or a run could bar its own undo."""

    # The names that folders would hold without those moves.
    former_names: Mapping[str, list[str]] = {}
    unedited: Container[str] = ()
    made_folders: Container[str] = ()
    vacated: Collection[str] = ()
    # The kinds of project that the docorg which made the moves did not know.
    overlooked: Container[Kind] = ()


_NO_WORK = OwnWork()


class Layout:
    """A unit is the files, and perhaps a page's folder, that move together or not at all."""

    def __init__(self, tree: Tree, own: OwnWork = _NO_WORK) -> None:
        self.tree, self._own, self._lifted = tree, own, Lifted()
        self.opened = projects.opened_folder(tree.root, tree.folders[""], self._lifted)
        if self.opened.kind and "" in own.former_names:
            self.opened = projects.opened_folder(tree.root, own.former_names[""], self._lifted)
        if self.opened.kind in own.overlooked:
            self.opened = self.opened._replace(kind=None)
        kind = self.opened.kind
        sealed = Obstacle(Cause.IN_OPENED_PROJECT, detail=kind) if kind and kind in projects.SEALED else None
        self._folder_protections: dict[str, Obstacle | None] = {"": sealed}
        self._units: dict[str, tuple[str, ...]] = {}
        self._unit_protections: dict[str, Obstacle | None] = {}
        self._in_use: dict[str, InUse] = {}
        self._pinned: dict[str, Obstacle] = {}
        self._keep_names: set[str] = set()
        self._link_targets: set[str] = set()
        self._page_folders: set[str] = set()
        self._latex: set[str] = set()
        self._linked_folders: dict[str, Obstacle] = {}
        self._links = sorted(written_links(tree, own.unedited, own.vacated))
        self._linked = {(link.source, link.target) for link in self._links if link.relative}
        self._follow_links()

    @property
    def warnings(self) -> tuple[str, ...]:
        return (self.opened.warning,) if self.opened.warning else ()

    def folder_protection(self, folder: str) -> Obstacle | None:
        """What lets nothing leave or enter a folder, which need not exist yet."""
        known = self._folder_protections
        for level in ancestors(folder) if folder not in known else ():
            if level not in known:
                known[level] = self._protection_of_level(level, self.folder_protection(parent_of(level)))
        return known[folder]

    def file_protection(self, path: str) -> Obstacle | None:
        """What keeps a file in its place, or a companion of it."""
        if found := self.own_protection(path):
            return found
        unit = self._units.get(path)
        if unit and unit[0] not in self._unit_protections:
            shared = (
                why._replace(companion=name_of(each)) for each in unit if (why := self.own_protection(each))
            )
            self._unit_protections[unit[0]] = next(shared, None)
        return self._unit_protections[unit[0]] if unit else None

    def own_protection(self, path: str) -> Obstacle | None:
        folder, _, name = path.rpartition("/")
        return self.folder_protection(folder) or self._pin(path, folder, name)

    def would_be_left_alone(self, path: str, is_new_name: bool) -> bool:
        """Whether a file that came to this path could not be moved from it again."""
        folder, _, name = path.rpartition("/")
        return (
            (is_new_name and bool(known_by_name(name) or projects.is_source_code(name)))
            or self.tree.rules.match(path)
            or self._study(folder).cause(name) is not None
        )

    def unit(self, path: str) -> tuple[str, ...]:
        self._study(parent_of(path))
        return self._units.get(path) or (path,)

    def keeps_name(self, path: str) -> bool:
        """Whether something finds the file, or a companion of it, by its name."""
        return any(each in self._keep_names or each in self._link_targets for each in self.unit(path))

    def is_link_target(self, path: str) -> bool:
        return path in self._link_targets

    def _protection_of_level(self, folder: str, inherited: Obstacle | None) -> Obstacle | None:
        parent = parent_of(folder)
        if folder not in self.tree.folders:
            exists = name_of(folder) in self.tree.folders.get(parent, ())
            usable = not exists and self.tree.would_enter(folder)
            return inherited or (None if usable else Obstacle(Cause.UNUSABLE_FOLDER, folder))
        if self._is_lifted(folder):
            return None
        if inherited:
            return inherited
        if self.opened.kind and not parent and folder not in self._own.made_folders:
            return Obstacle(Cause.IN_OPENED_PROJECT, detail=self.opened.kind)
        kind = self._project_kind(folder)
        return Obstacle(Cause.IN_PROJECT, folder, kind) if kind else None

    def _project_kind(self, folder: str) -> Kind | None:
        if folder in self._latex:
            return Kind.LATEX
        kind, former = projects.project_kind(folder, self.tree.folders[folder]), self._own.former_names
        if kind in self._own.overlooked:
            return None
        if kind and (folder not in former or projects.project_kind(folder, former[folder])):
            return kind
        if companions.PAGE_FOLDER.fullmatch(name_of(folder)):
            self._study(parent_of(folder))
        return Kind.SAVED_PAGE if folder in self._page_folders else None

    def _is_lifted(self, folder: str) -> bool:
        return (
            bool(self._lifted.folders)
            and self.opened.kind is not Kind.KEY_STORE
            and self.tree.root / folder in self._lifted
        )

    def _pin(self, path: str, folder: str, name: str) -> Obstacle | None:
        in_use = self._study(folder)
        if found := self.tree.untouched.get(path) or self._pinned.get(path):
            return found
        if code := in_use.cause(name):
            return Obstacle(code)
        for level in ancestors(folder) if self._linked_folders else ():
            if level in self._linked_folders:
                return self._linked_folders[level]
        if self.opened.repository and self._is_tracked(path):
            return Obstacle(Cause.TRACKED)
        if path in self._page_folders:
            return None
        kind = self.opened.kind
        if (
            kind
            and kind is not Kind.HOME
            and (extension_of(name) not in _STANDALONE or name.lower().startswith(_PROJECT_PAPERS))
            and not any(map(self._is_lifted, ancestors(folder)))
        ):
            return Obstacle(Cause.NEEDED_BY_PROJECT, detail=kind)
        if projects.is_source_code(name):
            return Obstacle(Cause.SOURCE_CODE)
        return self._pinned_by_scripts.get(path)

    def _is_tracked(self, path: str) -> bool:
        return self._tracked(path) and not any(map(self._is_lifted, ancestors(parent_of(path))))

    @cached_property
    def _tracked(self) -> Callable[[str], bool]:
        assert self.opened.repository
        return tracked_in(self.tree.root, self.opened.repository)

    @cached_property
    def _pinned_by_scripts(self) -> dict[str, Obstacle]:
        """A project's scripts are not read: they are many, and what they need is in the project."""
        scripts = [
            path
            for path in projects.scripts_among(self.tree.files)
            if path not in self._own.unedited and not self._is_in_project(parent_of(path))
        ]
        pins: dict[str, Obstacle] = {}
        for script, path in sorted(script_inputs(self.tree, scripts, self._own.vacated)):
            pins.setdefault(path, Obstacle(Cause.READ_BY_SCRIPT, script))
            pins.setdefault(script, Obstacle(Cause.LINKS_TO, path))  # a notebook is no source code
        return pins

    def _is_in_project(self, folder: str) -> bool:
        # Two scripts in a folder of their own protect it, and often read from the folder above.
        found = self.folder_protection(folder)
        return found is not None and (found.subject, found.detail) != (folder, Kind.CODE)

    def _study(self, folder: str) -> InUse:
        """Find one folder's units and open documents, the first time that they matter."""
        if folder in self._in_use:
            return self._in_use[folder]
        tree, prefix, names = self.tree, joined(folder, ""), self.tree.folders.get(folder, [])
        files, subfolders = set(), []
        for name in names:
            path = prefix + name
            if path in tree.files or (
                path in tree.untouched and tree.untouched[path].code not in _NO_COMPANIONS
            ):
                files.add(name)
            elif path in tree.folders:
                subfolders.append(name)
        for stem, namesakes in companions.namesakes(files, subfolders):
            for members in companions.units(
                stem, namesakes, lambda one, other: (prefix + one, prefix + other) in self._linked
            ):
                unit = tuple(sorted(prefix + name for name in members))
                self._units.update(dict.fromkeys(unit, unit))
                self._page_folders.update(path for path in unit if path in tree.folders)
                self._keep_names.update(p for p in unit if p in tree.folders or companions.is_volume(p))
        return self._in_use.setdefault(folder, InUse(names))

    def _member(self, path: str) -> str:
        """What moves when this path does: itself, or the saved page's folder that it lies in."""
        for level in ancestors(parent_of(path)):
            if companions.PAGE_FOLDER.fullmatch(name_of(level)):
                self._study(parent_of(level))
                if level in self._page_folders:
                    return level
        return path

    def _follow_links(self) -> None:
        for link, target in sorted(symbolic_links(self.tree)):
            self._pinned.setdefault(self._member(target), Obstacle(Cause.SYMLINK_TARGET, link))
            if target in self.tree.folders:
                self._linked_folders.setdefault(target, Obstacle(Cause.IN_SYMLINK_TARGET, link))
        for source, target, relative in self._links:
            here, there = self._member(source), self._member(target)
            if here == there:
                continue
            self._link_targets.add(there)
            if not (relative and there in self.unit(here)):
                self._pinned.setdefault(there, Obstacle(Cause.LINKED_FROM, source))
                self._pinned.setdefault(here, Obstacle(Cause.LINKS_TO, target))
                if extension_of(source) == "tex":
                    self._latex.add(parent_of(source))
