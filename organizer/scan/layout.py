"""What may move, what moves with it, and why the rest stays."""

import re
from collections.abc import Iterator

from organizer.model import ancestors, extension_of, joined, name_of, parent_of, split_name
from organizer.scan import projects
from organizer.scan.references import symbolic_links, written_links
from organizer.scan.walk import HIDDEN, IGNORED, LINK, PARTIAL_ENDINGS, Tree

# What browsers append, in their own language, to the folder that they save beside a page.
_PAGE_FOLDER = re.compile(
    r"(.+)[_.-](files|fichiers|dateien|bestanden|archivos|arquivos|ficheiros|file|filer|pliki|soubory|"
    r"tiedostot|elemei|dosyalar|assets)",
    re.IGNORECASE,
)
_PAGES = frozenset({"html", "htm", "xhtml", "md"})
# LibreOffice, Vim, Emacs (two kinds) and Kate name their locks after the document.
_LOCK = re.compile(r"\.~lock\.(.+)#|\.(.+)\.(?:sw[a-p]|kate-swp)|\.#(.+)|#(.+)#", re.DOTALL)
# Finished documents: in a project's own folder, anything else may be one of its inputs.
_STANDALONE = frozenset("pdf doc docx ppt pptx odt odp rtf epub eml".split())  # noqa: SIM905
_PROJECT_PAPERS = ("readme", "license", "licence", "copying", "changelog", "contributing")


class Layout:
    """A unit is the files, and perhaps a page's folder, that move together or not at all."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.setting = projects.setting_of(tree.root, tree.folders[""])
        self._closed: dict[str, str] = {}
        self._units: dict[str, tuple[str, ...]] = {}
        self._pinned: dict[str, str] = {}
        self._keep_names: set[str] = set()
        self._page_folders: set[str] = set()
        self._latex: set[str] = set()
        self._linked_folders: dict[str, str] = {}
        self._listed: set[str] = set()
        self._follow_links()

    @property
    def warnings(self) -> tuple[str, ...]:
        return (self.setting.warning,) if self.setting.warning else ()

    def why_closed(self, folder: str) -> str:
        """Why nothing may leave or enter a folder, which need not exist yet; "" if it is open."""
        if not folder:
            return f"part of this {self.setting.kind}" if self.setting.kind in projects.SEALED else ""
        for level in ancestors(folder) if folder not in self._closed else ():
            if level not in self._closed:
                self._closed[level] = self.why_closed(parent_of(level)) or self._why_closed_itself(level)
        return self._closed[folder]

    def unit(self, path: str) -> tuple[str, ...]:
        self._study(parent_of(path))
        return self._units.get(path) or (path,)

    def why_stays(self, path: str) -> str:
        """Why a file cannot move, or "" if it can."""
        if reason := self.why_closed(parent_of(path)):
            return reason
        unit = self.unit(path)
        if reason := self._why_pinned(path):
            return reason
        for other in unit:
            if other != path and (reason := self._why_pinned(other)):
                return f"belongs with {name_of(other)} ({reason})"
        return ""

    def keeps_name(self, path: str) -> bool:
        """Whether the members of a file's unit refer to each other, and so cannot be renamed."""
        return not self._keep_names.isdisjoint(self.unit(path))

    def _why_closed_itself(self, folder: str) -> str:
        parent = parent_of(folder)
        if folder not in self.tree.folders:
            exists = name_of(folder) in self.tree.folders.get(parent, ())
            usable = not exists and self.tree.would_enter(folder)
            return "" if usable else f"{folder} is a file, a link, or a folder that docorg leaves alone"
        if self.setting.kind:
            return f"part of this {self.setting.kind}"
        kind = (
            projects.LATEX
            if folder in self._latex
            else projects.project_kind(folder, self.tree.folders[folder])
        )
        if kind:
            return f"part of the {kind} {folder}"
        if _PAGE_FOLDER.fullmatch(name_of(folder)):
            self._study(parent)
        return f"part of the saved page {folder}" if folder in self._page_folders else ""

    def _why_pinned(self, path: str) -> str:
        if reason := self.tree.untouched.get(path) or self._pinned.get(path):
            return reason
        for level in ancestors(parent_of(path)) if self._linked_folders else ():
            if level in self._linked_folders:
                return self._linked_folders[level]
        if path in self._page_folders:
            return ""
        extension = extension_of(path)
        if self.setting.kind not in ("", projects.HOME) and (
            extension not in _STANDALONE or path.lower().startswith(_PROJECT_PAPERS)
        ):
            return f"this {self.setting.kind} may need it"
        return "source code or configuration" if extension in projects.SOURCE_CODE else ""

    def _study(self, folder: str) -> None:
        """Find one folder's units and open documents, the first time that they matter."""
        if folder in self._listed:
            return
        self._listed.add(folder)
        names = self.tree.folders.get(folder, [])
        for name, reason in _in_use(names):
            self._pinned.setdefault(joined(folder, name), reason)
        by_stem: dict[str, list[str]] = {}
        present = set(names)
        for name in names:
            path = joined(folder, name)
            if path in self.tree.files or self.tree.untouched.get(path, HIDDEN) not in (
                HIDDEN,
                IGNORED,
                LINK,
            ):
                stem = split_name(name)[0]
                # A sidecar such as `p.pdf.xmp` goes with `p.pdf`.
                by_stem.setdefault((split_name(stem)[0] if stem in present else stem).lower(), []).append(
                    path
                )
        for name in names if len(self.tree.folders) > 1 else ():
            if (path := joined(folder, name)) in self.tree.folders and (page := _PAGE_FOLDER.fullmatch(name)):
                members = by_stem.get(page[1].lower(), [])
                if any(extension_of(member) in _PAGES for member in members):
                    members.append(path)
                    self._page_folders.add(path)
                    self._keep_names.add(path)
        for members in by_stem.values():
            if len(members) > 1:
                self._units.update(dict.fromkeys(members, tuple(sorted(members))))

    def _member(self, path: str) -> str:
        """What moves when this path does: itself, or the saved page's folder that it lies in."""
        for level in ancestors(parent_of(path)):
            self._study(parent_of(level))
            if level in self._page_folders:
                return level
        return path

    def _follow_links(self) -> None:
        for link, target in sorted(symbolic_links(self.tree)):
            self._pinned.setdefault(self._member(target), f"the link {link} points to it")
            if target in self.tree.folders:
                self._linked_folders.setdefault(target, f"the link {link} points to its folder")
        for source, target, relative in sorted(written_links(self.tree)):
            here, there = self._member(source), self._member(target)
            if here == there:
                continue
            if relative and there in self.unit(here):
                self._keep_names.add(there)
            else:
                self._pinned.setdefault(there, f"{source} links to it")
                self._pinned.setdefault(here, f"it links to {target}")
                if extension_of(source) == "tex":
                    self._latex.add(parent_of(source))


def _in_use(names: list[str]) -> Iterator[tuple[str, str]]:
    office_locks = set()
    for name in names:
        if name.lower().endswith(PARTIAL_ENDINGS):
            yield name.rpartition(".")[0], "download in progress"
        elif name.startswith("~$"):
            office_locks.add(name[2:])
        elif name[0] in ".#" and (lock := _LOCK.fullmatch(name)):
            yield lock[lock.lastindex or 0], "open in an editor"
    # Word's `~$` takes the place of up to two letters of the name.
    for name in names if office_locks else ():
        if not office_locks.isdisjoint((name, name[1:], name[2:])):
            yield name, "open in an editor"
