"""Bringing the index level with the disk, reading as little as possible."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack

from organizer.extract import limits
from organizer.index.changes import Changes
from organizer.index.dispatch import batches, read_all, weight
from organizer.index.ingest import Job, Reading
from organizer.index.view import View
from organizer.index.writing import IndexWriter
from organizer.model import Document
from organizer.scan.walk import Stat, Tree
from organizer.workers.choice import Workers
from organizer.workers.progress import Progress, Stage

# FAT keeps times to two seconds, so a second edit that soon may leave no trace in them.
COARSE_TICK_NS = 2 * 10**9


class Refresh:
    """`publish` gets a searchable view every `interval` seconds while files are being read."""

    def __init__(
        self,
        update: IndexWriter,
        tree: Tree,
        progress: Progress,
        publish: Callable[[View], None],
        interval: float,
    ) -> None:
        self.tally: Counter[str] = Counter()
        self._writing, self._tree, self._progress = update, tree, progress
        self._publish, self._interval = publish, interval
        self._started_ns = time.time_ns()

    def run(self, changes: Changes, workers: Workers, ocr: Callable[[], bool]) -> None:
        for document, path in changes.moved:
            self._writing.relocate(document, path, self._stat(path))
            self.tally["moved"] += 1
        with ExitStack() as stack:
            sandbox = None
            for stage in (Stage.INDEXING, Stage.READING_SCANS):
                jobs = self._jobs(changes) if stage == Stage.INDEXING else self._scans(ocr)
                if not jobs:
                    continue
                waiting = batches(jobs)
                sandbox = sandbox or stack.enter_context(
                    workers.sandbox(len(waiting), limits.SECONDS_PER_FILE, limits.MEMORY_PER_WORKER)
                )
                done, total, due = 0, sum(map(weight, jobs)), time.monotonic() + self._interval / 3
                for readings in read_all(str(self._tree.root), waiting, sandbox, self._progress):
                    for job, reading in readings:
                        self._record(job, reading, changes)
                        done += weight(job)
                    # By bytes, not files: the largest come first, and time left should be honest.
                    self._progress.report(stage, len(jobs) * done // total, len(jobs))
                    if readings and time.monotonic() > due:
                        self._publish(self._writing.commit())
                        due = time.monotonic() + self._interval
        for document in changes.vanished:
            if self._is_current(document):
                self._writing.remove(document)
                self.tally["removed"] += 1

    def _jobs(self, changes: Changes) -> list[Job]:
        return [
            Job(path, self._tree.files[path][0], tuple(old.digest for old in olds))
            for path, olds in changes.to_read.items()
        ]

    def _scans(self, ocr: Callable[[], bool]) -> list[Job]:
        scans = [d for d in self._writing.documents.values() if d.awaits_ocr and d.path in self._tree.files]
        return [Job(scan.path, scan.size, ocr=True) for scan in scans] if scans and ocr() else []

    def _record(self, job: Job, reading: Reading, changes: Changes) -> None:
        update, stat = self._writing, self._stat(job.path)
        current = update.documents.get(job.path)
        if job.ocr:
            assert current
            update.remove(current)
            update.add(job.path, stat, reading._replace(needs_ocr=False))
            self.tally["updated"] += job.path not in changes.to_read
        elif reading.digest and reading.digest in job.known:
            twins = [old for old in changes.to_read[job.path] if old.digest == reading.digest]
            if free := next(filter(self._is_current, twins), None):
                update.relocate(free, job.path, stat)
                if free.path != job.path:
                    self.tally["moved"] += 1
                elif (free.size, free.mtime_ns) != stat[:2]:
                    self.tally["updated"] += 1
            else:
                update.copy(twins[0], job.path, stat)
                self.tally["added"] += 1
        else:
            if current:
                update.remove(current)
            update.add(job.path, stat, reading)
            self.tally["updated" if current else "added"] += 1

    def _is_current(self, document: Document) -> bool:
        return self._writing.documents.get(document.path) is document

    def _stat(self, path: str) -> Stat:
        size, mtime_ns, ctime_ns, inode = self._tree.files[path]
        unsettled = ctime_ns % 10**7 == 0 and abs(self._started_ns - mtime_ns) < COARSE_TICK_NS
        # A change time of 0 matches no file, so its content is compared again next time.
        return size, mtime_ns, 0 if unsettled else ctime_ns, inode
