"""Proposing a plan for a tree, and keeping one current as the tree changes."""

from collections.abc import Collection, Iterable

from organizer.errors import PlanError
from organizer.index.store import Index
from organizer.model import (
    MOST_EMBEDDED,
    Document,
    Folder,
    Plan,
    PlannedFile,
    Skipped,
    extension_of,
    joined,
    parent_of,
    stamp_of,
)
from organizer.plan import edits
from organizer.plan.edits import IN_PLACE
from organizer.plan.places import Places
from organizer.scan.projects import SOURCE_CODE
from organizer.settings import Settings
from organizer.text.filenames import name_key
from organizer.workers.progress import Progress

# Among companions, the paper speaks for its notes and its citation.
_LEADING_KINDS = ("pdf", "epub", "docx", "doc", "odt", "pptx", "ppt", "html")


class Planner:
    def __init__(self, index: Index, places: Places, settings: Settings, progress: Progress) -> None:
        self._index, self._layout, self._settings, self._progress = index, places.layout, settings, progress
        self._view = index.view
        self._documents = self._view.documents
        self._places = places

    def propose(self, k: int | None, regroup: bool, only: Collection[str] | None) -> Plan:
        scope = None if only is None else tuple(sorted(only))
        plan = Plan(str(self._index.root), warnings=self._layout.warnings, regroup=regroup, only=scope)
        loose, left = self._candidates(plan)
        if self._settings.semantic and len(loose) > MOST_EMBEDDED:
            unused = (
                f"The embedding model is not used to group more than {MOST_EMBEDDED:,} documents at once."
            )
            plan = plan._replace(warnings=(*plan.warnings, unused))
        examples = {} if regroup else self._filed(exclude=set(scope or ()))
        folders, unsorted = self._sort(loose, k, examples, keep_homes=regroup)
        return self._finish(edits.with_folders(plan, folders), left + unsorted)

    def update(self, plan: Plan) -> Plan:
        """Drop files that have gone, and find a place for new ones. The rest stays as it is."""
        loose, left = self._candidates(plan)
        leaders = {document.path for document in loose}
        kept = [
            folder._replace(files=tuple(map(self._restamped, self._still_valid(folder.files, leaders))))
            for folder in plan.folders
        ]
        settled = [entry for entry in plan.left if entry.reason == IN_PLACE and entry.path in leaders]
        placed = {path for folder in kept for file in folder.files for path in self._layout.unit(file.path)}
        placed.update(entry.path for entry in settled)
        arrivals = [document for document in loose if document.path not in placed]
        if len(arrivals) > len(placed):  # what is left of the plan is too little to file them by
            fresh = self.propose(None, plan.regroup, plan.only)
            return self._finish(edits.carry_over(plan._replace(folders=tuple(kept)), fresh))
        examples = self._filed(exclude=placed | leaders) if arrivals else {}
        for folder in kept if arrivals else ():
            if members := self._readable(file.path for file in folder.files if file.decision != "rejected"):
                examples.setdefault(folder.name, []).extend(members)
        folders, unsorted = self._sort(arrivals, None, examples)
        plan = plan._replace(folders=tuple(kept), warnings=self._layout.warnings)
        left = [entry for entry in left if entry.path not in placed]
        return self._finish(edits.with_folders(plan, folders), left + settled + unsorted)

    def split(self, plan: Plan, name: str, k: int, nested: bool) -> Plan:
        folder = edits.find(plan, name)
        members = self._readable(file.path for file in folder.files)
        taken = [each.name for each in plan.folders if nested or each is not folder]
        parts, _ = self._sort(members, k, {}, name if nested else parent_of(name), taken)
        if len(parts) < 2:
            raise PlanError(f"The files of {name} are too few, or too much alike, to split.")
        before = {file.path: file for file in folder.files}
        parts = [
            p._replace(files=tuple(f._replace(decision=before.pop(f.path).decision) for f in p.files))
            for p in parts
        ]
        plan = edits.replace_folder(plan, name, [*parts, folder._replace(files=tuple(before.values()))])
        return self._finish(plan)

    def _sort(
        self,
        loose: list[Document],
        k: int | None,
        examples: dict[str, list[Document]],
        parent: str = "",
        taken: Iterable[str] = (),
        keep_homes: bool = False,
    ) -> tuple[list[Folder], list[Skipped]]:
        if not loose or (k == 0 and not examples):
            return [], [Skipped(d.path, "no folder to join, and no new one was asked for") for d in loose]
        from organizer.index.corpus import Corpus
        from organizer.plan.sorting import Request, sort_documents

        # A new name may be that of an open folder, which it then joins, but of nothing else.
        beside = (joined(parent, name) for name in self._layout.tree.folders.get(parent, ()))
        blocked = [path for path in beside if not self._places.exists(path) or self._layout.why_closed(path)]
        request = Request(
            loose, k, examples, frozenset(map(name_key, [*blocked, *taken])), parent, keep_homes
        )
        found = sort_documents(Corpus(self._view, self._settings, self._progress), request)
        return [f._replace(name=self._places.as_on_disk(f.name)) for f in found.folders], found.left

    def _candidates(self, plan: Plan) -> tuple[list[Document], list[Skipped]]:
        """The documents that lead a unit which may move, and every other file in scope with its reason."""
        tree, layout = self._layout.tree, self._layout
        paths = [*tree.files, *tree.untouched] if plan.only is None else plan.only
        if plan.only is None and not plan.regroup:
            paths = [path for path in paths if "/" not in path]
        loose: dict[str, Document] = {}
        left = []
        for path in paths:
            document = self._documents.get(path)
            if reason := layout.why_stays(path):
                left.append(Skipped(path, reason))
            elif document is not None:
                unit = layout.unit(path)
                leader = (
                    document if len(unit) == 1 else min(self._readable(unit), key=_rank, default=document)
                )
                if leader.reason:
                    left.append(Skipped(path, self._index.reason(document)))
                else:
                    loose[leader.path] = leader
        return list(loose.values()), left

    def _filed(self, exclude: set[str]) -> dict[str, list[Document]]:
        examples: dict[str, list[Document]] = {}
        for path, document in self._documents.items():
            if (
                "/" in path
                and not document.reason
                and path not in exclude
                and extension_of(path) not in SOURCE_CODE
            ):
                examples.setdefault(parent_of(path), []).append(document)
        return {folder: found for folder, found in examples.items() if not self._layout.why_closed(folder)}

    def _readable(self, paths: Iterable[str]) -> list[Document]:
        return [document for path in paths if (document := self._documents.get(path)) and not document.reason]

    def _still_valid(self, files: Iterable[PlannedFile], leaders: set[str]) -> Iterable[PlannedFile]:
        for file in files:
            document = self._documents.get(file.path)
            if document is None:
                continue
            # A decision outlives an annotation, but not another document saved under the same name.
            decided = file.decision == "rejected" or (
                file.decision == "accepted" and file.title == document.label
            )
            same = decided or file.stamp in ("", stamp_of(document.size, document.mtime_ns))
            movable = file.path in leaders or (
                file.decision == "accepted" and not self._layout.why_stays(file.path)
            )
            if same and movable:
                yield file

    def _restamped(self, file: PlannedFile) -> PlannedFile:
        document = self._documents[file.path]
        # The target is found afresh as well, since another file may have taken it.
        return file._replace(
            stamp=stamp_of(document.size, document.mtime_ns), title=document.label, target=""
        )

    def _finish(self, plan: Plan, staying: Iterable[Skipped] | None = None) -> Plan:
        folders, left = [], list(plan.left if staying is None else staying)
        for folder in plan.folders:
            files = []
            for file in folder.files:
                if parent_of(file.path) == folder.name:
                    left.append(Skipped(file.path, IN_PLACE))
                    continue
                files.append(self._places.with_companions(file))
            if files:
                folders.append(folder._replace(files=tuple(files)))
        return self._places.settle(plan._replace(folders=tuple(folders), left=tuple(sorted(left))))


def _rank(document: Document) -> tuple[int, int, str]:
    kind = _LEADING_KINDS.index(document.format) if document.format in _LEADING_KINDS else len(_LEADING_KINDS)
    return kind, -document.size, document.path
