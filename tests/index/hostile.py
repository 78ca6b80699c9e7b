"""A reader that misbehaves as parsers do. Workers import it by name."""

import os
import signal
import time

from organizer.extract import limits
from organizer.index import ingest


def read_batch(root, jobs):
    paths = {job.document.path for job in jobs}
    if len(paths) == 1:
        with open(f"{root}/.attempts", "a") as attempts:
            print(*paths, file=attempts)
    if "crash.txt" in paths:
        os.kill(os.getpid(), signal.SIGKILL)
    if "unlucky.txt" in paths and not os.path.exists(f"{root}/.struck"):
        os.mkdir(f"{root}/.struck")
        os.kill(os.getpid(), signal.SIGKILL)
    if "hang.txt" in paths:
        time.sleep(600)
    while "spin.txt" in paths:
        pass
    if "swell.txt" in paths:
        bytearray(2 * limits.MEMORY_PER_WORKER)
    return ingest.read_batch(root, jobs)
