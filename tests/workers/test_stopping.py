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
