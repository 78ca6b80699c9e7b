"""What a worker does to itself: limit its memory and time, keep quiet, and end with its parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")


def confine(memory: int, niceness: int) -> None:
    gc.set_threshold(50_000)
    # Parsers' complaints would land in the interface or in the JSON.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    parent = multiprocessing.parent_process()
    assert parent is not None
    threading.Thread(target=_exit_after, args=(parent.join,), daemon=True).start()
    if sys.platform == "win32":
        _join_limited_job(memory)
    else:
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


def within_processor_time(seconds: float, function: Callable[..., Result], *arguments: Any) -> Result:
    """Past that time SIGPROF ends the process, whatever code it is in. Windows has only the clock's limit."""
    if sys.platform == "win32":
        return function(*arguments)
    else:  # noqa: RET505 (mypy skips only a branch for another platform)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            return function(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _exit_after(wait_for_parent: Callable[[], None]) -> None:
    wait_for_parent()
    os._exit(1)


if sys.platform == "win32":

    def _join_limited_job(memory: int) -> None:
        """A job object limits each of its processes, and ends a running tesseract when this one ends."""
        import win32api
        import win32job

        job = win32job.CreateJobObject(None, "")
        limits = win32job.QueryInformationJobObject(job, win32job.JobObjectExtendedLimitInformation)
        limits["ProcessMemoryLimit"] = memory
        limits["BasicLimitInformation"]["LimitFlags"] = (
            win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY | win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        )
        win32job.SetInformationJobObject(job, win32job.JobObjectExtendedLimitInformation, limits)
        win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
        job.Detach()  # closing the handle would end this process
