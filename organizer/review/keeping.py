"""Storing a review so that several docorgs on one folder lose none of each other's decisions."""

import threading

from organizer.model import Plan
from organizer.plan.decisions import adopt
from organizer.plan.rejections import Rejections, refused_folders, with_rejections
from organizer.plan.saved_review import SavedReview
from organizer.workspace import Workspace


class Keeping:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._saved, self._rejections = SavedReview(workspace.root), Rejections(workspace.root)
        self._lock = threading.Lock()
        # As this review last exchanged them with the disk: what differs since is one side's doing.
        self._common = Plan("")
        self._refused: dict[str, str] = {}
        self._heeded: tuple[int, int] | None = None

    def open(self) -> Plan | None:
        with self._lock:
            if (plan := self._saved.load()) is None:
                return None
            self._common, self._refused = plan, refused_folders(plan)
            return self._with_new_rejections(plan)

    def discard(self) -> None:
        self._saved.save(None)

    def exchange(self, plan: Plan, worth_saving: bool) -> Plan:
        """Save the plan, and return it with what others have decided meanwhile."""
        if plan is self._common and not self._saved.has_news() and self._rejections.edition() == self._heeded:
            return plan
        with self._lock, self._saved.changing():
            refused = refused_folders(plan)
            if refused != self._refused:
                new = {path: folder for path, folder in refused.items() if self._refused.get(path) != folder}
                present = {*(file.path for file in plan.files()), *(entry.path for entry in plan.left)}
                taken_back = {p: f for p, f in self._refused.items() if p not in refused and p in present}
                self._rejections.record(self._workspace.index.view, new, taken_back)
            if self._saved.has_news() and (theirs := self._saved.load()):
                plan = adopt(plan, theirs, self._common)
                worth_saving = True
            plan = self._with_new_rejections(plan)
            if worth_saving and plan is not self._common:
                self._saved.save(plan if plan.folders else None)
            self._common, self._refused = plan, refused_folders(plan)
            return plan

    def _with_new_rejections(self, plan: Plan) -> Plan:
        self._heeded = self._rejections.edition()
        stored = self._rejections.current(self._workspace.index.view)
        unheeded = (
            [f.path for f in plan.files() if f.decision != "rejected" and f.path in stored] if stored else []
        )
        return with_rejections(plan, {path: stored[path] for path in unheeded}, ())
