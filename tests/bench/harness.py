"""Laying a corpus out, and timing whole processes."""

import hashlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from functools import cached_property

import psutil

from organizer import Organizer
from tests.folders import index_of

DOCORG = [os.path.join(os.path.dirname(sys.executable), "docorg")]


def seconds(command):
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def seconds_and_memory(command):
    """Wall time, and the most megabytes that the process and its workers held at once."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            peak = max(
                peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
        except psutil.Error:
            continue
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - started, peak / 1e6


def side_by_side(*contenders, rounds=3):
    """Each contender's median, taking turns so that a slow minute slows them all."""
    return [
        statistics.median(times)
        for times in zip(*([run() for run in contenders] for _ in range(rounds)), strict=True)
    ]


def row(what, ours, other=None, name=""):
    ratio = f"   {name} {other:.2f} s: {other / ours:.2f}x as long" if other else ""
    print(f"  {what:46}{ours:7.2f} s{ratio}", flush=True)


def docorg(verb, folder, *more):
    # No peer reads scans.
    return [
        *DOCORG,
        verb,
        folder,
        *(["--no-ocr"] if verb not in ("apply", "undo", "history", "forget") else []),
        *more,
    ]


def from_nothing(command):
    shutil.rmtree(os.environ["DOCORG_HOME"], ignore_errors=True)
    return seconds(command)


class Bench:
    def __init__(self, corpus, scratch):
        self.corpus, self.scratch = corpus, scratch
        labels = sorted(path for path in corpus.iterdir() if path.is_dir())
        self.labelled = {label.name: sorted(p for p in label.rglob("*") if p.is_file()) for label in labels}
        self.k = sum(len(files) >= 4 for files in self.labelled.values())

    @cached_property
    def flat(self):
        return self.scatter("flat", [path for files in self.labelled.values() for path in files])

    def scatter(self, name, paths):
        folder = self.scratch / name
        folder.mkdir()
        for path in paths:
            shutil.copy2(path, folder / (hashlib.sha1(os.fsencode(path)).hexdigest()[:12] + path.suffix))
        return folder

    @cached_property
    def words(self):
        """The words of each document, by label."""
        organizer = Organizer(self.corpus, ocr=False)
        organizer.index()
        view, found = index_of(organizer).view, {}
        with view.catalog() as catalog:
            for path, document in sorted(view.documents.items()):
                if words := catalog.text(document.id).split():
                    found.setdefault(path.partition("/")[0], []).append(words)
        return found

    def synthetic(self, count, length=300, depth=0):
        """`count` distinct documents, each spliced from passages of real ones of one label."""
        folder = self.scratch / f"synthetic-{count}-{length}-{depth}"
        rng, pools = random.Random(0), list(self.words.values())
        for number in range(0 if folder.exists() else count):
            pool, lines = rng.choice(pools), []
            for words in rng.choices(pool, k=length // 50):
                start = rng.randrange(max(1, len(words) - 50))
                lines.append(" ".join(words[start : start + 50]))
            path = folder.joinpath(*(rng.choice("ab") for _ in range(rng.randint(0, depth))), f"{number}.txt")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
        return folder

    @cached_property
    def common_words(self):
        rng = random.Random(1)
        openings = (rng.choice(pool)[:300] for pool in self.words.values() for _ in range(3))
        return [
            word
            for words in openings
            for word in words[-20:]
            if word.isalpha() and word.islower() and len(word) > 5
        ]
