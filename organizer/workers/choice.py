"""This machine's workers, or a cluster's when the user names one."""

import os
from typing import TYPE_CHECKING, NamedTuple

from organizer.workers.progress import Progress

if TYPE_CHECKING:
    from organizer.workers.compute import Compute
    from organizer.workers.sandbox import Sandbox

# One process feeds the index; more readers than this only wait for it.
MOST_BY_DEFAULT = 12


class Workers(NamedTuple):
    wanted: int = 0
    scheduler: str = ""
    niceness: int = 0

    @property
    def size(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return self.wanted or min(cores, MOST_BY_DEFAULT)

    def compute(self, progress: Progress) -> "Compute":
        if self.scheduler:
            from organizer.workers.remote import RemoteCompute

            return RemoteCompute(self.scheduler, progress)
        from organizer.workers.compute import Compute

        return Compute(self.size, progress)

    def sandbox(self, memory: int) -> "Sandbox":
        from organizer.workers.sandbox import Sandbox

        local = Sandbox(self.size, memory, self.niceness)
        if self.scheduler:
            from organizer.workers.remote import RemoteSandbox

            return RemoteSandbox(self.scheduler, local)
        return local
