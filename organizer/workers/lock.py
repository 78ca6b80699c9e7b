"""Locks between processes. The system releases them when their holder dies, so none goes stale."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from organizer.errors import Busy
from organizer.workers.progress import Progress, Stage

_POLL_SECONDS = 0.05


def let_others_in() -> None:
    """Between two turns with a lock, pause for long enough that whoever is waiting takes it."""
    time.sleep(3 * _POLL_SECONDS)


@contextmanager
def exclusively(
    path: Path, progress: Progress, patience: float = math.inf, knock: Path | None = None
) -> Iterator[None]:
    """While it waits, the file `knock` exists, for a holder that is willing to give way."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, mode=0o600)
    deadline = time.monotonic() + patience
    while True:
        try:
            lock.acquire(timeout=0.2, poll_interval=_POLL_SECONDS)
            break
        except Timeout:
            if time.monotonic() > deadline:
                raise Busy(
                    "Another docorg is still indexing this folder, so some hits may be missing."
                ) from None
            if knock:
                with suppress(OSError):  # the holder may be deleting its folder
                    knock.touch(mode=0o600)
            progress.report(Stage.WAITING)
    try:
        yield
    finally:
        lock.release()
