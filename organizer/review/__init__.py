"""A plan under review: deciding, learning, taking back, and keeping it saved and current.

Any thread may read `plan` and call `decide`, `edit` and `take_back`, which are quick. The other methods
are slow, and for one thread at a time: what is decided while they work is carried into their result.
"""

import threading
from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Any

from organizer.model import Decision, Folder, Outcome, Plan, PlannedFile, Preview
from organizer.model.plans import Renaming
from organizer.plan import edits
from organizer.plan.decisions import adopt
from organizer.plan.planner import Planner
from organizer.review.embedding import ModelUse
from organizer.review.keeping import Keeping
from organizer.review.undoing import Applied, after_undo
from organizer.workspace import Workspace

MOST_EDITS_KEPT = 200


class Review:
    def __init__(self, workspace: Workspace) -> None:
        self.plan: Plan | None = None
        self._workspace = workspace
        self.model = ModelUse(workspace)
        self._keeping = Keeping(workspace)
        self._lock = threading.Lock()
        # Earlier plans, each with how much of the news from other docorgs it has.
        self._earlier: deque[tuple[Plan, int]] = deque(maxlen=MOST_EDITS_KEPT)
        self._news: list[tuple[Plan, Plan]] = []
        self._applied: Applied | None = None
        self._touched = self._made_with_model = False
        self._provisional = True
        self._taught: Plan | None = None

    def decide(self, files: Sequence[PlannedFile], decision: Decision) -> None:
        """`files` are as the user saw them: the decision is about that folder, wherever they are by now."""

        def decided(plan: Plan) -> Plan:
            shown = {file.path for file in files}
            folders = {file.folder for file in files}
            now = {f.path: each.name for each in plan.folders if each.name in folders for f in each.files}
            moved_on = [
                Folder(file.folder, files=(file._replace(copy_number=0),))
                for file in files
                if now.get(file.path) != file.folder
            ]
            return edits.decide(edits.placing(plan, moved_on) if moved_on else plan, shown, decision)

        self.edit(decided)

    def edit(self, change: Callable[[Plan], Plan]) -> None:
        with self._lock:
            if self.plan is not None:
                self._set(change(self.plan), is_edit=True)

    def take_back(self) -> bool:
        """What other docorgs have decided since stays. The plan may be behind the disk, until `catch_up`."""
        with self._lock:
            if not self._earlier:
                return False
            plan, known = self._earlier.pop()
            for before, after in self._news[known:]:
                plan = adopt(plan, after, before)
            self.plan = self._taught = plan
            return True

    def rearrange(self, change: Callable[[Plan], Plan]) -> None:
        """An edit that sends files elsewhere or renames them, and so needs the disk."""
        self._work(lambda planner, plan: planner.fitted(change(plan)))

    def learn(self) -> int | None:
        """Place the pending files again. How many changed folder; None if there was nothing to learn."""
        before = self.plan
        if before is None or before is self._taught:
            return None
        after = self._planner().revise(before)
        with self._lock:
            if self.plan is not before:  # the newer decision will be learned from in its turn
                return None
            self.plan = self._taught = after
        places = {file.path: file.folder for file in before.files()}
        return sum(places.get(file.path, "") != file.folder for file in after.files())

    def catch_up(self, all_is_read: bool = True) -> None:
        """Open the review, or bring it level with the index.

        A plan made before all was read is made again, so that it is the same however indexing went,
        but not once the user has begun to work on it.
        """

        def current(planner: Planner, plan: Plan) -> Plan:
            afresh = self._provisional and not self._touched
            return planner.propose(plan) if afresh else planner.update(plan)

        self._work(current, is_edit=False)
        self._provisional = self._provisional and not all_is_read

    def improve(self) -> None:
        """Group the undecided files afresh if the model has been turned on or off, or is ready at last."""
        if self.plan is not None and self.model.settings().semantic != self._made_with_model:
            self._work(lambda planner, plan: planner.propose(plan, earlier=plan), is_edit=self._touched)
            self._made_with_model = self.model.settings().semantic

    def replan(self, **asked: Any) -> None:
        """Group afresh, with these fields of the plan changed, and keep what the user has decided."""
        self._work(lambda planner, plan: planner.propose(plan._replace(**asked), earlier=plan))

    def resize(self, step: int) -> None:
        """More or fewer new folders."""
        plan = self.plan or Plan("")
        made = sum(
            plan.regroup or (not f.existing and any(file.origin == "topic" for file in f.files))
            for f in plan.folders
        )
        self.replan(k=max(made + step, 0 if not plan.regroup and made < len(plan.folders) else 1))

    def confine(self, paths: Collection[str] | None) -> None:
        self.replan(only=None if paths is None else tuple(sorted(paths)), regroup=False, k=None)

    def start_over(self) -> None:
        if self.plan is None:
            self._keeping.discard()
        self._work(lambda planner, _: planner.propose(self._blank()))

    def split(self, folder: str, nested: bool) -> None:
        self._work(lambda planner, plan: planner.split(plan, folder, 2, nested))

    def suggest_names(self, which: Renaming | None) -> None:
        self._work(lambda planner, plan: planner.with_renaming(plan, which))

    def toggle_new_names(self, paths: Collection[str]) -> None:
        """Let these files keep their names. If all do already, suggest names for them again."""

        def toggled(planner: Planner, plan: Plan) -> Plan:
            chosen = set(paths)
            keep = any(file.new_name for file in plan.files() if file.path in chosen)
            plan = edits.changing(
                plan, chosen, lambda f: f._replace(new_name="", name_chosen=keep, copy_number=0)
            )
            return planner.fitted(plan) if keep else planner.with_renaming(plan, plan.rename)

        self._work(toggled)

    def suggest_names_everywhere(self) -> None:
        self._work(lambda planner, plan: planner.with_renames_in_place(plan, plan.rename or "meaningless"))

    def set_copies_aside(self) -> None:
        self._work(lambda planner, plan: planner.with_spare_copies(plan))

    def apply(self, shown: Preview) -> Outcome:
        """Make the moves that were confirmed, less any that another docorg has rejected since."""
        self.save()
        return self._workspace.move(self._workspace.preview(self.plan or self._blank()), shown)

    def files_moved(self, outcome: Outcome) -> None:
        """Undoing what was just applied brings those files back into the review, to be corrected."""
        with self._lock:
            if self.plan is None:
                return
            if self._applied and self._applied.run == outcome.run:
                self._set(
                    after_undo(self.plan, self._applied, outcome.moved, bool(self._earlier)), is_edit=True
                )
            else:
                self._applied = Applied(outcome.run, self.plan, len(outcome.moved))
                rest = edits.after_moves(self.plan, outcome.moved)
                self._set(rest if rest.folders else self._blank()._replace(rename=rest.rename), is_edit=True)
            self._earlier.clear()

    def save(self) -> bool:
        """Store the decisions, and take in those that another docorg has stored. Whether there were any."""
        before = self.plan
        if before is None:
            return False
        after = self._keeping.exchange(before, self._touched)
        if after is not before:
            self._commit(before, after, is_edit=False)
            self._news.append((before, after))
            self._touched = True
        return after is not before

    def _blank(self) -> Plan:
        return Plan(str(self._workspace.root), rename="meaningless")

    def _planner(self) -> Planner:
        return self._workspace.planner(self.model.settings())

    def _work(self, change: Callable[[Planner, Plan], Plan], is_edit: bool = True) -> None:
        start = before = self.plan
        if start is None:
            start = self._keeping.open()
            self._touched = start is not None
            self._made_with_model = self.model.wanted if start else self.model.settings().semantic
        self._commit(before, change(self._planner(), start or self._blank()), is_edit)

    def _commit(self, before: Plan | None, after: Plan, is_edit: bool) -> None:
        while True:
            with self._lock:
                if (meanwhile := self.plan) is before or meanwhile is None or before is None:
                    return self._set(after, is_edit)
            before, after = meanwhile, adopt(after, meanwhile, before)

    def _set(self, plan: Plan, is_edit: bool) -> None:
        if is_edit and self.plan is not None:
            self._earlier.append((self.plan, len(self._news)))
        self.plan, self._touched = plan, self._touched or is_edit
