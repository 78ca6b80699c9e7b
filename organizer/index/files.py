"""Opening a listed file, which may have become anything since."""

import hashlib
import os
import stat
from io import FileIO

DIGEST_BYTES = 16
# It may be a link or a pipe by now, or under another program's lease.
_CAUTION = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


def open_regular(path: str) -> FileIO:
    file = open(path, "rb", buffering=0, opener=lambda name, flags: os.open(name, flags | _CAUTION))  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError("not a regular file")
    return file


def can_be_opened(path: str) -> bool:
    try:
        open_regular(path).close()
    except OSError:
        return False
    return True


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:DIGEST_BYTES]
