"""How long work reports on itself, and how it is stopped."""

import threading
from collections.abc import Callable
from enum import StrEnum

from organizer.errors import Cancelled


class Stage(StrEnum):
    """Code compares the members. Each prints as its label, which users' listeners rely on."""

    SCANNING = "Scanning"
    INDEXING = "Indexing"
    READING_REST = "Reading later pages"
    READING_SCANS = "Reading scans"
    REBUILDING = "Rebuilding the search index"
    WAITING = "Waiting for another docorg"
    DOWNLOADING = "Downloading the embedding model (24 MB)"
    EMBEDDING = "Embedding"
    GROUPING = "Grouping"
    NAMING = "Naming folders"
    SPLITTING = "Splitting"
    COMPARING = "Comparing"
    CHECKING = "Checking"
    MOVING = "Moving"
    MOVING_BACK = "Moving back"


Listener = Callable[[Stage, int, int], None]


class Progress:
    """Passes `(stage, done, total)` to a listener. A total of 0 means unknown."""

    def __init__(self, listener: Listener | None = None) -> None:
        self._listener = listener
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Make the work raise `Cancelled` at its next safe point. Any thread may call this."""
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, stage: Stage, done: int = 0, total: int = 0) -> None:
        self.check()
        if self._listener:
            self._listener(stage, done, total)
