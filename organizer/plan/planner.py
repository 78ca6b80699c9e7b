"""Proposing a plan for a tree, and keeping one current as the tree and the user's decisions change."""

from collections.abc import Callable, Iterable

from organizer.errors import PlanError
from organizer.index.store import Index
from organizer.model import Document, Folder, Left, Plan, PlannedFile, parent_of, stamp_of
from organizer.plan import edits
from organizer.plan.candidates import candidates
from organizer.plan.decisions import carry_over, is_extra
from organizer.plan.places import Places
from organizer.plan.proposers import decisions, grouped
from organizer.plan.situation import Situation
from organizer.settings import Settings
from organizer.workers.progress import Progress

# Each claims the files that it can place, and leaves the rest to those after it.
PROPOSERS: tuple[Callable[[Situation], Iterable[Folder]], ...] = (
    decisions.propose,
    grouped.propose,
)


class Planner:
    """For one state of the index and the disk. What it has worked out is kept for its next call."""

    def __init__(self, index: Index, places: Places, settings: Settings, progress: Progress) -> None:
        self._index, self._places, self._layout = index, places, places.layout
        self._documents = index.view.documents
        self.situation = Situation(index.view, places, settings, progress, Plan(str(index.root)))

    def propose(self, asked: Plan, earlier: Plan | None = None) -> Plan:
        """A fresh plan with the options of `asked`, and the decisions of an `earlier` one."""
        loose, protected = candidates(asked, self._layout, self._documents)
        earlier = earlier and self._still_valid(earlier, loose)
        named = tuple(f for f in earlier.folders if f.chosen and not f.files) if earlier else ()
        start = asked._replace(root=str(self._index.root), folders=named, left=tuple(protected))
        plan = self._sorted(start, loose)
        return self.revise(carry_over(earlier, plan) if earlier else plan)

    def update(self, plan: Plan) -> Plan:
        """Drop files that have gone, find a place for new ones, and learn from the decisions."""
        loose, protected = candidates(plan, self._layout, self._documents)
        plan = self._still_valid(plan, loose)
        staying = [e for e in plan.left if e.code in ("in_place", "fits_nothing") and e.path in loose]
        placed = {path for file in plan.files() for path in self._layout.unit(file.path)}
        placed.update(entry.path for entry in staying)
        arrivals = {path: document for path, document in loose.items() if path not in placed}
        # What is left of the plan may be too little to file them by.
        if sum(not document.reason for document in arrivals.values()) > len(placed):
            return self.propose(plan, earlier=plan)
        left = (*(entry for entry in protected if entry.path not in placed), *staying)
        return self.revise(
            self._sorted(plan._replace(left=left, k=plan.k and 0), arrivals)._replace(k=plan.k)
        )

    def revise(self, plan: Plan) -> Plan:
        """Place the pending files again in the light of the decisions, and name every file."""
        return self.fitted(plan)

    def fitted(self, plan: Plan) -> Plan:
        """The plan with companions as on the disk, names that are free, and no move that changes nothing."""
        idle = {
            file.path for file in plan.files() if file.in_place and not (file.new_name or file.name_chosen)
        }
        if idle:
            plan = edits.without(plan, idle)
            plan = plan._replace(left=(*plan.left, *map(Left.in_place, idle)))
        accompanied = {f.path for f in plan.files() if f.companions or len(self._layout.unit(f.path)) > 1}
        plan = edits.changing(plan, accompanied, self._places.with_companions)
        plan = plan._replace(left=tuple(sorted(plan.left)), warnings=self._layout.warnings)
        return self._places.with_free_names(plan)

    def split(self, plan: Plan, name: str, k: int, nested: bool) -> Plan:
        files = {file.path: file for file in edits.files_within(plan, name)}
        situation = self.situation
        situation.plan = Plan(plan.root, k=k, only=())
        situation.loose = {path: self._documents[path] for path in files if path in self._documents}
        parts = list(grouped.propose(situation, name if nested else parent_of(name)))
        if len(parts) < 2:
            raise PlanError(f"The files of {name} are too few, or too much alike, to split.")
        parts = [part._replace(files=tuple(files[file.path] for file in part.files)) for part in parts]
        return self.revise(edits.replace_folder(plan, name, parts))

    def _sorted(self, plan: Plan, loose: dict[str, Document]) -> Plan:
        situation = self.situation
        situation.plan, situation.loose = plan, dict(loose)
        for propose in PROPOSERS:
            situation.claim(propose(situation))
        unclaimed = (
            Left(path, self._index.reason(document), "unreadable")
            if document.reason
            else Left.fitting_nothing(path)
            for path, document in situation.loose.items()
        )
        return situation.plan._replace(left=(*situation.plan.left, *unclaimed))

    def _still_valid(self, plan: Plan, loose: dict[str, Document]) -> Plan:
        folders = (
            folder._replace(
                name=self._places.as_on_disk(folder.name),
                files=tuple(self._restamped(file) for file in folder.files if self._stands(file, loose)),
            )
            for folder in plan.folders
        )
        return edits.with_folders(plan._replace(folders=()), folders)

    def _stands(self, file: PlannedFile, loose: dict[str, Document]) -> bool:
        document = self._documents.get(file.path)
        if document is None:
            return False
        the_users = file.decision != "pending" or file.name_chosen
        # A decision outlives an annotation, but not another document saved under the same name.
        same = file.stamp in ("", stamp_of(document.size, document.mtime_ns)) or (
            the_users and file.title == document.label
        )
        wanted = (the_users or is_extra(file)) and not self._layout.why_stays(file.path)
        return same and (file.path in loose or wanted)

    def _restamped(self, file: PlannedFile) -> PlannedFile:
        document = self._documents[file.path]
        # Another file may have taken its name since.
        return file._replace(
            stamp=stamp_of(document.size, document.mtime_ns), title=document.label, copy_number=0
        )
