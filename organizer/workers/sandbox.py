"""Worker processes for parsers that may hang, crash or swallow all memory."""

import gc
import multiprocessing
import os
import sys
import threading
import types
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, Self, TypeVar

import pebble

Result = TypeVar("Result")
Crashed = pebble.ProcessExpired

# pebble polls at this interval, and its default would add a fifth of a second to every run.
pebble.CONSTS.sleep_unit = 0.01


class Sandbox:
    """A pool whose futures raise `TimeoutError` or `Crashed` for the one task at fault."""

    shares_files = True

    def __init__(self, workers: int, seconds: float, memory: int, niceness: int = 0) -> None:
        self.size = workers
        self._seconds = seconds
        self._pool = pebble.ProcessPool(
            workers, initializer=_confine, initargs=(memory, niceness), context=_Context()
        )

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        return self._pool.schedule(function, arguments, timeout=self._seconds)

    def finished(self, futures: list[Future[Result]]) -> set[Future[Result]]:
        """Those that are done after a short wait, so that the caller can look for cancellation."""
        return wait(futures, timeout=0.1, return_when=FIRST_COMPLETED).done

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.stop()
        self._pool.join()


class _Process(SpawnProcess):
    def start(self) -> None:
        # A spawned child runs its parent's main script again. Hiding it spares API users the
        # `if __name__ == "__main__"` guard, and every worker the time.
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main

    def terminate(self) -> None:
        # A parser stuck in native code ignores a polite signal, and a reader has nothing to save.
        self.kill()


class _Context(SpawnContext):
    Process = _Process


def _confine(memory: int, niceness: int) -> None:
    gc.set_threshold(50_000)
    # Parsers' complaints would land in the interface or in the JSON.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    parent = multiprocessing.parent_process()
    assert parent is not None
    threading.Thread(target=_exit_after, args=(parent.join,), daemon=True).start()
    if sys.platform != "win32":
        import fcntl
        import resource

        # The terminal's signals are for the parent. A reader that one killed would be taken for a bad file.
        os.setpgid(0, 0)
        os.nice(niceness)
        with suppress(ValueError, OSError):  # the limit in force is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        # That thread cannot run while a parser holds the GIL; on Linux, SIGIO kills regardless,
        # and takes a running tesseract with it.
        with suppress(OSError):
            fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
            fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)


def _exit_after(wait_for_parent: Callable[[], None]) -> None:
    wait_for_parent()
    os._exit(1)
