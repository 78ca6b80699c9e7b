"""Letting threads that share one folder each report, and be cancelled, on their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import local

from organizer.workers.progress import Progress, Stage


class ThreadProgress(Progress):
    """Stands for the calling thread's progress, so that objects which outlive a job may keep it."""

    def __init__(self, default: Progress) -> None:
        self.default = default
        self._own = local()

    @contextmanager
    def reporting_to(self, progress: Progress) -> Iterator[None]:
        self._own.progress = progress
        try:
            yield
        finally:
            del self._own.progress

    def cancel(self) -> None:
        self._current().cancel()

    @property
    def cancelled(self) -> bool:
        return self._current().cancelled

    def report(self, stage: Stage, done: int = 0, total: int = 0) -> None:
        self._current().report(stage, done, total)

    def _current(self) -> Progress:
        return getattr(self._own, "progress", self.default)
