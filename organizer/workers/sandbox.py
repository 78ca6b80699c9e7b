"""Worker processes for parsers that may hang, crash or swallow all memory."""

import multiprocessing.resource_tracker
import os
import signal
import sys
import types
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, NamedTuple, Self, TypeVar, cast

import pebble

from organizer.workers.confinement import confine, within_processor_time

Result = TypeVar("Result")
Crashed = pebble.ProcessExpired

# pebble polls at this interval, and its default would add a fifth of a second to every run.
pebble.CONSTS.sleep_unit = 0.01


class TimeLimit(NamedTuple):
    """Seconds. Only the first is a measure of the task; the clock also runs while the machine is busy."""

    processor: float
    clock: float


def is_overworked(error: BaseException) -> bool:
    """Whether a task passed its processor time. Passing its time on the clock is a `TimeoutError`."""
    return sys.platform != "win32" and isinstance(error, Crashed) and error.exitcode == -signal.SIGPROF


class Sandbox:
    """A pool whose futures raise `TimeoutError` or `Crashed` for the one task at fault.

    `local` is the sandbox for what must not leave this machine. No worker starts before the first task.
    """

    def __init__(self, workers: int, memory: int, niceness: int = 0) -> None:
        self.size, self.memory = workers, memory
        self.local = self
        self._context = _Context()
        self._pool = pebble.ProcessPool(
            workers, initializer=confine, initargs=(memory, niceness), context=cast(Any, self._context)
        )
        self._started = False

    def submit(self, limit: TimeLimit, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        if not self._started:
            self._started = True
            # Asking starts the pool. Ctrl-C cannot strike another thread, and so leave a worker half made.
            with ThreadPoolExecutor(1) as starter:
                starter.submit(lambda: self._pool.active).result()
        task = (limit.processor, function, *arguments)
        return self._pool.schedule(within_processor_time, task, timeout=limit.clock)

    def finished(self, futures: list[Future[Result]]) -> set[Future[Result]]:
        """Those that are done after a short wait, so that the caller can look for cancellation."""
        return wait(futures, timeout=0.1, return_when=FIRST_COMPLETED).done

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()
        # pebble closes its channels first, of which a worker that is still starting would complain.
        for process in self._context.processes:
            if process.is_alive():
                process.terminate()
        self._pool.join()


class _Process(SpawnProcess):
    def start(self) -> None:
        # A spawned child runs its parent's main script again. Hiding it spares API users the
        # `if __name__ == "__main__"` guard, and every worker the time.
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            with _deaf_to_ctrl_c():
                super().start()
        finally:
            sys.modules["__main__"] = main

    def terminate(self) -> None:
        # A parser stuck in native code ignores a polite signal, and a reader has nothing to save.
        if sys.platform != "win32" and self.pid and self.exitcode is None:
            with suppress(OSError):  # it has no group of its own yet, and so runs no tesseract
                os.killpg(self.pid, signal.SIGKILL)
        self.kill()


class _Context(SpawnContext):
    def __init__(self) -> None:
        self.processes: list[_Process] = []

    def Process(self, **options: Any) -> _Process:  # type: ignore[override]
        self.processes.append(_Process(**options))
        return self.processes[-1]


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits the mask, which covers it until its own code runs."""
    if sys.platform == "win32":
        yield
    else:
        # Starting the tracker lifts the mask, so that comes first.
        multiprocessing.resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
