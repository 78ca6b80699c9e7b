"""The facade that the command line, the interface and users' programs share. It only sequences."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from organizer.errors import Busy, DocorgError, UsageError
from organizer.model import (
    Accept,
    Document,
    DuplicateGroup,
    Evaluation,
    Hit,
    IndexReport,
    Outcome,
    Plan,
    Preview,
    Run,
    SearchResults,
)
from organizer.model.documents import Depth
from organizer.model.plans import Renaming
from organizer.model.runs import Selection
from organizer.settings import Options, Rule, Settings, load_settings
from organizer.workers.progress import Progress
from organizer.workspace import PathLike, Result, Workspace

if TYPE_CHECKING:
    from organizer.browse import Browser
    from organizer.plan.planner import Planner
    from organizer.review import Review
    from organizer.watch.indexing import Watcher

# Seconds that a search waits for another docorg to finish indexing, before it answers from what is there.
SEARCH_PATIENCE = 15


class Organizer:
    """One folder. Keyword options are those of the config file, which they override.

    Every verb that reads the index refreshes it first, unless `refresh` is False. Each imports its
    stage when called, so that a search never waits for numpy.
    """

    def __init__(
        self,
        folder: PathLike,
        *,
        progress: Progress | None = None,
        refresh: bool = True,
        must_exist: bool = True,
        **options: Unpack[Options],
    ) -> None:
        self.root = Path(os.path.realpath(os.path.expanduser(folder)))
        if must_exist and not os.path.isdir(self.root):
            raise DocorgError(
                f"{folder} is not a folder." if os.path.exists(self.root) else f"There is no folder {folder}."
            )
        self.progress = progress or Progress()
        self._workspace = Workspace(self.root, load_settings().override(**options), self.progress, refresh)

    @property
    def settings(self) -> Settings:
        return self._workspace.settings

    def reporting_to(self, progress: Progress) -> AbstractContextManager[None]:
        """Within this, the calling thread's work has its own progress."""
        return self._workspace.progress.reporting_to(progress)

    # Finding

    def index(self, on_commit: Callable[[], None] | None = None) -> IndexReport:
        """`on_commit` is called whenever more documents have become searchable."""
        from organizer.workspace.forgetting import purge_other_indexes

        report = self._workspace.refresh(Depth.WHOLE, on_commit=on_commit)
        purge_other_indexes(self.root, self._workspace.progress)
        return report

    def search(self, query: str, limit: int = 20) -> SearchResults:
        workspace, notes = self._workspace, []
        try:
            if workspace.refreshes:
                workspace.refresh(Depth.WHOLE, patience=SEARCH_PATIENCE)
        except Busy as busy:
            workspace.index.reload()
            notes.append(str(busy))
        workspace.embed()
        results = workspace.reading(lambda: workspace.searcher().search(query, limit), None)
        notes += filter(None, [workspace.index.unread_note()])
        return results._replace(notes=(*results.notes, *notes), unread=workspace.index.unread().files)

    def similar(self, file: PathLike, limit: int = 10) -> list[Hit]:
        return self._workspace.reading(lambda: self.browser().similar(self._workspace.relative(file), limit))

    def duplicates(self) -> list[DuplicateGroup]:
        return self._workspace.reading(self.browser().duplicates, Depth.TEXT)

    def info(self, file: PathLike) -> Document:
        return self._workspace.reading(lambda: self._workspace.document(file))

    def correct(self, file: PathLike, **facts: str | Sequence[str] | None) -> Document:
        """Set its `title`, `authors`, `date`, `issuer` or `kind`. An empty value means unknown."""
        self.browser().correct(self.info(file).path, **facts)
        self._workspace.refresh(Depth.OPENINGS)
        return self._workspace.document(file)

    def uncorrect(self, file: PathLike) -> bool:
        """Go back to what the file says of itself. Returns whether it had been corrected."""
        from organizer.index import corrections

        was_corrected = corrections.take_back(self.root, self.info(file))
        self._workspace.refresh(Depth.OPENINGS)
        return was_corrected

    def former_names(self) -> Mapping[str, tuple[str, ...]]:
        """For each name that docorg has given a file, those that it had before."""
        return self._workspace.former_names()

    # Planning: nothing moves

    def plan(
        self,
        k: int | None = None,
        *,
        regroup: bool = False,
        only: Collection[PathLike] | None = None,
        into: Collection[str] = (),
        rename: Renaming | None = None,
        start: Plan | PathLike | None = None,
        **options: Unpack[Options],
    ) -> Plan:
        """Propose `k` new folders, or as many as seem right. A `start` plan's decisions are kept."""
        from organizer.plan.asking import asked_for

        if isinstance(only, str):
            raise UsageError("only takes a list of paths, not one string.")
        paths = None if only is None else [self._workspace.relative(file) for file in only]
        asked = asked_for(k, regroup, paths, into, rename)
        if start is None:
            return self._planning(lambda planner: planner.propose(asked), options)
        earlier = _as_plan(start)
        return self._planning(lambda planner: planner.resume(earlier, asked), options)

    def update(self, plan: Plan, **options: Unpack[Options]) -> Plan:
        """The plan with vanished files dropped, new ones placed, and its decisions learned from."""
        return self.plan(start=plan, **options)

    def split(
        self, plan: Plan, folder: str, k: int = 2, *, nested: bool = False, **options: Unpack[Options]
    ) -> Plan:
        return self._planning(lambda planner: planner.split(plan, folder, k, nested), options)

    def rename(self, which: Renaming = "meaningless") -> Plan:
        """A plan that only renames, in place, in the whole tree."""
        from organizer.plan.asking import asked_for

        empty = asked_for(only=(), rename=which)._replace(root=str(self.root))
        return self._planning(lambda planner: planner.with_renames_in_place(empty, which), {})

    def duplicates_plan(self) -> Plan:
        """A plan that sets the spare copies of identical files aside."""
        return self._planning(lambda planner: planner.with_spare_copies(Plan(str(self.root), only=())), {})

    def evaluate(
        self,
        k: int | None = None,
        *,
        auto: bool = False,
        export: PathLike | None = None,
        **options: Unpack[Options],
    ) -> Evaluation:
        from organizer.plan.evaluation import evaluate

        settings, folder = self.settings.override(**options), Path(export) if export else None
        return self._workspace.reading(lambda: evaluate(self._workspace.corpus(settings), k, auto, folder))

    def rules(self) -> list[Rule]:
        """This folder's saved rules, and then those of the config file."""
        from organizer.plan.rules import rules_for

        return rules_for(self.root, self.settings)

    def add_rule(self, query: str, folder: str) -> None:
        from organizer.plan.rules import save_rule

        save_rule(self.root, query, self._workspace.places().destination(folder.strip("/")))

    def remove_rule(self, query: str) -> None:
        from organizer.plan.rules import remove_rule

        remove_rule(self.root, query)

    # Moving

    def preview(self, plan: Plan | PathLike, accept: Accept | None = None) -> Preview:
        if accept not in (None, "all", "confident"):
            raise UsageError(f'accept must be "all" or "confident", not {accept!r}.')
        return self._workspace.preview(_as_plan(plan), accept)

    def apply(
        self, plan: Plan | PathLike, accept: Accept | None = None, *, previewed: Preview | None = None
    ) -> Outcome:
        """Move the accepted files of a plan or plan file. With `previewed`, only as that showed."""
        plan = _as_plan(plan)
        current = self.preview(plan, accept)
        self._workspace.remember_rejections(plan)
        return self._workspace.move(current, previewed)

    def undo(
        self,
        run: int | Iterable[int] | None = None,
        file: PathLike | Iterable[PathLike] | None = None,
        *,
        folder: PathLike | None = None,
        dry_run: bool = False,
        previewed: Outcome | None = None,
    ) -> Outcome:
        """Take back runs, by default the latest, or only some files, or what went to one folder."""
        relative = self._workspace.relative
        runs = () if run is None else (run,) if isinstance(run, int) else tuple(run)
        files = () if file is None else [file] if isinstance(file, str | os.PathLike) else file
        selection = Selection(runs, tuple(map(relative, files)), None if folder is None else relative(folder))
        return self._workspace.runs().undo(selection, dry_run, previewed)

    def finish(self, *, dry_run: bool = False) -> Outcome:
        """Complete an apply or undo that was interrupted."""
        return self._workspace.runs().finish(dry_run)

    def history(self, query: str = "") -> list[Run]:
        return self._workspace.runs().history(query)

    def interrupted(self) -> Run | None:
        return self._workspace.runs().interrupted()

    def watch(self, once: bool = False, on_error: Callable[[DocorgError], None] = print) -> Iterator[Outcome]:
        """File arrivals unattended, and yield each run. Only with `once` does it end, or raise a failure."""
        from organizer.watch.filing import Filing

        filing = Filing(self._workspace)
        return iter([filing.once()]) if once else filing.continuously(on_error)

    def forget(self) -> bool:
        """Delete the index, and the saved review, which quotes from it. The journal stays."""
        from organizer.workspace.forgetting import forget

        return forget(self._workspace.index, self._workspace.progress).had_index

    def unprotect(self) -> None:
        """Let files move in this folder, though it is a project or lies in one."""
        from organizer.scan import lifting

        lifting.lift(self.root)

    def protect(self) -> None:
        from organizer.scan import lifting

        lifting.restore(self.root)

    # Longer conversations, as the interface holds them

    def review(self) -> "Review":
        from organizer.review import Review

        return Review(self._workspace)

    def browser(self) -> "Browser":
        from organizer.browse import Browser

        return Browser(self._workspace)

    def watcher(self) -> "Watcher":
        from organizer.watch.indexing import Watcher

        return Watcher(self._workspace)

    def _planning(self, work: Callable[["Planner"], Result], options: Options) -> Result:
        workspace, settings = self._workspace, self.settings.override(**options)
        return workspace.reading(
            lambda: work(workspace.planner(settings)), workspace.depth_for_plans(settings)
        )


def _as_plan(plan: Plan | PathLike) -> Plan:
    from organizer.plan.jsonform import load

    if isinstance(plan, Plan):
        return plan
    with open(plan, "rb") as file:
        return load(file)
