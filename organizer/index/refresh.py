"""One round of bringing the index level with the disk: what is needed first is read first."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from organizer.errors import Reason
from organizer.extract import limits
from organizer.index.backlog import Backlog, Effort, unfinished
from organizer.index.changes import Changes
from organizer.index.corrections import revised
from organizer.index.dispatch import Dispatcher, batches, weight
from organizer.index.jobs import Job, Step
from organizer.index.reasons import as_unreadable
from organizer.index.recording import Recorder
from organizer.index.view import KNOCK, View
from organizer.index.writing import IndexWriter
from organizer.model.documents import Depth, Document
from organizer.scan.projects import is_key_store
from organizer.scan.walk import Tree
from organizer.workers.choice import Workers
from organizer.workers.progress import Progress, Stage

# FAT keeps times to two seconds, so a second edit that soon may leave no trace in them.
COARSE_TICK_NS = 2 * 10**9
# Each commit costs a Tantivy segment, so it is frequent only when someone is watching.
LIVE_COMMIT_SECONDS = 3.0
QUIET_COMMIT_SECONDS = 30.0
# The interface's OCR pauses this often, so that it sees new and moved files.
ROUND_SECONDS = 15.0
# OCR gives way to another docorg, but not so soon that two of them would only take turns.
SHORTEST_TURN_SECONDS = 2.0
# What a search spends on OCR. On a slow machine it goes on to a few letters' worth of pages, within reason.
HURRIED_OCR_SECONDS, FEWEST_HURRIED_PAGES, LONGEST_HURRIED_OCR_SECONDS = 10.0, 12, 40.0


class Refresh:
    """`publish` gets a view now and then while files are being read."""

    def __init__(
        self,
        writer: IndexWriter,
        tree: Tree,
        effort: Effort,
        workers: Workers,
        progress: Progress,
        publish: Callable[[View], None],
    ) -> None:
        self._writer, self._tree, self._effort, self._workers = writer, tree, effort, workers
        self._progress, self._publish = progress, publish
        self._recorder = Recorder(writer, effort.hurried)
        self._interval = LIVE_COMMIT_SECONDS if effort.live else QUIET_COMMIT_SECONDS
        self._commit_due = time.monotonic() + self._interval / 3
        self._started_ns = time.time_ns()
        self._knock = writer.directory / KNOCK
        self._scans_read = 0
        self._cleanup = ExitStack()
        self._dispatcher: Dispatcher | None = None

    @property
    def tally(self) -> Counter[str]:
        return self._recorder.tally

    @property
    def failed(self) -> set[str]:
        return self._recorder.failed

    def run(self, changes: Changes, backlog: Backlog) -> None:
        documents = self._writer.documents.values()
        with self._cleanup:
            self._take_changes(changes, backlog.retries(documents) + backlog.misread(documents))
            self._read(Stage.READING_REST, backlog.rests(unfinished(documents)))
            stop = partial(self._is_time_to_stop_ocr, time.monotonic())
            for scans in (backlog.scanned_openings, backlog.scanned_pages):
                self._read(Stage.READING_SCANS, scans(unfinished(documents), changes.to_read), stop)
        self._lay_corrections_over()

    def _is_time_to_stop_ocr(self, began: float) -> bool:
        spent, effort = time.monotonic() - began, self._effort
        if effort.hurried:
            has_read_some = self._scans_read >= FEWEST_HURRIED_PAGES
            return spent > (HURRIED_OCR_SECONDS if has_read_some else LONGEST_HURRIED_OCR_SECONDS)
        if effort.one_round and spent > ROUND_SECONDS:
            return True
        return spent > SHORTEST_TURN_SECONDS and self._knock.exists()

    def _lay_corrections_over(self) -> None:
        for document in revised(self._tree.root, self._writer.documents, self._writer.opening):
            self._writer.revise(document)

    def _take_changes(self, changes: Changes, retries: list[Document]) -> None:
        for document, path in changes.moved:
            self._recorder.moved(document, self._listed(path))
        still_there = (d.path for d in retries if d.path in self._tree.files)
        to_read = self._recorder.earlier = {**{path: [] for path in still_there}, **changes.to_read}
        if to_read and is_key_store(self._tree.root):
            for path in to_read:
                self._recorder.unread(as_unreadable(self._listed(path), Reason.SECRET))
        else:
            step = Step.WHOLE if self._effort.depth >= Depth.TEXT else Step.OPENING
            jobs = [
                Job(step, self._listed(path), tuple(old.digest for old in olds if old.digest))
                for path, olds in to_read.items()
            ]
            self._read(Stage.INDEXING, jobs)
        for document in changes.vanished:
            self._recorder.vanished(document)

    def _read(self, stage: Stage, jobs: list[Job], stop: Callable[[], bool] | None = None) -> None:
        if not jobs or (stop and stop()):
            return
        waiting = batches(jobs)
        if self._dispatcher is None:
            sandbox = self._cleanup.enter_context(self._workers.sandbox(limits.MEMORY_PER_WORKER))
            self._dispatcher = Dispatcher(str(self._tree.root), sandbox, self._progress, self._effort.hurried)
        # By bytes, not files: the largest come first, and time left should be honest.
        done, total = 0, sum(map(weight, jobs))
        for answers in self._dispatcher.answers(waiting, stop):
            for job, answer in answers:
                self._recorder.record(job, answer)
                done += weight(job)
                self._scans_read += stage == Stage.READING_SCANS
            if answers and time.monotonic() > self._commit_due:
                self._publish(self._writer.commit())
                self._commit_due = time.monotonic() + self._interval
            elif answers and stage == Stage.READING_SCANS:
                self._writer.save()  # so that even a kill loses no page
            self._progress.report(stage, len(jobs) * done // total, len(jobs))

    def _listed(self, path: str) -> Document:
        """A file of which only the listing is known."""
        size, mtime_ns, ctime_ns, inode = self._tree.files[path]
        unsettled = ctime_ns % 10**7 == 0 and abs(self._started_ns - mtime_ns) < COARSE_TICK_NS
        # A change time of 0 matches no file, so its content is compared again next time.
        return Document(0, path, size, mtime_ns, 0 if unsettled else ctime_ns, inode)
