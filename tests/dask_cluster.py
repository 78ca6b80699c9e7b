"""A real Dask scheduler and workers, on loopback alone."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@contextmanager
def dask_cluster(workers, options=()):
    """Yields the scheduler's address and the workers' processes."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK, *options]
        settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        processes.append(subprocess.Popen(command, cwd=scratch, env=settings, stderr=subprocess.DEVNULL))

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            card = Path(scratch, "scheduler.json")
            start("scheduler", "--port", "0", "--scheduler-file", str(card))
            deadline = time.monotonic() + 60
            while not (card.exists() and card.read_text().endswith("}")):
                assert time.monotonic() < deadline and processes[0].poll() is None
                time.sleep(0.05)
            address = json.loads(card.read_text())["address"]
            for _ in range(workers):
                start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", scratch)
            yield address, processes[1:]
        finally:
            for process in processes:
                process.kill()
                process.wait()
