"""Numerical work as a map over blocks that stay where they are computed on."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, Self, TypeVar

from organizer.workers.progress import Progress

Result = TypeVar("Result")


class Compute:
    """Threads of this process: scipy and numpy release the GIL in the products that matter."""

    def __init__(self, workers: int = 1, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self.executor: Executor = ThreadPoolExecutor(workers)

    def place(self, block: Any) -> Any:
        """Hand a block to the workers for repeated use, and return what stands for it in `map`."""
        return block

    def map(self, function: Callable[..., Result], blocks: Iterable[Any], *shared: Any) -> list[Result]:
        """`function(block, *shared)` for each block, in order. `function` must be importable."""
        futures = [self.executor.submit(function, block, *shared) for block in blocks]
        return [self._result(future) for future in futures]

    def _result(self, future: Future[Result]) -> Result:
        self.progress.check()
        return future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.executor.shutdown(cancel_futures=True)
