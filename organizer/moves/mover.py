"""Renaming without ever replacing.

Nothing is copied: a move to another device fails, and the source stays whole.
"""

import ctypes
import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

RESERVATION = b"docorg reserved this name for a move.\n"

_AT_FDCWD, _RENAME_NOREPLACE, _RENAME_EXCL = -100, 1, 4
_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_NO_HARD_LINKS = _UNSUPPORTED | {errno.EPERM, errno.EMLINK}


def move(source: str, target: str) -> None:
    """Raises FileExistsError if the target is taken. After any OSError the source is as it was."""
    try:
        rename_exclusive(source, target)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
        if os.path.isdir(source):
            _reserve_then_rename(source, target, os.mkdir, os.rmdir)
            return
        try:
            os.link(source, target)
        except OSError as error:
            if error.errno not in _NO_HARD_LINKS:
                raise
            _reserve_then_rename(source, target, _create, os.unlink)
        else:
            _drop_old_name(source, target)


def rename_exclusive(source: str, target: str) -> None:
    """The system's own refusing rename, which no race can beat."""
    if sys.platform == "win32":
        os.rename(source, target)
    elif _system_rename()(os.fsencode(source), os.fsencode(target)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def remove_leftover(source: str, target: str) -> None:
    """Clear what a `move` that died half-way leaves at the target: a second name, or a reservation."""
    with suppress(OSError):
        old, new = os.lstat(source), os.lstat(target)
        if os.path.samestat(old, new):
            if new.st_nlink > 1:
                os.unlink(target)
        elif os.path.isdir(source):
            os.rmdir(target)
        elif new.st_size == len(RESERVATION) and Path(target).read_bytes() == RESERVATION:
            os.unlink(target)


def flush(folder: str) -> None:
    """Put a folder's new names on the disk before the journal calls them done."""
    with suppress(OSError):  # Windows and some network file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@cache
def _system_rename() -> Callable[[bytes, bytes], int]:
    libc = ctypes.CDLL(None, use_errno=True)
    if hasattr(libc, "renamex_np"):
        return lambda source, target: libc.renamex_np(source, target, _RENAME_EXCL)
    if hasattr(libc, "renameat2"):
        return lambda source, target: libc.renameat2(_AT_FDCWD, source, _AT_FDCWD, target, _RENAME_NOREPLACE)
    raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))


def _drop_old_name(source: str, target: str) -> None:
    try:
        # An editor that saved in this instant has put a new file at the source, which must live.
        if os.path.samefile(source, target):
            os.unlink(source)
    except FileNotFoundError:
        pass
    except OSError:
        remove_leftover(source, target)
        raise


def _create(path: str) -> None:
    # The words only let recovery know it for ours, so a full disk need not stop the move.
    with open(path, "xb", buffering=0) as file, suppress(OSError):
        file.write(RESERVATION)


def _reserve_then_rename(
    source: str, target: str, reserve: Callable[[str], None], release: Callable[[str], None]
) -> None:
    """For exFAT and its like: what the rename replaces is our own reservation."""
    reserve(target)
    try:
        os.rename(source, target)
    except OSError:
        with suppress(OSError):
            release(target)
        raise
