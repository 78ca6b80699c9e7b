"""Proposing a plan for a tree, and keeping one current as the tree and the user's decisions change."""

from collections import Counter
from collections.abc import Callable, Iterable

from organizer.errors import PlanError
from organizer.index.store import Index
from organizer.model import Document, Folder, Left, Plan, parent_of
from organizer.model.plans import Renaming
from organizer.plan import edits
from organizer.plan.asking import combined
from organizer.plan.candidates import candidates, still_valid
from organizer.plan.decisions import carry_over
from organizer.plan.new_names import NewNames, in_own_folders
from organizer.plan.places import Places
from organizer.plan.preview import check_plan
from organizer.plan.proposers import decisions, duplicates, folders, kinds, rules, topics
from organizer.plan.rejections import Rejection, Rejections, with_rejections
from organizer.plan.situation import Situation
from organizer.settings import Settings
from organizer.workers.progress import Progress

# Each claims the files that it can place, and leaves the rest to those after it.
PROPOSERS: tuple[Callable[[Situation], Iterable[Folder]], ...] = (
    decisions.propose,
    rules.propose,
    duplicates.propose,
    folders.propose,
    kinds.propose,
    topics.propose,
)


class Planner:
    """For one state of the index and the disk, and one thread at a time. It keeps what it has worked out."""

    def __init__(self, index: Index, places: Places, settings: Settings, progress: Progress) -> None:
        self._index, self._places, self._layout = index, places, places.layout
        self._documents = index.view.documents
        self._alone: set[str] = set()
        self._new_names: dict[Renaming | None, NewNames] = {}
        self.situation = Situation(index.view, places, settings, progress, Plan(str(index.root)))

    def propose(self, asked: Plan, earlier: Plan | None = None) -> Plan:
        """A fresh plan with the options of `asked`, and the decisions of an `earlier` one."""
        loose, protected = candidates(asked, self._layout, self._documents)
        earlier = earlier and still_valid(earlier, loose, self._places, self._documents)
        named = tuple(f for f in earlier.folders if f.chosen and not f.files) if earlier else ()
        start = asked._replace(root=str(self._index.root), folders=named, left=tuple(protected))
        seen = {file.path for file in earlier.files()} if earlier else set()
        plan = self._with_rejections(_largest_first(self._sorted(start, loose)), loose.keys() - seen)
        return self.revise(carry_over(earlier, plan) if earlier else plan)

    def resume(self, earlier: Plan, asked: Plan) -> Plan:
        """Go on from a plan that the user hands in. Only a change of options calls for grouping afresh."""
        check_plan(earlier, self._layout.tree)
        wanted = combined(earlier, asked)
        plan = self.update(earlier) if wanted == earlier else self.propose(wanted, earlier)
        return self.with_renaming(plan, asked.rename) if asked.rename not in (None, plan.rename) else plan

    def update(self, plan: Plan) -> Plan:
        """Drop files that have gone, find a place for new ones, and learn from the decisions."""
        loose, protected = candidates(plan, self._layout, self._documents)
        plan = still_valid(plan, loose, self._places, self._documents)
        staying = [e for e in plan.left if e.code in ("in_place", "fits_nothing") and e.path in loose]
        placed = {path for file in plan.files() for path in self._layout.unit(file.path)}
        staying = [entry for entry in staying if entry.path not in placed]
        placed.update(entry.path for entry in staying)
        arrivals = {path: document for path, document in loose.items() if path not in placed}
        # What is left of the plan may be too little to file them by.
        if sum(not document.reason for document in arrivals.values()) > len(placed):
            return self.propose(plan, earlier=plan)
        left = (*(entry for entry in protected if entry.path not in placed), *staying)
        # A plan that was asked for `k` folders has them already.
        grown = self._sorted(plan._replace(root=str(self._index.root), left=left, k=plan.k and 0), arrivals)
        return self.revise(self._with_rejections(grown._replace(k=plan.k), arrivals))

    def revise(self, plan: Plan) -> Plan:
        """Place the pending files again in the light of the decisions, and find every file its name."""
        renamed = [file for file in plan.files() if file.new_name and file.in_place]
        # A loose file that only has a new name so far may yet find a folder.
        open_to_moving = {
            f.path for f in renamed if f.decision == "pending" and not (f.folder or f.name_chosen)
        }
        open_to_moving = open_to_moving if plan.rename else set()
        if renamed:
            plan = edits.without(plan, {file.path for file in renamed})
            plan = plan._replace(left=(*plan.left, *map(self._unplaced, open_to_moving)))
        plan = self.situation.learner.revise(plan)
        self.situation.progress.check()
        if renamed:
            plan = edits.placing(plan, in_own_folders(f for f in renamed if f.path not in open_to_moving))
        return self.fitted(self._names(plan.rename).given_to(plan) if plan.rename else plan)

    def fitted(self, plan: Plan) -> Plan:
        """The plan with companions as on the disk, names that are free, and no move that changes nothing."""
        if idle := {f.path for f in plan.files() if not (f.new_name or f.name_chosen) and f.in_place}:
            plan = edits.without(plan, idle)
            staying = (Left.in_place(path) if "/" in path else self._unplaced(path) for path in idle)
            plan = plan._replace(left=(*plan.left, *staying))
        unchanged = {f.path for f in plan.files() if f.name_chosen and not f.new_name and f.in_place}
        plan = edits.decide(plan, unchanged, "rejected") if unchanged else plan
        unchecked = [file for file in plan.files() if file.companions or file.path not in self._alone]
        accompanied = {f.path for f in unchecked if f.companions or len(self._layout.unit(f.path)) > 1}
        self._alone.update(file.path for file in unchecked if file.path not in accompanied)
        plan = edits.changing(plan, accompanied, self._places.with_companions)
        pending = dict.fromkeys(file.path for file in plan.files() if file.decision == "pending")
        left = tuple(sorted(map(self._titled, plan.left)))
        loose = {entry.path for entry in left if entry.code == "fits_nothing"}
        order = dict.fromkeys([path for path in plan.next if path in pending or path in loose]) | pending
        return self._places.with_free_names(plan._replace(left=left, next=tuple(order)))

    def with_renaming(self, plan: Plan, which: Renaming | None) -> Plan:
        """The plan with these names suggested, or with none."""
        return self.fitted(self._names(which).given_to(plan._replace(rename=which)))

    def with_renames_in_place(self, plan: Plan, which: Renaming) -> Plan:
        """Also suggest names for the files of the whole tree that the plan leaves where they are."""
        self._new_names.clear()
        movable, _ = candidates(Plan("", regroup=True), self._layout, self._documents)
        staying = movable.keys() - {file.path for file in plan.files()}
        plan = edits.placing(
            plan._replace(rename=which), self._names(which).in_place(map(Left.in_place, staying))
        )
        return self.fitted(plan._replace(warnings=self._layout.warnings))

    def with_spare_copies(self, plan: Plan) -> Plan:
        """Also set aside the identical copies in the whole tree, except those already decided on."""
        situation = self.situation
        decided = {file.path for file in plan.files() if file.decision != "pending"}
        situation.plan = Plan(plan.root)
        situation.claim(duplicates.propose_all(situation))
        spare = edits.without(situation.plan, decided)
        plan = edits.placing(plan._replace(warnings=self._layout.warnings), spare.folders)
        return self.fitted(self._with_rejections(plan, [file.path for file in spare.files()]))

    def split(self, plan: Plan, name: str, k: int, nested: bool) -> Plan:
        """A folder's own files. Its subfolders are drawn in only if it has none."""
        within = edits.files_within(plan, name)
        files = {file.path: file for file in [each for each in within if each.folder == name] or within}
        situation = self.situation
        others = (Folder(f.name, chosen=True) for f in plan.folders if nested or f.name != name)
        situation.plan = Plan(plan.root, tuple(others), k=k, only=())
        situation.loose = {path: self._documents[path] for path in files if path in self._documents}
        parts = list(topics.propose(situation, name if nested else parent_of(name)))
        if len(parts) < 2:
            raise PlanError(f"The files of {name} are too few, or too much alike, to split.")
        parts = [part._replace(files=tuple(files[file.path] for file in part.files)) for part in parts]
        return self.revise(edits.replace_folder(plan, name, parts))

    def _sorted(self, plan: Plan, loose: dict[str, Document]) -> Plan:
        self._new_names.clear()  # some may have been refused since
        situation = self.situation
        situation.plan, situation.loose = plan._replace(warnings=self._layout.warnings), dict(loose)
        for propose in PROPOSERS:
            situation.claim(propose(situation))
        return situation.plan._replace(left=(*situation.plan.left, *map(self._unplaced, situation.loose)))

    def _unplaced(self, path: str) -> Left:
        document = self._documents.get(path)
        if document and document.reason:
            return Left(path, self._index.reason(document), "unreadable")
        return Left.fitting_nothing(path)

    def _titled(self, entry: Left) -> Left:
        if entry.code == "fits_nothing" and "/" in entry.path:  # no better than the folder that it has
            return Left.in_place(entry.path)
        document = self._documents.get(entry.path) if entry.code == "fits_nothing" else None
        return entry._replace(title=document.title) if document and entry.title != document.title else entry

    def _with_rejections(self, plan: Plan, among: Iterable[str]) -> Plan:
        rejected = self._rejections()
        new = {path: rejected[path] for path in among if path in rejected} if rejected else {}
        return with_rejections(plan, new, self._places.open_folders() if new else ())

    def _names(self, which: Renaming | None) -> NewNames:
        def suggest(document: Document) -> str:
            from organizer.plan.renaming import suggested_name

            return (
                suggested_name(document, self._layout, self.situation.settings.names, which) if which else ""
            )

        if which not in self._new_names:
            refused = {path for path, each in self._rejections().items() if each.of_name}
            self._new_names[which] = NewNames(self._documents, suggest, refused)
        return self._new_names[which]

    def _rejections(self) -> dict[str, Rejection]:
        return Rejections(self._index.root).current(self.situation.view)


def _largest_first(plan: Plan) -> Plan:
    """Subfolders stay beside each other. Later edits keep this order, so that no row jumps."""
    sizes = Counter(file.folder.partition("/")[0] for file in plan.files())

    def rank(folder: Folder) -> tuple[int, str, int]:
        top = folder.name.partition("/")[0]
        return -sizes[top], top, -len(folder.files)

    return plan._replace(folders=tuple(sorted(plan.folders, key=rank)))
