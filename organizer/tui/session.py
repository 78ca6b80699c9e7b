"""One open folder: its background lanes, and keeping its index level with the disk."""

import gc
import time
from collections.abc import Callable

from organizer.api import Organizer
from organizer.errors import Cancelled, DocorgError, IndexDamaged
from organizer.model import IndexReport
from organizer.tui import keys
from organizer.tui.lanes import Deliver, Lane, Result, Status
from organizer.workers.progress import Stage

# Watching takes no more than this share of a core, however large the folder.
IDLE_SHARE = 0.01
SHORTEST_RESCAN_SECONDS = 2.0


class Session:
    def __init__(self, organizer: Organizer, deliver: Deliver, tell: Callable[[str, bool], None]) -> None:
        self.organizer = organizer
        self.deliver = deliver
        self.report: IndexReport | None = None
        self.paused = False
        self.problem = ""
        # Called when more documents are searchable, and when a pass over the folder has found changes.
        self.on_documents: list[Callable[[], None]] = []
        self.on_settled: list[Callable[[], None]] = []
        self.on_closing: list[Callable[[], None]] = []
        self._tell = tell
        self.lanes = [Lane(organizer, deliver, self.fail) for _ in range(6)]
        self.indexing, self.working, self.listing, self.reading, self.filtering, self.recording = self.lanes
        self._wanted = self._quiet = False
        self._next_rescan = self._next_glance = 0.0

    @property
    def status(self) -> Status | None:
        indexing = self.indexing.status
        watching = self._quiet and indexing and indexing.stage == Stage.SCANNING
        return self.working.status or (None if watching else indexing) or self.listing.status

    def key(self, name: str) -> str:
        return keys.shown(name, self.organizer.settings.keys)[0]

    def tell(self, message: str) -> None:
        self._tell(message, False)

    def fail(self, error: DocorgError) -> None:
        if isinstance(error, IndexDamaged):
            self.indexing.submit(
                lambda organizer: organizer.store.forget(organizer.progress), lambda _: self.rescan()
            )
        elif not isinstance(error, Cancelled):
            self._tell(str(error), True)

    def rescan(self, quiet: bool = False) -> None:
        self.paused = False
        self._wanted = self.indexing.busy
        if not self._wanted:
            self._quiet = quiet
            self.indexing.submit(self._index, self._indexed, self._stopped)

    def stop(self) -> None:
        if self.working.status:
            self.working.cancel()
        elif self.listing.status:
            self.listing.cancel()
        elif self.status:
            self.indexing.cancel()

    def watch(self) -> None:
        """Names that come and go show in their folder's time; edits in place need the slower rescan."""
        now, tree = time.monotonic(), self.organizer.store.tree
        if self.paused or self.indexing.busy or self.working.busy:
            return
        if now > self._next_rescan:
            self.rescan(quiet=True)
        elif tree and now > self._next_glance:
            self.indexing.submit(lambda _: _timed(tree.looks_changed), self._glanced)

    def close(self) -> None:
        for listener in self.on_closing:
            listener()
        for lane in self.lanes:
            lane.cancel()
        for lane in self.lanes:
            lane.close()

    def _glanced(self, result: tuple[bool, float]) -> None:
        self._next_glance = time.monotonic() + result[1] / IDLE_SHARE
        if result[0] or self._wanted:
            self.rescan(quiet=True)

    def _index(self, organizer: Organizer) -> tuple[IndexReport, bool, float]:
        before = organizer.store.tree
        generation = before and organizer.store.view.generation
        report, seconds = _timed(lambda: organizer.index(lambda: self.deliver(self._announce)))
        # A lock file or a link changes what may move, though it changes no document.
        same = before is organizer.store.tree and generation == organizer.store.view.generation
        if not same:
            gc.freeze()  # a full collection among a large folder's records would stall the screen
        return report, not same, 0.0 if report.changed else seconds

    def _indexed(self, result: tuple[IndexReport, bool, float]) -> None:
        self.report, changed, seconds = result
        self._next_rescan = time.monotonic() + max(SHORTEST_RESCAN_SECONDS, seconds / IDLE_SHARE)
        if changed or self.problem:
            self.problem = ""
            self._settle()
        if self._wanted:
            self.rescan()

    def _stopped(self, error: DocorgError) -> None:
        self.paused = True
        if not isinstance(error, Cancelled):
            self.problem = str(error)
            self.fail(error)
        self._settle()

    def _announce(self) -> None:
        for listener in self.on_documents:
            listener()

    def _settle(self) -> None:
        self._announce()
        for listener in self.on_settled:
            listener()


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    started = time.thread_time()
    return work(), time.thread_time() - started
