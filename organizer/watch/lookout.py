"""When the folder is worth scanning again. It is polled, because file-system events get lost."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from organizer.scan.walk import Tree

# Glancing and scanning each take no more than this share of a core, however large the folder.
IDLE_SHARE = 0.004
SHORTEST_SCAN_INTERVAL = 2.0


class Lookout:
    """Names that come and go show in their folder's time. Edits in place wait for the rarer full scan."""

    def __init__(self) -> None:
        self._next_scan = self._next_glance = 0.0

    def wants_scan(self, tree: Tree | None) -> bool:
        if tree is None or time.monotonic() > self._next_scan:
            return True
        if time.monotonic() < self._next_glance:
            return False
        started = time.thread_time()
        changed = tree.looks_changed()
        self._next_glance = time.monotonic() + (time.thread_time() - started) / IDLE_SHARE
        return changed

    @contextmanager
    def scanning(self) -> Iterator[None]:
        started = time.thread_time()
        yield
        rest = (time.thread_time() - started) / IDLE_SHARE
        self._next_scan = time.monotonic() + max(SHORTEST_SCAN_INTERVAL, rest)

    def scan_soon(self) -> None:
        """After work whose time says nothing about a scan's."""
        self._next_scan = time.monotonic() + SHORTEST_SCAN_INTERVAL
