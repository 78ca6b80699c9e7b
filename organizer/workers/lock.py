"""Locks between processes. The system releases them when their holder dies, so none goes stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from organizer.workers.progress import Progress


@contextmanager
def exclusively(path: Path, progress: Progress) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(path, mode=0o600)
    while True:
        try:
            lock.acquire(timeout=0.2)
            break
        except Timeout:
            progress.report("Waiting for another docorg")
    try:
        yield
    finally:
        lock.release()
