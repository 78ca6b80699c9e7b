"""Listing a tree without opening a document or following a link."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from organizer.errors import DocorgError, cause
from organizer.model import name_of
from organizer.scan.ignore import IGNORE_FILE, IgnoreRules
from organizer.workers.progress import Progress

# Size, modification time, change time, inode.
Stat = tuple[int, int, int, int]

HIDDEN = "hidden file"
IGNORED = f"listed in {IGNORE_FILE}"
LINK = "symbolic link"
PLACEHOLDER = "cloud placeholder, not downloaded"
PARTIAL_ENDINGS = (".crdownload", ".part", ".partial", ".download", ".opdownload", ".aria2", ".!qb", ".!ut")
MOST_FILES = 2_000_000

# Installed or generated code, which would drown the user's own documents in search results.
_GENERATED = frozenset({"node_modules", "__pycache__", "site-packages", "$RECYCLE.BIN"})
_INT64 = 2**63 - 1
_MACOS_DATALESS = 0x40000000
_WINDOWS_HIDDEN = 0x2
_WINDOWS_OFFLINE_OR_RECALL = 0x1000 | 0x40000 | 0x400000
_WINDOWS_JUNCTION = 0xA0000003


@dataclass
class Tree:
    root: Path
    rules: IgnoreRules = field(compare=False)
    files: dict[str, Stat] = field(default_factory=dict)
    # Every name in each folder that was entered, hidden ones too. The root is "".
    folders: dict[str, list[str]] = field(default_factory=dict)
    # Files that are never opened or moved, each with the reason.
    untouched: dict[str, str] = field(default_factory=dict)
    unlistable: dict[str, str] = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    folder_times: dict[str, int] = field(default_factory=dict)

    def would_enter(self, folder: str) -> bool:
        name = name_of(folder)
        return (
            name[0] != "." and name not in _GENERATED and not (self.rules and self.rules.match(f"{folder}/"))
        )

    def looks_changed(self) -> bool:
        """Whether any name has come or gone, at the cost of one call a folder. Blind to edits in place."""
        try:
            return any(os.stat(path).st_mtime_ns != time for path, time in self.folder_times.items())
        except OSError:
            return True


def walk(root: Path, progress: Progress, exclude: tuple[Path, ...] = ()) -> Tree:
    tree = Tree(root, IgnoreRules(root))
    excluded = {str(path) for path in exclude}
    waiting = [""]
    while waiting:
        progress.check()
        folder = waiting.pop()
        try:
            subfolders = _list(tree, folder)
        except OSError as error:
            if not folder:
                raise DocorgError(f"Cannot read {root}: {cause(error)}.") from error
            tree.unlistable[folder] = f"folder cannot be read: {cause(error)}"
        else:
            waiting += [path for path, absolute in subfolders if absolute not in excluded]
    return tree


def _list(tree: Tree, folder: str) -> list[tuple[str, str]]:
    absolute, prefix = (os.path.join(tree.root, folder), f"{folder}/") if folder else (str(tree.root), "")
    time = os.stat(absolute).st_mtime_ns
    tree.rules.enter(folder)
    ignored = tree.rules.match if tree.rules else None
    names, subfolders, files = [], [], tree.files
    with os.scandir(absolute) as entries:
        for entry in entries:
            name = entry.name
            names.append(name)
            path = prefix + name
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError as error:
                if not isinstance(error, FileNotFoundError):
                    tree.untouched[path] = tree.unlistable[path] = cause(error)
                continue
            reason = _flagged(status) if sys.platform != "linux" else ""
            if reason == LINK or entry.is_symlink():
                tree.links.append(path)
                tree.untouched[path] = LINK
            elif entry.is_dir(follow_symlinks=False):
                if not reason and tree.would_enter(path):
                    subfolders.append((path, os.path.normpath(entry.path)))
            elif reason := reason or _unopenable(entry) or (IGNORED if ignored and ignored(path) else ""):
                tree.untouched[path] = reason
            elif len(files) < MOST_FILES:
                modified = status.st_mtime_ns if abs(status.st_mtime_ns) < _INT64 else _INT64
                files[path] = (status.st_size, modified, status.st_ctime_ns, status.st_ino & _INT64)
            else:
                raise DocorgError(
                    f"{tree.root} holds more than {MOST_FILES:,} files. Open one of its subfolders."
                )
    tree.folders[folder] = names
    tree.folder_times[absolute] = time
    return subfolders


def _unopenable(entry: os.DirEntry[str]) -> str:
    name = entry.name
    if name[0] == ".":
        return PLACEHOLDER if name.endswith(".icloud") else HIDDEN
    if name.lower().endswith(PARTIAL_ENDINGS):
        return "download in progress"
    if name.startswith("~$") or (name[0] == "#" and name[-1] == "#"):
        return "editor's lock file"
    return "" if entry.is_file(follow_symlinks=False) else "pipe, socket or device"


def _flagged(status: os.stat_result) -> str:
    """What macOS and Windows say of a file in its attributes."""
    attributes = getattr(status, "st_file_attributes", 0)
    if getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION:
        return LINK
    if attributes & _WINDOWS_OFFLINE_OR_RECALL or getattr(status, "st_flags", 0) & _MACOS_DATALESS:
        return PLACEHOLDER
    return HIDDEN if attributes & _WINDOWS_HIDDEN else ""
