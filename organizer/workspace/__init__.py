"""One open folder, as the facade, a review, a browser and a watcher share it."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from organizer.errors import DocorgError, Reason
from organizer.index.store import Index
from organizer.model import Accept, Document, IndexReport, Outcome, Plan, Preview
from organizer.model.documents import Depth
from organizer.settings import Settings, model_answer
from organizer.workers.progress import Progress
from organizer.workspace.thread_progress import ThreadProgress

if TYPE_CHECKING:
    from organizer.index.corpus import Corpus
    from organizer.moves.runs import Runs
    from organizer.plan.places import Places
    from organizer.plan.planner import Planner
    from organizer.search.searcher import Searcher

Result = TypeVar("Result")
PathLike = str | os.PathLike[str]


class Workspace:
    """Each part is imported and made when first needed, and kept until the index or the disk changes."""

    def __init__(self, root: Path, settings: Settings, progress: Progress, refreshes: bool) -> None:
        self.root, self.settings, self.refreshes = root, settings, refreshes
        self.progress = ThreadProgress(progress)
        self.index = Index(root, settings)
        self._searcher: tuple[Settings, Searcher] | None = None
        self._planner: Planner | None = None

    def refresh(self, depth: Depth, **how: Any) -> IndexReport:
        report = self.index.refresh(self.progress, depth=depth, **how)
        if report.added or report.updated or report.removed:
            from organizer.plan.saved_review import SavedReview

            SavedReview(self.root).purge(self.index.view.documents)
        return report

    def reading(self, read: Callable[[], Result], depth: Depth | None = Depth.OPENINGS) -> Result:
        """Run `read` on an index that is whole, and current to that `depth` if this workspace refreshes."""
        if self.refreshes and depth is not None:
            self.refresh(depth)
        return self.index.rebuilding_if_damaged(read, self.progress)

    def depth_for_plans(self, settings: Settings | None = None) -> Depth:
        """Rules are searches, so they need the whole text. All else in a plan goes by the openings."""
        from organizer.plan.rules import rules_for

        return Depth.TEXT if rules_for(self.root, settings or self.settings) else Depth.OPENINGS

    def searcher(self) -> "Searcher":
        from organizer.search.searcher import Searcher

        view, kept = self.index.view, self._searcher
        if kept is None or kept[0] is not self.settings or kept[1].view is not view:
            kept = self._searcher = (self.settings, Searcher(view, self.settings, self.former_names))
        return kept[1]

    def former_names(self) -> Mapping[str, tuple[str, ...]]:
        from organizer.moves.history import former_names

        return former_names(self.root)

    def places(self) -> "Places":
        from organizer.plan.places import Places

        return Places(self.index.layout(self.progress))

    def corpus(self, settings: Settings) -> "Corpus":
        from organizer.index.corpus import Corpus

        return Corpus(self.index.view, self._with_model(settings), self.progress)

    def planner(self, settings: Settings) -> "Planner":
        from organizer.plan.planner import Planner

        places, planner = self.places(), self._planner
        if planner is None or not planner.situation.is_of(self.index.view, places.layout, settings):
            planner = self._planner = Planner(self.index, places, self._with_model(settings), self.progress)
        return planner

    def embed(self) -> None:
        """With the model on, make the missing embeddings. A search only reads those that are there."""
        if self.settings.semantic:
            readable = [document for document in self.index.view.documents.values() if not document.reason]
            self.corpus(self.settings).embeddings(readable)

    def preview(self, plan: Plan, accept: Accept | None = None) -> Preview:
        from organizer.plan.preview import preview
        from organizer.scan.layout import Layout

        def read_as_secret(path: str) -> bool:
            return (document := documents().get(path)) is not None and document.reason == Reason.SECRET

        documents = cache(self.index.known_documents)
        return preview(plan, Layout(self.index.scan(self.progress)), accept, read_as_secret)

    def move(self, current: Preview, shown: Preview | None = None) -> Outcome:
        from organizer.plan.preview import as_shown

        return self.runs().apply(as_shown(shown, current) if shown else current)

    def runs(self) -> "Runs":
        from organizer.moves.runs import Runs

        return Runs(self.index, self.progress)

    def remember_rejections(self, plan: Plan) -> None:
        from organizer.plan.rejections import Rejections, refused_folders

        rejections, refused = Rejections(self.root), refused_folders(plan)
        if refused or rejections.edition():
            others = {x.path: f.name for f in plan.folders for x in f.files if x.decision != "rejected"}
            # They are known by their text, which the index has only if it is current.
            self.reading(lambda: rejections.record(self.index.view, refused, others), Depth.TEXT_OPENINGS)

    def document(self, file: PathLike) -> Document:
        if document := self.index.view.documents.get(path := self.relative(file)):
            return document
        raise DocorgError(f"{path} is not among this folder's indexed files. Give its path below the folder.")

    def relative(self, file: PathLike) -> str:
        """A path below the folder, or any path from the working directory that leads there."""
        if isinstance(file, str) and file in self.index.known_documents():
            return file
        given = Path(file)
        elsewhere = Path(os.path.realpath(given.parent), given.name)
        below = not given.is_absolute() and ".." not in given.parts and os.path.lexists(self.root / given)
        return (
            elsewhere.relative_to(self.root) if not below and elsewhere.is_relative_to(self.root) else given
        ).as_posix()

    def _with_model(self, settings: Settings) -> Settings:
        """Turning the model on is the user's yes to fetching it."""
        if settings.semantic:
            from organizer.semantic import model

            try:
                model.model_folder(settings) or model.download(self.progress)
            except DocorgError:
                if not model_answer():  # a yes of long ago must not stop work offline
                    raise
        return settings
