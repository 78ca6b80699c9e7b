"""Filing arrivals with nobody there to ask: by rule, or confidently into a folder that exists."""

import time
from collections.abc import Callable, Iterator

from organizer.errors import Cancelled, DocorgError
from organizer.model import Document, Folder, Outcome, Plan, PlannedFile
from organizer.plan.saved_review import SavedReview
from organizer.scan.walk import Stat, Tree
from organizer.watch.lookout import Lookout
from organizer.workspace import Workspace

# Seconds for which a file must be seen unchanged. Its own times cannot tell: another machine may set them.
QUIET_SECONDS = 5.0
POLL_SECONDS = 0.5


class Filing:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lookout = Lookout()
        self._tree: Tree | None = None
        self._seen: dict[str, tuple[Stat, float]] = {}

    def once(self) -> Outcome:
        """One pass. A file that changes while it watches is left for the next."""
        self._scan()
        if self._seen:
            self._pause(QUIET_SECONDS)
            self._scan()
        return self._file(self._quiet())

    def continuously(self, on_error: Callable[[DocorgError], None]) -> Iterator[Outcome]:
        """Each pass that had something to move. A failure, such as a drive that is away, is outlasted."""
        planned_for: object = None
        quiet: dict[str, Stat] = {}
        failure = ""
        while True:
            try:
                if self._lookout.wants_scan(self._tree) or len(quiet) < len(self._seen):
                    self._scan()
                    quiet = self._quiet()
                    assert self._tree
                    # A new folder, or a file put into one, may be what a waiting file lacked.
                    state = (quiet, {folder: names for folder, names in self._tree.folders.items() if folder})
                    if state != planned_for:
                        outcome, planned_for = self._file(quiet), state
                        if outcome.moved or outcome.skipped:
                            yield outcome
                failure = ""
            except Cancelled:
                raise
            except DocorgError as error:
                if str(error) != failure:
                    on_error(error)
                failure, self._tree = str(error), None
            self._pause(QUIET_SECONDS / 2 if failure or len(quiet) < len(self._seen) else POLL_SECONDS)

    def _scan(self) -> None:
        with self._lookout.scanning():
            self._tree = self._workspace.index.scan(self._workspace.progress)
            now, before = time.monotonic(), self._seen
            self._seen = {
                path: before[path] if path in before and before[path][0] == stat else (stat, now)
                for path, stat in self._tree.files.items()
                if "/" not in path
            }

    def _quiet(self) -> dict[str, Stat]:
        now = time.monotonic()
        return {path: stat for path, (stat, since) in self._seen.items() if now - since >= QUIET_SECONDS}

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._workspace.progress.check()
            time.sleep(min(left, POLL_SECONDS))

    def _file(self, quiet: dict[str, Stat]) -> Outcome:
        workspace = self._workspace
        runs = workspace.runs()
        if not quiet:
            return Outcome(None, (), ())
        workspace.refresh(workspace.depth_for_plans())
        held = runs.taken_back(quiet) | _under_review(workspace)
        asked = Plan("", only=tuple(sorted(quiet.keys() - held)), k=0)
        plan = workspace.reading(lambda: workspace.planner(workspace.settings).propose(asked), None)
        indexed = workspace.index.view.documents

        def is_sure(file: PlannedFile, folder: Folder) -> bool:
            paths = (file.path, *file.companions)
            as_seen = all(
                p not in held and p in indexed and _is_as_seen(indexed[p], quiet.get(p)) for p in paths
            )
            fits = file.origin == "rule" or (
                folder.existing and file.confident and file.origin != "duplicate"
            )
            return as_seen and fits

        sure = (f._replace(files=tuple(file for file in f.files if is_sure(file, f))) for f in plan.folders)
        return runs.apply(workspace.preview(plan._replace(folders=tuple(sure)), "all"))


def _is_as_seen(document: Document, seen: Stat | None) -> bool:
    """The gate then makes sure that the file is still as it was indexed."""
    return seen is not None and (document.size, document.mtime_ns) == (seen.size, seen.mtime_ns)


def _under_review(workspace: Workspace) -> set[str]:
    plan = SavedReview(workspace.root).load() or Plan("")
    return {file.path for file in plan.files() if file.decision != "pending" or file.name_chosen}
