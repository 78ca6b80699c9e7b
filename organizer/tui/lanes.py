"""Background work, so that the screen never waits for the disk or the numerics."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from organizer.api import Organizer
from organizer.errors import Cancelled, DocorgError, cause
from organizer.workers.progress import Progress, Stage

Result = TypeVar("Result")
# Runs a function on the screen's thread, later.
Deliver = Callable[[Callable[[], Any]], Any]


class Status(NamedTuple):
    stage: Stage
    done: int = 0
    total: int = 0
    since: float = 0.0

    @property
    def seconds_left(self) -> float | None:
        spent = time.monotonic() - self.since
        return spent * (self.total - self.done) / self.done if self.done and spent > 1 else None


class Lane:
    """One job at a time, in order, on a thread of its own."""

    def __init__(self, organizer: Organizer, deliver: Deliver, report: Callable[[DocorgError], None]) -> None:
        self.status: Status | None = None
        self._organizer = organizer
        self._deliver, self._report = deliver, report
        self._thread = ThreadPoolExecutor(1)
        self._jobs: dict[Progress, bool] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def submit(
        self,
        work: Callable[[Organizer], Result],
        done: Callable[[Result], Any],
        failed: Callable[[DocorgError], Any] | None = None,
        *,
        stage: Stage | None = None,
        cancellable: bool = True,
    ) -> Progress:
        """Returns the job's progress, by which it alone can be cancelled."""
        progress = Progress(self._listen)
        self._jobs[progress] = cancellable
        self._thread.submit(self._run, progress, stage, work, done, failed or self._report)
        return progress

    def replace(
        self, work: Callable[[Organizer], Result], done: Callable[[Result], Any], stage: Stage | None = None
    ) -> None:
        """For questions to which only the latest answer matters."""
        self.cancel()
        self.submit(work, done, stage=stage)

    def cancel(self) -> None:
        for progress, cancellable in self._jobs.items():
            if cancellable:
                progress.cancel()

    def close(self) -> None:
        self.cancel()
        self._thread.shutdown()

    def _listen(self, stage: Stage, done: int, total: int) -> None:
        since = self.status.since if self.status and self.status.stage == stage else time.monotonic()
        self.status = Status(stage, done, total, since)

    def _run(
        self,
        progress: Progress,
        stage: Stage | None,
        work: Callable[[Organizer], Result],
        done: Callable[[Result], Any],
        failed: Callable[[DocorgError], Any],
    ) -> None:
        outcome: Any
        try:
            progress.report(stage) if stage else progress.check()
            with self._organizer.reporting_to(progress):
                outcome = work(self._organizer)
        except OSError as error:
            outcome = DocorgError(f"{error.filename or 'Failed'}: {cause(error)}.")
        except Exception as error:
            outcome = error
        self.status = None

        def conclude() -> None:
            del self._jobs[progress]
            if isinstance(outcome, DocorgError):
                failed(outcome)
            elif isinstance(outcome, Exception):
                raise outcome
            elif progress.cancelled:
                failed(Cancelled())
            else:
                done(outcome)

        self._deliver(conclude)
