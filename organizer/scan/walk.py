"""Listing a tree without opening a document or following a link."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from organizer.errors import DocorgError, cause
from organizer.model import Skipped, name_of, stamp_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.scan.ignore import IgnoreRules
from organizer.state import directory
from organizer.workers.progress import Progress

PARTIAL_ENDINGS = (".crdownload", ".part", ".partial", ".download", ".opdownload", ".aria2", ".!qb", ".!ut")
MOST_FILES = 2_000_000
# SQLite's largest integer.
INT64 = 2**63 - 1
PLACEHOLDER = Obstacle(Cause.PLACEHOLDER)

# Installed or generated code, which would drown the user's own documents in search results.
_GENERATED = frozenset({"node_modules", "__pycache__", "site-packages", "$RECYCLE.BIN"})
_MACOS_HIDDEN, _MACOS_DATALESS = 0x8000, 0x40000000
_WINDOWS_HIDDEN = 0x2
_WINDOWS_OFFLINE_OR_RECALL = 0x1000 | 0x40000 | 0x400000
_WINDOWS_JUNCTION = 0xA0000003


class Stat(NamedTuple):
    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int

    @property
    def stamp(self) -> str:
        return stamp_of(self.size, self.mtime_ns)


@dataclass
class Tree:
    root: Path
    rules: IgnoreRules = field(compare=False)
    files: dict[str, Stat] = field(default_factory=dict)
    # Every name in each folder that was entered, hidden ones too. The root is "".
    folders: dict[str, list[str]] = field(default_factory=dict)
    # Files that are never opened or moved.
    untouched: dict[str, Obstacle] = field(default_factory=dict)
    unlistable: dict[str, Obstacle] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    folder_times: dict[str, int] = field(default_factory=dict)

    def would_enter(self, folder: str) -> bool:
        name = name_of(folder)
        return (
            name[0] != "." and name not in _GENERATED and not (self.rules and self.rules.match(f"{folder}/"))
        )

    def unread(self) -> list[Skipped]:
        """What may hold documents and could not be looked into."""
        placeholders = {path: why for path, why in self.untouched.items() if why.code is Cause.PLACEHOLDER}
        return [Skipped(path, str(why)) for path, why in (self.unlistable | placeholders).items()]

    def looks_changed(self) -> bool:
        """Whether any name has come or gone, at the cost of one call a folder. Blind to edits in place."""
        try:
            return any(os.stat(path).st_mtime_ns != time for path, time in self.folder_times.items())
        except OSError:
            return True


def walk(root: Path, progress: Progress) -> Tree:
    tree = Tree(root, IgnoreRules(root))
    own = {str(directory("cache")), str(directory("data")), str(directory("config"))}
    waiting = [""]
    while waiting:
        progress.check()
        folder = waiting.pop()
        try:
            subfolders = _list(tree, folder)
        except OSError as error:
            if not folder:
                raise DocorgError(f"Cannot read {root}: {cause(error)}.") from error
            tree.unlistable[folder] = Obstacle(Cause.UNLISTABLE, detail=cause(error))
        else:
            waiting += [path for path, absolute in subfolders if absolute not in own]
    return tree


def _list(tree: Tree, folder: str) -> list[tuple[str, str]]:
    absolute, prefix = (os.path.join(tree.root, folder), f"{folder}/") if folder else (str(tree.root), "")
    time = os.stat(absolute).st_mtime_ns
    tree.rules.enter(folder)
    ignored = tree.rules.match if tree.rules else None
    names, subfolders, files = [], [], tree.files
    has_flags, windows, record = sys.platform != "linux", sys.platform == "win32", tuple.__new__
    with os.scandir(absolute) as entries:
        for entry in entries:
            name = entry.name
            names.append(name)
            path = prefix + name
            try:
                status = entry.stat(follow_symlinks=False)
                inode = entry.inode() if windows else status.st_ino  # which is 0 in a listing there
            except OSError as error:
                if not isinstance(error, FileNotFoundError):
                    tree.untouched[path] = tree.unlistable[path] = Obstacle(Cause.SYSTEM, detail=cause(error))
                continue
            code = _flagged(status) if has_flags else None
            if code is None and entry.is_file(follow_symlinks=False):
                code = known_by_name(name) or (Cause.IGNORED if ignored and ignored(path) else None)
            elif code is Cause.LINK or entry.is_symlink():
                tree.links.append(path)
                code = Cause.LINK
            elif entry.is_dir(follow_symlinks=False):
                if code is None and tree.would_enter(path):
                    subfolders.append((path, os.path.normpath(entry.path)))
                elif code is Cause.PLACEHOLDER and tree.would_enter(path):  # listing it would download it
                    tree.unlistable[path] = PLACEHOLDER
                continue
            else:
                code = code or Cause.SPECIAL_FILE
            if code:
                tree.untouched[path] = Obstacle(code)
            elif len(files) < MOST_FILES:
                modified = status.st_mtime_ns if abs(status.st_mtime_ns) < INT64 else INT64
                # Half the cost of calling Stat, in the one loop that every command runs for every file.
                files[path] = record(Stat, (status.st_size, modified, status.st_ctime_ns, inode & INT64))
            else:
                raise DocorgError(
                    f"{tree.root} holds more than {MOST_FILES:,} files. Open one of its subfolders."
                )
    tree.folders[folder] = names
    tree.folder_times[absolute] = time
    return subfolders


def known_by_name(name: str) -> Cause | None:
    if name[0] == ".":
        return Cause.PLACEHOLDER if name.endswith(".icloud") else Cause.HIDDEN
    if name.lower().endswith(PARTIAL_ENDINGS):
        return Cause.DOWNLOADING
    return Cause.LOCK_FILE if name.startswith("~$") or (name[0] == "#" and name[-1] == "#") else None


def _flagged(status: os.stat_result) -> Cause | None:
    """What macOS and Windows say of a file in its attributes."""
    attributes, flags = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    if getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return Cause.LINK
    if attributes & _WINDOWS_HIDDEN or flags & _MACOS_HIDDEN:
        return Cause.HIDDEN
    return Cause.PLACEHOLDER if attributes & _WINDOWS_OFFLINE_OR_RECALL or flags & _MACOS_DATALESS else None
