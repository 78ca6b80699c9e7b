"""One open folder on the screen's side: its background lanes, and who is told when the folder changes."""

import gc
import time
from collections.abc import Callable

from organizer.api import Organizer
from organizer.browse.destinations import Destinations
from organizer.errors import Cancelled, DocorgError, IndexDamaged
from organizer.model import IndexReport
from organizer.tui import keys
from organizer.tui.lanes import Deliver, Lane, Status
from organizer.watch.indexing import Step
from organizer.workers.progress import Stage

# An edit that is queued behind slow work must not make the keys seem dead.
LONGEST_HOLD_SECONDS = 1.0


class Session:
    def __init__(self, organizer: Organizer, deliver: Deliver, tell: Callable[[str, bool], None]) -> None:
        self.organizer, self.browser = organizer, organizer.browser()
        self.deliver = deliver
        self.report: IndexReport | None = None
        self.destinations: Destinations | None = None
        self.paused = False
        self.problem = ""
        # Called when more documents can be shown, and when something that a plan rests on has changed.
        self.on_documents: list[Callable[[], None]] = []
        self.on_settled: list[Callable[[], None]] = []
        self.on_closing: list[Callable[[], object]] = []
        self._tell = tell
        self.lanes = [Lane(organizer, deliver, self.fail) for _ in range(8)]
        self.indexing, self.working, self.listing, self.reading = self.lanes[:4]
        self.filtering, self.recording, self.embedding, self.opening = self.lanes[4:]
        self._watcher = organizer.watcher()
        self._wanted = self._quiet = False
        self._holding: set[object] = set()
        self._hold_until = 0.0

    @property
    def status(self) -> Status | None:
        indexing = self.indexing.status
        watching = self._quiet and indexing and indexing.stage is Stage.SCANNING
        background = self.embedding.status or (None if watching else indexing)
        return self.working.status or self.listing.status or background

    @property
    def has_read_openings(self) -> bool:
        return self._watcher.has_read_openings

    @property
    def holds_keys(self) -> bool:
        return bool(self._holding) and time.monotonic() < self._hold_until

    def hold_keys(self) -> Callable[[], None]:
        """Make later keys wait for an edit that they must see, until the function returned is called."""
        token = object()
        self._holding.add(token)
        self._hold_until = time.monotonic() + LONGEST_HOLD_SECONDS
        return lambda: self._holding.discard(token)

    def key(self, name: str) -> str:
        return keys.shown(name, self.organizer.settings.keys)[0]

    def tell(self, message: str) -> None:
        self._tell(message, False)

    def fail(self, error: DocorgError) -> None:
        if isinstance(error, IndexDamaged):
            self.indexing.submit(lambda _: self._watcher.start_again(), lambda _: self.rescan())
        elif not isinstance(error, Cancelled):
            self._tell(str(error), True)

    def rescan(self, quiet: bool = False) -> None:
        self.paused = False
        self._wanted = self.indexing.busy
        if not self._wanted:
            self._quiet = quiet
            self.indexing.submit(self._index, self._indexed, self._stopped)

    def stop(self) -> None:
        lanes = (self.working, self.listing, self.embedding, self.indexing)
        if self.status and (busy := next((lane for lane in lanes if lane.status), None)):
            busy.cancel()

    def watch(self) -> None:
        def glanced(is_due: bool) -> None:
            if is_due or self._wanted:
                self.rescan(quiet=True)

        if not (self.paused or self.indexing.busy or self.working.busy):
            self.indexing.submit(lambda _: self._watcher.is_due(), glanced)

    def close(self) -> None:
        for listener in self.on_closing:
            listener()
        for lane in self.lanes:
            lane.cancel()
        for lane in self.lanes:
            lane.close()

    def _index(self, _: Organizer) -> tuple[Step, Destinations | None]:
        step = self._watcher.step(lambda: self.deliver(self._announce))
        if step.changed:
            gc.freeze()  # a full collection among a large folder's records would stall the screen
        return step, self.browser.destinations() if step.alters_plans else self.destinations

    def _indexed(self, result: tuple[Step, Destinations | None]) -> None:
        step, self.destinations = result
        self.report = step.report
        if step.changed or self.problem:
            self._announce()
        if step.alters_plans or self.problem:
            self._settle()
        self.problem = ""
        if self._wanted or self._watcher.has_more_to_read:
            self.rescan(quiet=True)

    def _stopped(self, error: DocorgError) -> None:
        self.paused = True
        if not isinstance(error, Cancelled):
            self.problem = str(error)
            self.fail(error)
        self._announce()
        self._settle()

    def _announce(self) -> None:
        for listener in self.on_documents:
            listener()

    def _settle(self) -> None:
        for listener in self.on_settled:
            listener()
