"""Finding the files that a run moved, wherever they are now, and never taking another for one of them."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from organizer.model import extension_of, joined, name_of, parent_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves.evidence import Texts, has_same_content, is_same_folder, is_same_inode
from organizer.moves.journal import Entry
from organizer.moves.trail import Trail
from organizer.scan.walk import INT64, Tree

_BACKUP_EXTENSIONS = ("bak", "old", "orig", "wbk", "xlk")


class Locator:
    def __init__(self, tree: Tree, trail: Trail, texts: Texts) -> None:
        self._tree, self._trail, self._texts = tree, trail, texts
        self._prefix = os.path.join(tree.root, "")

    def locate(self, unit: list[Entry]) -> list[str | Obstacle]:
        """Each member's path. One that the tree leaves alone is given unseen, for the gate to refuse."""
        files = {entry.id: self._file(entry) for entry in unit if entry.move.stamp}
        found = [(entry, path) for entry in unit if isinstance(path := files.get(entry.id), str)]
        return [files.get(entry.id) or self._page_folder(entry, found) for entry in unit]

    def _file(self, entry: Entry) -> str | Obstacle:
        expected = self._trail.place(entry)
        stat = self._tree.files.get(expected)
        if stat and is_same_inode(entry, self._prefix + expected, stat):
            return expected
        found = [
            path
            for path in self._by_inode.get(entry.move.inode, ())
            if is_same_inode(entry, self._prefix + path, self._tree.files[path])
        ]
        # Next month's bill is much like this one, so likeness counts only if the file itself is not about.
        if all(_is_backup(path, expected) for path in found) and self._is_at(entry, expected):
            return expected
        for path in [entry.move.source] if entry.move.source in found else self._after_renaming(entry):
            if (path in found or all(_is_backup(each, path) for each in found)) and self._is_at(entry, path):
                return path
        if len(found) == 1:
            # A new name is the user's own work, which undo must not take away.
            same_name = name_of(found[0]) == name_of(expected)
            return found[0] if same_name else Obstacle(Cause.RENAMED, found[0], name_of(expected))
        return self._in_its_stead(expected)

    def _page_folder(self, entry: Entry, page: list[tuple[Entry, str]]) -> str | Obstacle:
        """It lies beside its page. Where that has kept its inode, so must the folder."""
        expected = self._trail.place(entry)
        stats = [(each, self._tree.files[path]) for each, path in page if path in self._tree.files]
        inodes_hold = entry.move.inode and any(each.move.inode == stat.inode for each, stat in stats)
        for path in [*(joined(parent_of(path), name_of(expected)) for _, path in page[:1]), expected]:
            if path in self._tree.folders and (not inodes_hold or is_same_folder(entry, self._prefix + path)):
                return path
        return self._in_its_stead(expected)

    def _is_at(self, entry: Entry, path: str) -> bool:
        stat, absolute = self._tree.files.get(path), self._prefix + path
        return stat is not None and (
            is_same_inode(entry, absolute, stat)
            or has_same_content(entry, absolute, stat, lambda: self._texts([path]).get(path, ""))
        )

    def _in_its_stead(self, expected: str) -> str | Obstacle:
        tree, untouched = self._tree, self._tree.untouched.get(expected)
        if expected in tree.files or expected in tree.folders or (untouched and untouched.code is Cause.LINK):
            return Obstacle(Cause.STRANGER)
        return expected if os.path.lexists(self._prefix + expected) else Obstacle(Cause.GONE)

    def _after_renaming(self, entry: Entry) -> Iterator[str]:
        """Where the file would be if its folder had been renamed, or its undo had been interrupted."""
        last = self._trail.last(entry)
        if (folder := self._folders_by_inode.get(last.evidence.folder_inode)) is not None:
            yield joined(folder, name_of(last.move.target))
        if entry.found_at:
            yield entry.found_at

    @cached_property
    def _by_inode(self) -> dict[int, list[str]]:
        paths: dict[int, list[str]] = {}
        for path, stat in self._tree.files.items():
            paths.setdefault(stat.inode, []).append(path)
        return paths

    @cached_property
    def _folders_by_inode(self) -> dict[int, str]:
        folders = {}
        for folder in self._tree.folders:
            with suppress(OSError):
                folders[os.lstat(self._prefix + folder).st_ino & INT64] = folder
        return folders


def _is_backup(path: str, original: str) -> bool:
    """Some editors keep the old file as `notes.txt~` or `notes.bak`, and save a new one in its place."""
    is_beside = parent_of(path) == parent_of(original) and path != original
    return is_beside and (path.startswith(original) or extension_of(path) in _BACKUP_EXTENSIONS)
