"""Renaming without ever replacing.

Nothing is copied: a move to another device fails, and the source stays whole.
"""

import ctypes
import errno
import filecmp
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from organizer.text.filenames import name_key

RESERVATION = b"docorg reserved this name for a move.\n"

_AT_FDCWD, _RENAME_NOREPLACE, _RENAME_EXCL = -100, 1, 4
_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_NO_HARD_LINKS = _UNSUPPORTED | {errno.EPERM, errno.EMLINK}


def move(source: str, target: str) -> None:
    """Raises FileExistsError if the target is taken. After any OSError the source is as it was."""
    if not is_respelling(source, target):
        _move(source, target)
        return
    # Such a file system calls the new name taken, or reports a success and changes nothing.
    _move(source, halfway := _halfway(source))
    try:
        _move(halfway, target)
    except OSError:
        _move(halfway, source)
        raise


def is_respelling(source: str, target: str) -> bool:
    """Whether two paths that differ in letter case or Unicode form are one name to the file system."""
    return (
        name_key(source) == name_key(target)
        and os.path.lexists(source)
        and os.path.lexists(target)
        and not (is_spelt_so(source) and is_spelt_so(target))
    )


def is_spelt_so(path: str) -> bool:
    folder, name = os.path.split(path)
    return name in os.listdir(folder)


def _halfway(source: str) -> str:
    folder, name = os.path.split(source)
    return os.path.join(folder, f"docorg is renaming {crc32(os.fsencode(name)):08x}")


def _move(source: str, target: str) -> None:
    try:
        rename_exclusive(source, target)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise
        before = os.lstat(source)
        if stat.S_ISDIR(before.st_mode):
            _reserve_then_rename(source, target, os.mkdir, os.rmdir)
            return
        try:
            os.link(source, target)
        except OSError as error:
            if error.errno not in _NO_HARD_LINKS:
                raise
            _reserve_then_rename(source, target, _create, os.unlink)
        else:
            _drop_old_name(source, target, before)


def rename_exclusive(source: str, target: str) -> None:
    """The system's own refusing rename, which no race can beat."""
    if sys.platform == "win32":
        os.rename(source, target)
    elif _system_rename()(os.fsencode(source), os.fsencode(target)):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def roll_back(source: str, target: str) -> None:
    """Take back what a `move` that died half-way has left: a second name, a reservation, a passing name."""
    if is_halfway(source, target):
        halfway = _halfway(source)
        _remove_leftover(source, halfway)
        _remove_leftover(halfway, target)
        with suppress(OSError):
            _move(halfway, source)
    else:
        _remove_leftover(source, target)


def is_halfway(source: str, target: str) -> bool:
    return name_key(source) == name_key(target) and os.path.lexists(_halfway(source))


def is_leftover(source: str, target: str) -> bool:
    """Whether the target is only a second name of the source, or a reservation for it."""
    try:
        old, new = os.lstat(source), os.lstat(target)
        if stat.S_IFMT(old.st_mode) != stat.S_IFMT(new.st_mode) or is_respelling(source, target):
            return False
        if stat.S_ISDIR(new.st_mode):
            return not os.listdir(target)
        if os.path.samestat(old, new):
            return new.st_nlink > 1
        if not stat.S_ISREG(new.st_mode):
            return False
        if new.st_size == len(RESERVATION) and Path(target).read_bytes() == RESERVATION:
            return True
        # On sshfs a second name reports another inode, so every byte must agree.
        return _size_and_time(old) == _size_and_time(new) and filecmp.cmp(source, target, shallow=False)
    except OSError:
        return False


def _remove_leftover(source: str, target: str) -> None:
    if is_leftover(source, target):
        with suppress(OSError):
            os.rmdir(target) if os.path.isdir(target) else os.unlink(target)


def _size_and_time(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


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


def _drop_old_name(source: str, target: str, before: os.stat_result) -> None:
    try:
        # An editor that saved in this instant has put a newer file at the source, which must live.
        if _size_and_time(os.lstat(source)) != _size_and_time(before):
            raise OSError(errno.EBUSY, "it was saved while it was being moved")
        os.unlink(source)
    except FileNotFoundError:
        pass
    except OSError:
        with suppress(OSError):
            if os.path.lexists(source):
                os.unlink(target)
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
