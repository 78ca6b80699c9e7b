"""The real interface in a pseudo-terminal: how long from a key to the screen's answer."""

import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import termios
import time
from contextlib import contextmanager

import psutil

from tests.bench.harness import DOCORG, docorg, seconds

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$]*[a-zA-Z]")
# The cursor's mark is drawn again only when a key has moved it.
_CURSOR = "▌"


def _plain(drawn):
    return _ESCAPES.sub(b"", drawn).decode(errors="ignore")


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process = descriptor, process
        self.drawn = ""

    def press(self, keys, answer, patience=60):
        """Seconds until text that matches `answer` is drawn."""
        started, drawn, self.drawn = time.perf_counter(), b"", ""
        os.write(self.descriptor, keys.encode())
        while not re.search(answer, self.drawn):
            assert select.select([self.descriptor], [], [], patience)[0], f"never saw {answer}"
            drawn = drawn[-20_000:] + os.read(self.descriptor, 1 << 16)
            self.drawn = _plain(drawn)
        return time.perf_counter() - started

    def rest(self, duration=0.25):
        drawn, end = b"", time.perf_counter() + duration
        while select.select([self.descriptor], [], [], max(0, end - time.perf_counter()))[0]:
            drawn += os.read(self.descriptor, 1 << 16)
        return _plain(drawn)

    def repeat(self, keys, answer):
        return [(self.rest(), self.press(key, answer))[1] for key in keys]

    def probe_until(self, over):
        """How long a key waits, all through some background work."""
        waits, text = [], ""
        while not re.search(over, text):
            waits.append(self.press("\t", "╭"))
            text = self.rest(0.1) + self.drawn
        return waits


@contextmanager
def opened(folder):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 140, 0, 0))
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "140", "LINES": "40"}
    process = subprocess.Popen([*DOCORG, folder], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield Terminal(ours, psutil.Process(process.pid))
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def _report(what, times):
    times = sorted(times)
    tail = f"   95% {1000 * times[int(0.95 * len(times))]:5.0f} ms   worst {1000 * times[-1]:5.0f} ms" * (
        len(times) > 1
    )
    print(f"  {what:40}{1000 * statistics.median(times):6.0f} ms{tail}", flush=True)


def _typing(terminal, word):
    """Each length starts from an empty field, since an unchanged count would not be drawn again."""
    for length in (1, 2, 3, 6):
        terminal.rest()
        yield terminal.press(word[:length], "hits? · ")
        terminal.rest()
        terminal.press("\x7f" * length, "All files")


def responsiveness(bench, count=100_000):
    folder = bench.synthetic(count)
    seconds(docorg("forget", folder))
    print(f"  {count:,} documents; medians")
    with opened(folder) as terminal:
        terminal.press("", "Indexing")
        _report("a key while indexing", terminal.probe_until(f"{count:,} indexed"))
    with opened(folder) as terminal:
        _report("first frame", [terminal.press("", "Browse")])
        _report("then the files", [terminal.press("", f"All files · {count:,}")])
        terminal.rest(5)
        _report("cursor keys", terminal.repeat("jjjjjGkkkgjjjjj", _CURSOR))
        _report("sort", terminal.repeat("ssss", "by [a-z]+"))
        terminal.press("/", "results")
        _report(
            "search, for each key",
            [wait for word in bench.common_words[:6] for wait in _typing(terminal, word)],
        )
        terminal.press("\x1b", "╭")
        terminal.rest(1)
        terminal.press("2", "Folders")
        _report("a key while grouping", terminal.probe_until("to go"))
        terminal.rest(1)
        os.write(terminal.descriptor, b"hh")  # the probes have left the focus anywhere
        _report("accept a folder", terminal.repeat("  ", "to go"))
        terminal.press("l", "╭")
        _report("accept or reject a file", terminal.repeat(" x" * 15, "to go"))
        _report("accept all confident", terminal.repeat("a", "to go"))
        _report("take back", terminal.repeat("uuu", "to go"))
        terminal.rest(8)
        before = sum(terminal.process.cpu_times()[:2])
        terminal.rest(30)
        print(f"  idle: {(sum(terminal.process.cpu_times()[:2]) - before) / 30:.1%} of a core")
        print(f"  memory: {terminal.process.memory_info().rss / 1e6:.0f} MB")
    print("  2,000 documents")
    with opened(bench.synthetic(2000)) as terminal:
        terminal.press("", "indexed")
        terminal.press("2", "to go")
        terminal.rest(1)
        terminal.press("t", "belong")
        _report("an answer, learned from, and the next question", terminal.repeat(" " * 5, "[0-9]%"))
        terminal.press("\x1b", "to go")
        for what, keys in (("more folders", "+++"), ("fewer folders", "---"), ("split", "sss")):
            _report(what, terminal.repeat(keys, r"Folders · \d+"))
