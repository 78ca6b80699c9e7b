import signal
import subprocess
import sys
import time

import psutil
import pytest

from organizer import Organizer
from tests.folders import write

PROGRAM = """
from organizer.cli import main
from organizer.index import dispatch
from tests.index.hostile import read_batch
dispatch.read_batch = read_batch
main()
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_no_worker_lock_or_broken_index_is_left(messy, ending, pytestconfig):
    write(messy, {"hang.txt": "x"})
    command = [sys.executable, "-c", PROGRAM, "index", messy]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, cwd=pytestconfig.rootpath)
    parent = psutil.Process(process.pid)
    wait_for(lambda: any(child.num_threads() > 1 for child in parent.children()))
    children = parent.children(recursive=True)
    process.send_signal(ending)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    wait_for(lambda: all(map(is_gone, children)))
    assert Organizer(messy).search("ext:txt").total == 19


START_AND_STOP = """
import os, signal, sys, time
from organizer.workers.sandbox import Sandbox, TimeLimit
from pebble.pool.process import WorkerManager
if sys.argv[1] != "Ctrl-C":
    # A busy machine's delay between closing the channels and stopping the workers.
    stop = WorkerManager.force_stop_workers
    WorkerManager.force_stop_workers = lambda self: (time.sleep(0.5), stop(self))
for pause in (0, 0.01, 0.03, 0.06, 0.12):
    try:
        with Sandbox(2, 2**31) as sandbox:
            sandbox.submit(TimeLimit(9, 9), abs, 1)
            time.sleep(pause)
            if sys.argv[1] == "Ctrl-C":
                os.killpg(0, signal.SIGINT)
                time.sleep(60)
    except KeyboardInterrupt:
        pass
"""


@pytest.mark.parametrize("ending", ["Ctrl-C", "the pool's end"])
def test_a_worker_that_is_stopped_while_it_starts_says_nothing(ending):
    # In a session of its own, so that the signal reaches this program and its workers alone.
    command = [sys.executable, "-c", START_AND_STOP, ending]
    finished = subprocess.run(command, capture_output=True, timeout=60, start_new_session=True)
    assert (finished.returncode, finished.stderr) == (0, b"")
