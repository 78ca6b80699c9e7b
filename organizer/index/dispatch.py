"""Sharing files out among the workers, so that one bad file costs only itself."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future

from organizer.errors import DocorgError, Unreadable
from organizer.extract import limits
from organizer.index.ingest import Job, Reading, load, read_batch
from organizer.workers.progress import Progress
from organizer.workers.sandbox import Crashed, Sandbox

# Enough work to hide the cost of a task, and little enough to finish far inside the time limit.
BATCH_BYTES = 600_000
# What opening a file costs, as the bytes that could be read in that time.
FILE_OVERHEAD = 1500
TASKS_AHEAD_PER_WORKER = 4


def weight(job: Job) -> int:
    return BATCH_BYTES if job.ocr else job.size + FILE_OVERHEAD


def batches(jobs: list[Job]) -> deque[list[Job]]:
    """Largest first, so that no worker is left alone with a long book at the end."""
    found: deque[list[Job]] = deque()
    room = 0
    for job in sorted(jobs, key=weight, reverse=True):
        if weight(job) > room:
            found.append([])
            room = BATCH_BYTES
        found[-1].append(job)
        room -= weight(job)
    return found


def read_all(
    root: str, waiting: deque[list[Job]], sandbox: Sandbox, progress: Progress
) -> Iterator[list[tuple[Job, Reading]]]:
    """Readings as they come; an empty list now and then while none does."""
    running: dict[Future[list[Reading]], list[Job]] = {}
    suspects: set[str] = set()
    while waiting or running:
        progress.check()
        while waiting and len(running) < TASKS_AHEAD_PER_WORKER * sandbox.size:
            batch = waiting.popleft()
            if not sandbox.shares_files:
                batch, unreadable = _with_data(root, batch)
                yield unreadable
            running[sandbox.submit(read_batch, root, batch)] = batch
        readings: list[tuple[Job, Reading]] = []
        for future in sandbox.finished(list(running)):
            batch = running.pop(future)
            try:
                readings += zip(batch, future.result(), strict=True)
            except (TimeoutError, Crashed, MemoryError) as error:
                # A file is blamed only when it fails again, alone: the machine may just have slept.
                if batch[0].path in suspects:
                    readings.append((batch[0], Reading(reason=_reason(error))))
                else:
                    suspects.update(job.path for job in batch)
                    waiting.extendleft([job] for job in batch)
            except Exception as error:
                raise DocorgError(f"The workers failed: {error!r}. What was read so far is kept.") from error
        yield readings


def _with_data(root: str, batch: list[Job]) -> tuple[list[Job], list[tuple[Job, Reading]]]:
    loaded, unreadable = [], []
    for job in batch:
        try:
            loaded.append(job._replace(data=load(root, job)))
        except Unreadable as error:
            unreadable.append((job, Reading(reason=str(error))))
    return loaded, unreadable


def _reason(error: BaseException) -> str:
    if isinstance(error, TimeoutError):
        return f"took longer than the limit of {limits.SECONDS_PER_FILE} seconds"
    return "crashed its reader, or passed the memory limit"
