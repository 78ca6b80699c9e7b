"""Telling a folder or a file from another one at its path, by what the file system knows of it."""

import os
import struct
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME = -100, 0x100, 0x800
# Of `struct statx`, which is the same on every processor: the mask of known fields, and the birth time.
_STATX = struct.Struct("=I76xqI164x")
# FAT and exFAT keep times to this tick, and number their files anew at every mount.
_FAT_TICK_NS = 10**7


class Identity(NamedTuple):
    """Inodes are reused at once, so it takes the birth time to be sure. That is 0 where none is kept."""

    path: str
    device: int
    inode: int
    birth_ns: int

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "Identity":
        return cls(str(record["path"]), int(record["device"]), int(record["inode"]), int(record["birth_ns"]))

    def has_become(self, present: "Identity") -> bool:
        """Whether the folder that this once described is the present one, under whatever path."""
        same_path = self.path == present.path
        if self.birth_ns and present.birth_ns:
            renumbered = same_path and self.birth_ns % _FAT_TICK_NS == 0
            if self.birth_ns != present.birth_ns or not (renumbered or self.inode == present.inode):
                return False
        elif not same_path and (self.device, self.inode) != (present.device, present.inode):
            return False
        if same_path:
            return True
        # A snapshot or a cloned drive has the numbers of its original, which is still in its place.
        there = identify(self.path)
        if there is None or (there.device, there.inode) == (present.device, present.inode):
            return True
        return (there.inode, there.birth_ns) != (self.inode, self.birth_ns)


def identify(folder: str | Path) -> Identity | None:
    try:
        status = os.lstat(folder)
    except (OSError, ValueError):
        return None
    return Identity(str(folder), status.st_dev, status.st_ino, birth_ns(str(folder), status))


def birth_ns(path: str, status: os.stat_result) -> int:
    if sys.platform == "linux":
        return _statx_birth()(path)
    elif sys.platform == "win32":  # noqa: RET505
        return getattr(status, "st_birthtime_ns", status.st_ctime_ns)
    else:
        return max(0, int(getattr(status, "st_birthtime", 0) * 1e9))


@cache
def _statx_birth() -> Callable[[str], int]:
    import ctypes

    statx = getattr(ctypes.CDLL(None), "statx", None)

    def birth(path: str) -> int:
        found = ctypes.create_string_buffer(_STATX.size)
        if statx is None or statx(_AT_FDCWD, os.fsencode(path), _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, found):
            return 0
        known, seconds, nanoseconds = _STATX.unpack(found.raw)
        return int(seconds * 10**9 + nanoseconds) if known & _STATX_BTIME else 0

    return birth
