"""Running a review's slow work on the lanes, in the right order, and saying when there is news to draw."""

import gc
import time
from collections.abc import Callable, Sequence
from typing import Any

from organizer.errors import Cancelled, DocorgError
from organizer.model import Decision, Outcome, Plan, PlannedFile
from organizer.review import Review
from organizer.tui.session import Session
from organizer.workers.progress import Progress, Stage

# Seconds. Saving waits for a pause, so that it does not compete with the keys.
SAVE_AFTER_PAUSE, SAVE_AT_LATEST = 0.7, 10
LOOK_FOR_OTHERS_EVERY = 2.0


class Reviewing:
    """`followed` is how many pending files the last decision moved."""

    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        self.review = session.organizer.review()
        self.problem = ""
        self.followed = 0
        self.on_changed = [changed]
        self._session = session
        # Cancelled by the next edit, which outdates it, and so need not wait for it.
        self._learning = Progress()
        self._save_after = self._save_by = float("inf")
        self._wanted = self._readable = self._behind = self._disk_has_changed = False
        session.on_settled.append(self._disk_changed)
        session.on_closing.append(lambda: session.recording.submit(self._save, print, cancellable=False))

    @property
    def plan(self) -> Plan | None:
        return self.review.plan

    def open(self) -> None:
        """Nothing is grouped until someone comes to look."""
        self._wanted = True
        self._catch_up()

    def decide(self, files: Sequence[PlannedFile], decision: Decision) -> None:
        self.review.decide(files, decision)
        self._edited()

    def rearrange(self, change: Callable[[Plan], Plan]) -> None:
        self.run(lambda review: review.rearrange(change))

    def run(self, work: Callable[[Review], Any], stage: Stage | None = None) -> None:
        def done(_: object) -> None:
            release()
            self._edited()

        def failed(error: DocorgError) -> None:
            release()
            self._session.fail(error)
            self._edited()

        self._wanted = True
        self._learning.cancel()
        release: Callable[[], None] = (lambda: None) if stage else self._session.hold_keys()
        self._session.working.submit(lambda _: work(self.review), done, failed, stage=stage)

    def take_back(self) -> bool:
        if not self.review.take_back():
            return False
        self._behind = self._disk_has_changed
        self.followed = 0
        self._changed()
        self._catch_up()
        return True

    def files_moved(self, outcome: Outcome) -> None:
        self.review.files_moved(outcome)
        self.followed = 0
        self._changed()

    def use_model(self, wanted: bool) -> None:
        def answered(_: object) -> None:
            self._changed()
            self._embed() if wanted else self.run(Review.improve, Stage.GROUPING)

        self._session.embedding.submit(lambda _: self.review.model.answer(wanted), answered)

    def save_if_due(self) -> None:
        if time.monotonic() > min(self._save_after, self._save_by) and not self._session.recording.busy:
            self._save_after, self._save_by = time.monotonic() + LOOK_FOR_OTHERS_EVERY, float("inf")
            self._session.recording.submit(self._save, self._saved, self._not_saved, cancellable=False)

    def then_with_saved(self, use: Callable[[Plan], None]) -> None:
        """After every edit so far, and with what other docorgs have decided."""

        def saved(news: bool) -> None:
            self._saved(news)
            if self.plan is not None:
                use(self.plan)

        self._session.working.submit(self._save, saved, cancellable=False)

    def _save(self, _: object) -> bool:
        return self.review.save()

    def _saved(self, news: bool) -> None:
        if news:
            self._changed()

    def _not_saved(self, error: DocorgError) -> None:
        self._save_after = float("inf")  # until the next edit, or it would be said every other second
        self._session.fail(error)

    def _edited(self) -> None:
        def learned(followed: int | None) -> None:
            if followed is not None:
                self.followed = followed
                self._changed()

        self.followed = 0
        self._changed()
        self._learning.cancel()
        self._learning = self._session.working.submit(lambda _: self.review.learn(), learned)

    def _changed(self) -> None:
        if self.plan is not None:
            self.problem = ""
        now = time.monotonic()
        self._save_after, self._save_by = now + SAVE_AFTER_PAUSE, min(self._save_by, now + SAVE_AT_LATEST)
        for listener in self.on_changed:
            listener()

    def _disk_changed(self) -> None:
        self._disk_has_changed = self.plan is not None
        self._readable = self._behind = True
        self._embed()
        self._catch_up()

    def _embed(self) -> None:
        def embedded(is_news: bool) -> None:
            if is_news and self._wanted:
                self._work(Review.improve)

        if self.review.model.wanted:
            self._session.embedding.submit(lambda _: self.review.model.prepare(), embedded)

    def _catch_up(self) -> None:
        if self._wanted and self._readable and (self._behind or self.plan is None):
            self._behind, complete = False, self._session.has_read_openings
            self._work(lambda review: review.catch_up(complete))

    def _work(self, work: Callable[[Review], None]) -> None:
        def run(_: object) -> None:
            work(self.review)
            gc.freeze()

        def failed(error: DocorgError) -> None:
            self.problem = "Grouping was cancelled." if isinstance(error, Cancelled) else str(error)
            self._session.fail(error)
            self._changed()

        stage = Stage.GROUPING if self.plan is None else None
        self._session.working.submit(run, lambda _: self._changed(), failed, stage=stage)
