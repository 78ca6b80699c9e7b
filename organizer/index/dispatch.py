"""Sharing files out among the workers, so that one bad file costs only itself."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from organizer.errors import DocorgError, Reason
from organizer.extract import limits
from organizer.index.jobs import Answer, Failure, Job
from organizer.workers.progress import Progress
from organizer.workers.sandbox import Crashed, Sandbox, TimeLimit, is_overworked

# Enough work to hide the cost of a task, and little enough to finish far inside its time limit.
BATCH_BYTES = 600_000
# What opening a file costs, as the bytes that could be read in that time.
FILE_OVERHEAD = 1500
TASKS_AHEAD_PER_WORKER = 4
# Processor seconds that ordinary files never need. A batch that takes longer holds a slow file.
BRIEF_SECONDS = 3
# A search allows a large file that much again for every so many bytes.
BYTES_PER_BRIEF_TIME = 20_000_000
# Time on the clock that a task may lose besides, to a busy machine or a slow disk.
STALL_SECONDS = 12


def read_batch(root: str, jobs: list[Job]) -> list[Answer]:
    """Runs in a worker. The process that feeds them is spared the parsers."""
    from organizer.index import ingest

    return ingest.read_batch(root, jobs)


def weight(job: Job) -> int:
    return BATCH_BYTES if job.step.is_ocr else job.document.size + FILE_OVERHEAD


def batches(jobs: list[Job]) -> deque[list[Job]]:
    """Largest first, so that no worker is left alone with a long book at the end. OCR keeps its order."""
    found: deque[list[Job]] = deque()
    weights = list(map(weight, jobs))
    room = 0
    for at in sorted(range(len(jobs)), key=weights.__getitem__, reverse=True):
        if weights[at] > room:
            found.append([])
            room = BATCH_BYTES
        found[-1].append(jobs[at])
        room -= weights[at]
    return found


class Dispatcher:
    """When `hurried`, a file that is slow is put off for a refresh that has time."""

    def __init__(self, root: str, sandbox: Sandbox, progress: Progress, hurried: bool) -> None:
        self._root, self._sandbox, self._progress, self._hurried = root, sandbox, progress, hurried

    def answers(
        self, waiting: deque[list[Job]], is_time_to_stop: Callable[[], bool] | None = None
    ) -> Iterator[list[tuple[Job, Answer]]]:
        """As they come, with an empty list now and then. Stopping lets the running batches finish."""
        running: dict[Future[list[Answer]], list[Job]] = {}
        struck: set[tuple[str, int]] = set()
        ahead = self._sandbox.size * (TASKS_AHEAD_PER_WORKER if is_time_to_stop is None else 1)
        while True:
            self._progress.check()
            while waiting and len(running) < ahead and not (is_time_to_stop and is_time_to_stop()):
                running.update(self._start(waiting.popleft()))
            if not running:
                return
            answers: list[tuple[Job, Answer]] = []
            for future in self._sandbox.finished(list(running)):
                batch = running.pop(future)
                try:
                    answers += zip(batch, future.result(), strict=True)
                except (TimeoutError, Crashed, MemoryError) as error:
                    if len(batch) == 1 and (failure := self._blame(batch[0], error, struck)):
                        answers.append((batch[0], failure))
                    else:
                        waiting.extendleft([job] for job in batch)
                except Exception as error:
                    raise DocorgError(
                        f"The workers failed: {error!r}. What was read so far is kept."
                    ) from error
            yield answers

    def _start(self, batch: list[Job]) -> Iterator[tuple[Future[list[Answer]], list[Job]]]:
        shares = [(self._sandbox, batch)]
        if self._sandbox.local is not self._sandbox:
            from organizer.index.sending import split_for_cluster

            sent, kept = split_for_cluster(self._root, batch)
            shares = [(self._sandbox, sent), (self._sandbox.local, kept)]
        for sandbox, jobs in shares:
            if jobs:
                yield sandbox.submit(self._time_limit(jobs), read_batch, self._root, jobs), jobs

    def _time_limit(self, batch: list[Job]) -> TimeLimit:
        if len(batch) == 1 and not self._hurried:
            return TimeLimit(limits.SECONDS_PER_FILE, 2 * limits.SECONDS_PER_FILE)
        seconds = BRIEF_SECONDS * (1 + batch[0].document.size / BYTES_PER_BRIEF_TIME)
        return TimeLimit(seconds, seconds + STALL_SECONDS)

    def _blame(self, job: Job, error: BaseException, struck: set[tuple[str, int]]) -> Failure | None:
        """None to try once more: a worker can die through no fault of its file."""
        if is_overworked(error) or isinstance(error, TimeoutError):
            return Failure(Reason.TOO_SLOW, passing=self._hurried or isinstance(error, TimeoutError))
        if (job.document.path, job.page) in struck:
            return Failure(Reason.OUT_OF_MEMORY if isinstance(error, MemoryError) else Reason.CRASHED)
        struck.add((job.document.path, job.page))
        return None
