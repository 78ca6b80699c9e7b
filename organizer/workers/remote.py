"""The sandbox and the numerical workers again, on a Dask cluster."""

import logging
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from typing import Any, TypeVar

from organizer.errors import DocorgError
from organizer.version import __version__
from organizer.workers.compute import Compute
from organizer.workers.progress import Progress
from organizer.workers.sandbox import Sandbox, TimeLimit

Result = TypeVar("Result")

CONNECT_SECONDS = 4
# Long enough for Dask to restart a worker that died.
WORKERLESS_SECONDS = 10
_one_sandbox = threading.Lock()


class Cluster:
    """A connection that fails with a reason where Dask would wait for ever."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client, Security
        except ImportError as error:
            raise DocorgError(
                '--scheduler needs Dask: pip install ".[distributed]" in the docorg source.'
            ) from error
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False, security=Security())
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise DocorgError(
                f"Cannot reach a Dask scheduler at {address}: {error}. Is it running?"
            ) from error
        self.executor = self.client.get_executor(pure=False)
        self._checked = self._staffed = time.monotonic()
        try:
            self.threads = self._inspect()
        except BaseException:
            self.client.close()
            raise

    def _inspect(self) -> int:
        try:
            self.client.wait_for_workers(1, timeout=2)
        except TimeoutError as error:
            raise self._workerless() from error
        # Built-ins alone, since a worker without docorg could not even load one of its functions.
        versions = self.client.run(eval, "__import__('organizer').__version__", on_error="return")
        for worker, version in versions.items():
            if version != __version__ and not isinstance(version, OSError):
                raise DocorgError(f"The Dask worker {worker} lacks docorg {__version__}. Install it there.")
        return max(1, sum(self.client.nthreads().values()))

    def _workerless(self) -> DocorgError:
        return DocorgError(f"The scheduler at {self._address} has no workers. Start one with `dask worker`.")

    def watch(self) -> None:
        now = time.monotonic()
        if self.client.status != "running":
            raise DocorgError(f"Lost the Dask scheduler at {self._address}. Start it and run this again.")
        if now - self._checked > 1:
            self._checked = now
            if self.client.nthreads():
                self._staffed = now
            elif now - self._staffed > WORKERLESS_SECONDS:
                raise self._workerless()


class RemoteCompute(Compute):
    def __init__(self, address: str, progress: Progress) -> None:
        self._cluster = Cluster(address)
        self.progress = progress
        self.executor = self._cluster.executor

    def place(self, block: Any) -> Any:
        # A task's result is made again when its worker dies; scattered data would be lost.
        return self._cluster.client.submit(_unwrap, _Opaque(block), pure=False)

    def _result(self, future: Future[Result]) -> Result:
        while not wait([future], timeout=0.2).done:
            self.progress.check()
            self._cluster.watch()
        if future.cancelled():
            raise DocorgError("The Dask scheduler dropped the work. See its log, and run this again.")
        return future.result()

    def __exit__(self, *_: object) -> None:
        self._cluster.client.close()


class RemoteSandbox(Sandbox):
    """Each Dask worker parses in a sandbox of its own, so the same limits hold there."""

    def __init__(self, address: str, local: Sandbox) -> None:
        self._cluster = Cluster(address)
        self.local = local
        self.size = self._cluster.threads

    def submit(self, limit: TimeLimit, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        task = _Opaque((limit, function, *arguments))
        future: Future[Result] = self._cluster.executor.submit(_in_sandbox, self.local.memory, task)
        return future

    def finished(self, futures: list[Future[Result]]) -> set[Future[Result]]:
        self._cluster.watch()
        return super().finished(futures)

    def __exit__(self, *_: object) -> None:
        self.local.__exit__()
        self._cluster.client.close()


class _Opaque:
    """Keeps Dask from reading tasks and keys into the tuples and strings of our data."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _unwrap(opaque: _Opaque) -> Any:
    return opaque.value


def _in_sandbox(memory: int, task: _Opaque) -> Any:
    with _one_sandbox:
        sandbox = _worker_sandbox(memory)
    return sandbox.submit(*task.value).result()


@cache
def _worker_sandbox(memory: int) -> Sandbox:
    from distributed import get_worker

    # Dask's workers are daemons, which may have no children lest they orphan them. Ours watch their parent.
    multiprocessing.current_process().daemon = False
    return Sandbox(get_worker().state.nthreads, memory)
