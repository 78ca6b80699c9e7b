"""Reading the start of a file, which an apply does for thousands."""

import os

# Never through a link, and never waiting on a pipe that has taken the file's place.
_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_BINARY", "O_NOFOLLOW", "O_NONBLOCK"))


def head_of(path: str, size: int) -> bytes:
    descriptor = os.open(path, _FLAGS)
    try:
        return os.read(descriptor, size)
    finally:
        os.close(descriptor)
