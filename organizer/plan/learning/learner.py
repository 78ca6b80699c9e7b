"""Revising a plan in the light of the user's folders and decisions."""

from typing import TYPE_CHECKING

from organizer.model import Folder, Left, Plan
from organizer.plan.edits import by_confidence
from organizer.plan.learning.by_kind import with_confidence_by_kind

if TYPE_CHECKING:
    from organizer.plan.learning.study import Study
    from organizer.plan.situation import Situation

_GUESSED = ("folder", "kind", "topic")


class Learner:
    """For one state of the index. Its first call compares the documents, and later calls are quick.

    numpy is imported only once there is a document to place.
    """

    def __init__(self, situation: "Situation") -> None:
        self._situation, self._documents = situation, situation.view.documents
        self._studies: dict[tuple[bool, bool], Study] = {}

    def revise(self, plan: Plan) -> Plan:
        """Place the pending files again, and set confidences, alternatives, guesses and the review's order.

        Decided files stay, and so do those placed by the user, by a rule or as duplicates.
        """
        folders = tuple(with_confidence_by_kind(folder, self._documents) for folder in plan.folders)
        is_new, plan = not plan.next, plan._replace(folders=folders, next=(), questions=0)
        if study := self._study(plan):
            from organizer.plan.learning.revising import revised

            plan = revised(plan, study, self._situation.progress)
        if is_new:  # later, a list that the user is reading keeps its order
            plan = plan._replace(
                folders=tuple(f._replace(files=by_confidence(f.files)) for f in plan.folders)
            )
        # Nothing is learnt from the others, and they are about as sure as a move can be.
        ordered = set(plan.next)
        others = [
            f
            for folder in plan.folders
            for f in folder.files
            if f.decision == "pending" and f.path not in ordered
        ]
        paths = [file.path for file in sorted(others, key=lambda file: (-file.confidence, file.path))]
        return plan._replace(next=(*plan.next[: plan.questions], *paths, *plan.next[plan.questions :]))

    def file_loose(self) -> list[Folder]:
        """The folders that the situation's loose files fit: the user's, and those of the plan so far."""
        situation, plan = self._situation, self._situation.plan
        loose = [path for path, document in situation.loose.items() if not document.reason]
        has_subfolders = len(situation.places.layout.tree.folders) > 1
        if not loose or not (plan.folders or (has_subfolders and not plan.regroup)):
            return []
        from organizer.plan.learning.revising import joined

        plan = plan._replace(left=(*plan.left, *map(Left.fitting_nothing, loose)))
        study = self._study(plan)
        return joined(plan, study, loose) if study else []

    def _study(self, plan: Plan) -> "Study | None":
        """The last one, unless the plan has a document to place that it lacks."""
        scope = plan.regroup, bool(plan.into)
        study = self._studies.get(scope)
        known = study.rows if study else {}
        loose = [entry.path for entry in plan.left if entry.code == "fits_nothing"]
        unknown = [file for folder in plan.folders for file in folder.files if file.path not in known]
        pending = (file.path for file in unknown if file.decision == "pending" and file.origin in _GUESSED)
        if any(self._is_readable(path) for path in (*loose, *pending) if path not in known):
            from organizer.plan.learning.study import Study

            staying = (entry.path for entry in plan.left if entry.code == "in_place")
            paths = [*loose, *staying, *(file.path for file in plan.files())]
            study = Study(self._situation, plan, set(filter(self._is_readable, paths)))
            self._studies = {scope: study}
        return study

    def _is_readable(self, path: str) -> bool:
        return path in self._documents and not self._documents[path].reason
