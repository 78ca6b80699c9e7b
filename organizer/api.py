"""The facade that the command line, the interface and users' programs share. It only sequences."""

import os
from collections.abc import Callable, Collection
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from organizer.errors import Busy, DocorgError, UsageError
from organizer.index.store import Index
from organizer.model import (
    Accept,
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
from organizer.settings import load_settings
from organizer.workers.progress import Progress

if TYPE_CHECKING:
    from organizer.index.corpus import Corpus
    from organizer.plan.memory import Memory
    from organizer.plan.places import Places
    from organizer.plan.planner import Planner
    from organizer.search.searcher import Searcher

Result = TypeVar("Result")
PathLike = str | os.PathLike[str]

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
        **options: Any,
    ) -> None:
        self.root = Path(os.path.realpath(os.path.expanduser(folder)))
        if must_exist and not os.path.isdir(self.root):
            raise DocorgError(
                f"{folder} is not a folder." if os.path.exists(self.root) else f"There is no folder {folder}."
            )
        self.settings = load_settings().override(**options)
        self.progress = progress or Progress()
        self.store = Index(self.root, self.settings)
        self._refreshes = refresh
        self._searcher: Searcher | None = None

    def index(self, on_commit: Callable[[], None] | None = None) -> IndexReport:
        """`on_commit` is called whenever more documents have become searchable."""
        return self.store.refresh(self.progress, on_commit)

    def search(self, query: str, limit: int = 20) -> SearchResults:
        notes: tuple[str, ...] = ()
        try:
            if self._refreshes:
                self.store.refresh(self.progress, patience=SEARCH_PATIENCE)
        except Busy as busy:
            self.store.reload()
            notes = (str(busy),)
        results = self.store.rebuilding_if_damaged(
            lambda: self.searcher().search(query, limit), self.progress
        )
        return results._replace(notes=results.notes + notes)

    def similar(self, file: PathLike, limit: int = 10) -> list[Hit]:
        from organizer.index.likeness import similar

        return self._reading(lambda: similar(self._corpus(), self._relative(file), limit))

    def duplicates(self) -> list[DuplicateGroup]:
        from organizer.index.likeness import duplicates

        return self._reading(lambda: duplicates(self._corpus(), self.root))

    def plan(
        self,
        k: int | None = None,
        *,
        regroup: bool = False,
        only: Collection[PathLike] | None = None,
        **options: Any,
    ) -> Plan:
        """Propose `k` new folders, or as many as seem right. Nothing moves."""
        if k is not None and k < 0:
            raise UsageError("k cannot be negative.")
        if isinstance(only, str):
            raise UsageError("only takes a list of paths, not one string.")
        paths = None if only is None else [self._relative(file) for file in only]
        asked = Plan("", regroup=regroup, only=None if paths is None else tuple(sorted(paths)), k=k)
        return self._remembering(self._reading(lambda: self._planner(**options).propose(asked)))

    def update(self, plan: Plan, **options: Any) -> Plan:
        """The plan with vanished files dropped and new ones placed; its decisions stay."""
        return self._remembering(self._reading(lambda: self._planner(**options).update(plan)), known=plan)

    def saved_review(self) -> Plan | None:
        """The review that the interface last saved, with any rejections made since."""
        plan = self.memory().review()
        return plan and self._remembering(plan)

    def split(self, plan: Plan, folder: str, k: int = 2, *, nested: bool = False, **options: Any) -> Plan:
        return self._reading(lambda: self._planner(**options).split(plan, folder, k, nested))

    def evaluate(
        self, k: int | None = None, *, auto: bool = False, export: PathLike | None = None, **options: Any
    ) -> Evaluation:
        from organizer.plan.evaluation import evaluate

        return self._reading(
            lambda: evaluate(self._corpus(**options), k, auto, Path(export) if export else None)
        )

    def preview(self, plan: Plan | PathLike, accept: Accept | None = None) -> Preview:
        from organizer.plan.preview import preview
        from organizer.scan.layout import Layout

        if accept not in (None, "all", "confident"):
            raise UsageError(f'accept must be "all" or "confident", not {accept!r}.')
        return preview(_as_plan(plan), Layout(self.store.scan(self.progress)), accept)

    def apply(
        self, plan: Plan | PathLike, accept: Accept | None = None, *, previewed: Preview | None = None
    ) -> Outcome:
        """Move the accepted files of a plan or plan file. With `previewed`, only as that showed."""
        from organizer.moves import runs
        from organizer.plan.preview import as_shown

        plan = _as_plan(plan)
        current = self.preview(plan, accept)
        self.memory().note_rejections(plan, self.store.known_documents)
        return runs.apply(self.root, as_shown(previewed, current) if previewed else current, self.progress)

    def undo(self, run: int | None = None, file: PathLike | None = None, *, dry_run: bool = False) -> Outcome:
        """Take back a run, by default the latest, or one file of it with its companions."""
        from organizer.moves import runs

        path = None if file is None else self._relative(file)
        return (runs.undo_preview if dry_run else runs.undo)(self.root, run, path, self.progress)

    def finish(self) -> Outcome:
        """Complete an apply or undo that was interrupted."""
        from organizer.moves import runs

        return runs.finish(self.root, self.progress)

    def history(self) -> list[Run]:
        from organizer.moves import runs

        return runs.history(self.root, self.progress)

    def interrupted(self) -> Run | None:
        from organizer.moves import runs

        return runs.interrupted(self.root, self.progress)

    def forget(self) -> bool:
        """Delete the index, and the saved review, which quotes from it. The journal stays."""
        self.memory().save_review(None)
        return self.store.forget(self.progress)

    def twin(self) -> "Organizer":
        """A handle for another thread, sharing this one's index but free to have its own `progress`."""
        return copy(self)

    def searcher(self) -> "Searcher":
        from organizer.search.searcher import Searcher

        view = self.store.view
        if self._searcher is None or self._searcher.view is not view:
            self._searcher = Searcher(view, self.settings)
        return self._searcher

    def memory(self) -> "Memory":
        from organizer.plan.memory import Memory

        return Memory(self.root)

    def places(self) -> "Places":
        from organizer.plan.places import Places

        return Places(self.store.layout(self.progress))

    def _reading(self, read: Callable[[], Result]) -> Result:
        if self._refreshes:
            self.index()
        return self.store.rebuilding_if_damaged(read, self.progress)

    def _corpus(self, **options: Any) -> "Corpus":
        from organizer.index.corpus import Corpus

        return Corpus(self.store.view, self.settings.override(**options), self.progress)

    def _planner(self, **options: Any) -> "Planner":
        from organizer.plan.planner import Planner

        return Planner(self.store, self.places(), self.settings.override(**options), self.progress)

    def _remembering(self, plan: Plan, known: Plan | None = None) -> Plan:
        from organizer.plan.edits import decide

        rejected = self.memory().rejected(self.store.view.documents)
        if rejected and known:
            rejected -= {file.path for folder in known.folders for file in folder.files}
        return decide(plan, rejected, "rejected") if rejected else plan

    def _relative(self, file: PathLike) -> str:
        """A path below the folder, or any path from the working directory that leads there."""
        if isinstance(file, str) and file in self.store.known_documents():
            return file
        given = Path(file)
        elsewhere = Path(os.path.realpath(given.parent), given.name)
        below = not given.is_absolute() and ".." not in given.parts and os.path.lexists(self.root / given)
        return (
            elsewhere.relative_to(self.root) if not below and elsewhere.is_relative_to(self.root) else given
        ).as_posix()


def _as_plan(plan: Plan | PathLike) -> Plan:
    from organizer.plan.jsonform import load

    if isinstance(plan, Plan):
        return plan
    with open(plan, "rb") as file:
        return load(file)
