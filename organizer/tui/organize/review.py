"""The plan under review: its edits, their undoing, and keeping it saved and current."""

import gc
import time
from collections import deque
from collections.abc import Callable, Collection

from organizer.api import Organizer
from organizer.errors import Cancelled, DocorgError
from organizer.model import Outcome, Plan
from organizer.plan import edits
from organizer.plan.decisions import carry_over
from organizer.tui.session import Session
from organizer.workers.progress import Stage

MOST_EDITS_KEPT = 200
# Seconds. Saving waits for a pause, so that it does not compete with the keys.
SAVE_AFTER_PAUSE, SAVE_AT_LATEST = 1.5, 20


class Review:
    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        self.plan: Plan | None = None
        self.problem = ""
        self.semantic = session.organizer.settings.semantic
        self._session, self._changed = session, changed
        self._memory = session.organizer.memory()
        self._save_after = self._save_by = 0.0
        # Earlier plans, each with the number of changes to the disk that it knows of.
        self._earlier: deque[tuple[Plan, int]] = deque(maxlen=MOST_EDITS_KEPT)
        self._applied: tuple[int | None, Plan] | None = None
        self._disk_changes = self._known_changes = 0
        self._wanted = self._unsaved = self._edited = False
        session.on_settled.append(self._disk_changed)
        session.on_closing.append(lambda: self.save(now=True))

    def open(self) -> None:
        """Nothing is grouped until someone comes to look."""
        self._wanted = True
        self._catch_up()

    def edit(self, plan: Plan) -> None:
        if self.plan is not None:
            self._earlier.append((self.plan, self._known_changes))
        self._edited = True
        self._set(plan)

    def rearrange(self, change: Callable[[Plan], Plan]) -> None:
        """An edit that sends files elsewhere, and so needs new targets."""
        self.compute(lambda organizer, plan: organizer.places().with_free_names(change(plan)))

    def compute(self, work: Callable[[Organizer, Plan], Plan], stage: Stage | None = None) -> None:
        """An edit made in the background, and made again should the plan change meanwhile."""

        def attempt(organizer: Organizer) -> tuple[Plan | None, Plan]:
            before = self.plan
            return before, work(organizer, before or Plan(str(organizer.root)))

        def done(result: tuple[Plan | None, Plan]) -> None:
            self.edit(result[1]) if self.plan is result[0] else self.compute(work, stage)

        self._session.working.submit(attempt, done, stage=stage)

    def regroup(self, regroup: bool, only: Collection[str] | None, keep: bool = True) -> None:
        self._replan(
            lambda organizer, _: organizer.plan(regroup=regroup, only=only, semantic=self.semantic), keep
        )

    def resize(self, step: int) -> None:
        def propose(organizer: Organizer, plan: Plan) -> Plan:
            made = sum(plan.regroup or not folder.existing for folder in plan.folders)
            fewest = 0 if not plan.regroup and made < len(plan.folders) else 1
            return organizer.plan(
                max(made + step, fewest), regroup=plan.regroup, only=plan.only, semantic=self.semantic
            )

        self._replan(propose)

    def toggle_semantic(self) -> None:
        def propose(organizer: Organizer, plan: Plan) -> Plan:
            fresh = organizer.plan(regroup=plan.regroup, only=plan.only, semantic=wanted)
            self.semantic = wanted  # only now, so that a missing model leaves it off
            return fresh

        wanted = not self.semantic
        self._replan(propose)

    def _replan(self, propose: Callable[[Organizer, Plan], Plan], keep: bool = True) -> None:
        fresh: list[Plan] = []

        def work(organizer: Organizer, plan: Plan) -> Plan:
            if keep and self.plan is None:
                plan = organizer.saved_review() or plan
            fresh[:] = fresh or [propose(organizer, plan)]
            return organizer.places().with_free_names(carry_over(plan, fresh[0])) if keep else fresh[0]

        self._wanted = True
        self.compute(work, Stage.GROUPING)

    def take_back(self) -> bool:
        if not self._earlier:
            return False
        plan, self._known_changes = self._earlier.pop()
        self._set(plan)
        self._catch_up()
        return True

    def files_moved(self, outcome: Outcome) -> None:
        """Undoing what was just applied brings the review back as it was, to be corrected."""
        self._earlier.clear()
        applied, self._applied = self._applied, None
        if applied and applied[0] == outcome.run:
            self._set(applied[1])
        elif self.plan is not None:
            self._applied = (outcome.run, self.plan)
            rest = edits.after_moves(self.plan, outcome.moved)
            self._set(rest if rest.folders else Plan(rest.root))

    def save(self, now: bool = False) -> None:
        plan = self.plan
        due = time.monotonic() > min(self._save_after, self._save_by) and not self._session.recording.busy
        if not self._unsaved or plan is None or not (due or now):
            return
        self._unsaved = False

        def write(organizer: Organizer) -> None:
            self._memory.note_rejections(plan, organizer.store.known_documents)
            self._memory.save_review(plan if plan.folders else None)

        self._session.recording.submit(write, lambda _: None, cancellable=False)

    def _set(self, plan: Plan) -> None:
        self.plan, self.problem = plan, ""
        self._save_after = time.monotonic() + SAVE_AFTER_PAUSE
        self._save_by = self._save_by if self._unsaved else time.monotonic() + SAVE_AT_LATEST
        self._unsaved = self._edited
        self._changed()

    def _disk_changed(self) -> None:
        self._disk_changes += 1
        self._catch_up()

    def _catch_up(self) -> None:
        stale = self._known_changes != self._disk_changes
        if not (self._wanted and self._disk_changes and (stale or self.plan is None)):
            return
        changes = self._disk_changes

        def work(organizer: Organizer) -> tuple[Plan | None, Plan | None, Plan]:
            before = self.plan
            saved = organizer.saved_review() if before is None else None
            start = before or saved
            plan = (
                organizer.update(start, semantic=self.semantic)
                if start
                else organizer.plan(semantic=self.semantic)
            )
            gc.freeze()
            return before, saved, plan

        def done(result: tuple[Plan | None, Plan | None, Plan]) -> None:
            before, saved, plan = result
            if self.plan is before:
                self._known_changes, self._edited = changes, self._edited or saved is not None
                self._set(plan)
            else:
                self._catch_up()

        def failed(error: DocorgError) -> None:
            self.problem = "Grouping was cancelled." if isinstance(error, Cancelled) else str(error)
            self._session.fail(error)
            self._changed()

        self._session.working.submit(work, done, failed, stage=Stage.GROUPING if self.plan is None else None)
