"""How long work reports on itself, and how it is stopped."""

import threading
from collections.abc import Callable

from organizer.errors import Cancelled

Listener = Callable[[str, int, int], None]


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

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.check()
        if self._listener:
            self._listener(stage, done, total)
