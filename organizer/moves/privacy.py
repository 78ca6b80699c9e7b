"""Keeping a file as private as the folders around it made it.

A barrier is a folder, or the file itself, that shuts out others. It is known by the group that it still
lets through, or as OWNER. The opened folder and those above it shield every file alike, and do not count.
"""

import os
import stat
import sys
from collections.abc import Mapping
from pathlib import Path

from organizer.model import ancestors, parent_of

OWNER = -1
Barriers = frozenset[int]


class Privacy:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._barriers: dict[str, Barriers] = {"": frozenset()}

    def lost(self, source: str, folder: str) -> Barriers:
        """The barriers around a file that it would not have in that folder, as far as the folder exists."""
        around = self._around(parent_of(source))
        lost = around and _beyond(around, self._around(folder))
        return lost and _beyond(lost, self._barrier(source))

    def was_as_open(self, folder: str, modes: Mapping[str, int]) -> bool:
        """Whether a folder lets in no one whom it shut out when it had these modes."""
        for level in ancestors(folder):
            status = self._status(level)
            if status and status.st_mode & (stat.S_IXGRP | stat.S_IXOTH) & ~modes.get(level, 0o777):
                return False
        return True

    def mode_for(self, folder: str, lost: Barriers) -> int:
        """The permissions with which a new folder makes up for these barriers."""
        above = next(filter(None, map(self._status, reversed(["", *ancestors(folder)]))))
        if sys.platform == "linux" and not above.st_mode & stat.S_ISGID:
            return 0o770 if lost == {os.getegid()} else 0o700
        return 0o770 if lost == {above.st_gid} else 0o700

    def _around(self, folder: str) -> Barriers:
        for level in ancestors(folder) if folder not in self._barriers else ():
            if level not in self._barriers:
                self._barriers[level] = self._barriers[parent_of(level)] | self._barrier(level)
        return self._barriers[folder]

    def _barrier(self, path: str) -> Barriers:
        status = self._status(path)
        if status is None:
            return frozenset()
        others, group = (
            (stat.S_IXOTH, stat.S_IXGRP) if stat.S_ISDIR(status.st_mode) else (stat.S_IROTH, stat.S_IRGRP)
        )
        return frozenset(
            () if status.st_mode & others else [status.st_gid if status.st_mode & group else OWNER]
        )

    def _status(self, path: str) -> os.stat_result | None:
        try:
            return os.lstat(self._root / path)
        except OSError:
            return None


def _beyond(barriers: Barriers, others: Barriers) -> Barriers:
    return frozenset() if OWNER in others else barriers - others
