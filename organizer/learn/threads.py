"""One BLAS thread, so that the rounding, and with it the plan, is the same on any number of cores."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController

# Finding the loaded libraries takes longer than a revision may.
_libraries = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    limited: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limited
