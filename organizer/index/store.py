"""One folder's index: keeping it current, and starting again when it is damaged."""

import math
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from organizer.errors import Cancelled, IndexDamaged
from organizer.extract import NOT_A_DOCUMENT
from organizer.index.catalog import open_catalog
from organizer.index.changes import Changes, compare
from organizer.index.view import View
from organizer.index.writing import IndexWriter, is_sealed
from organizer.model import Document, IndexReport, Skipped
from organizer.scan.walk import PLACEHOLDER, Tree, walk
from organizer.settings import Settings
from organizer.state import directory, make_private, state_directory
from organizer.workers.choice import Workers
from organizer.workers.lock import exclusively
from organizer.workers.progress import Progress, Stage

if TYPE_CHECKING:
    from organizer.scan.layout import Layout

Result = TypeVar("Result")

# Each commit costs a Tantivy segment, so it is frequent only when someone is watching.
LIVE_COMMIT_SECONDS = 3.0
QUIET_COMMIT_SECONDS = 30.0
# Readers give way to a screen that is being drawn.
LIVE_NICENESS = 5


class Index:
    def __init__(self, root: Path, settings: Settings) -> None:
        self.root = root
        self.tree: Tree | None = None
        self._settings = settings
        self._directory = state_directory("cache", root)
        self._view: View | None = None
        self._layout: Layout | None = None

    @property
    def view(self) -> View:
        """The latest state that this process has seen."""
        return self._view or self.reload()[0]

    def known_documents(self) -> dict[str, Document]:
        """What the index says, for callers that can do without it."""
        try:
            return self.view.documents
        except IndexDamaged:
            return {}

    def scan(self, progress: Progress) -> Tree:
        return walk(self.root, progress, exclude=(directory("cache"), directory("data"), directory("config")))

    def layout(self, progress: Progress) -> "Layout":
        """Of the tree as last refreshed."""
        from organizer.scan.layout import Layout

        tree, layout = self.tree or self.scan(progress), self._layout
        if layout is None or layout.tree is not tree:
            layout = self._layout = Layout(tree)
        return layout

    def refresh(
        self, progress: Progress, on_commit: Callable[[], None] | None = None, patience: float = math.inf
    ) -> IndexReport:
        try:
            return self._refresh(progress, on_commit, patience)
        except IndexDamaged:
            self.forget(progress)
            return self._refresh(progress, on_commit, patience)

    def rebuilding_if_damaged(self, read: Callable[[], Result], progress: Progress) -> Result:
        """Run `read`; if it meets damage, build the index again and run it once more."""
        try:
            return read()
        except IndexDamaged:
            self.forget(progress)
            self.refresh(progress)
            return read()

    def forget(self, progress: Progress) -> bool:
        existed = self._directory.exists()
        with exclusively(self._lock_path(), progress):
            self._view = None
            shutil.rmtree(self._directory)
        return existed

    def skipped(self) -> tuple[Skipped, ...]:
        """Documents that could not be read. Pictures and archives are not among them."""
        unread = (d for d in self.view.documents.values() if d.reason and d.reason != NOT_A_DOCUMENT)
        found = [Skipped(document.path, self.reason(document)) for document in unread]
        if self.tree:
            found += map(Skipped._make, self.tree.unlistable.items())
            found += [Skipped(path, why) for path, why in self.tree.untouched.items() if why == PLACEHOLDER]
        return tuple(sorted(found))

    def reason(self, document: Document) -> str:
        if not document.awaits_ocr:
            return document.reason
        return f"{document.reason}; {'install tesseract' if self._settings.ocr else 'turn on ocr'} to read it"

    def _lock_path(self) -> Path:
        return make_private(self._directory).with_suffix(".lock")

    def reload(self) -> tuple[View, bool]:
        """The latest committed state, and whether its full-text index is whole."""
        with open_catalog(self._directory) as catalog:
            catalog.snapshot()
            if self._view is None or self._view.generation != catalog.fact("generation"):
                self._view = View(self._directory, catalog)
            return self._view, is_sealed(self._directory, catalog)

    def _ocr_available(self) -> bool:
        from organizer.extract.ocr import available

        return self._settings.ocr and available()

    def _refresh(
        self, progress: Progress, on_commit: Callable[[], None] | None, patience: float
    ) -> IndexReport:
        view, sealed = self.reload()
        if on_commit and self.tree is None:
            on_commit()
        progress.report(Stage.SCANNING)
        tree = self.scan(progress)
        changes = compare(view.documents, tree.files)
        tally: Counter[str] = Counter()
        if (
            not sealed
            or any(changes)
            or (any(d.awaits_ocr for d in view.documents.values()) and self._ocr_available())
        ):
            with exclusively(self._lock_path(), progress, patience):
                if self.reload()[0] is not view:  # another process came first, and may have seen more
                    tree = self.scan(progress)
                    changes = compare(self.view.documents, tree.files)
                tally = self._write(tree, changes, progress, on_commit)
        if tree != self.tree:  # an equal tree keeps its layout
            self.tree = tree
        return self._report(tally)

    def _write(
        self, tree: Tree, changes: Changes, progress: Progress, on_commit: Callable[[], None] | None
    ) -> Counter[str]:
        from organizer.index.refresh import Refresh

        def publish(view: View) -> None:
            self._view = view
            if on_commit:
                on_commit()

        workers = Workers(self._settings.workers, self._settings.scheduler, LIVE_NICENESS if on_commit else 0)
        with open_catalog(self._directory) as catalog:
            update = IndexWriter(self.view, catalog, workers.size, progress)
            try:
                update.repair()
                refresh = Refresh(
                    update,
                    tree,
                    progress,
                    publish,
                    LIVE_COMMIT_SECONDS if on_commit else QUIET_COMMIT_SECONDS,
                )
                try:
                    refresh.run(changes, workers, self._ocr_available)
                except Cancelled:
                    publish(update.finish(tidy=False))
                    raise
                publish(update.finish())
            finally:
                update.close()
        return refresh.tally

    def _report(self, tally: Counter[str]) -> IndexReport:
        added, updated, moved = tally["added"], tally["updated"], tally["moved"]
        unchanged = len(self.view.documents) - added - updated - moved
        return IndexReport(added, updated, moved, tally["removed"], unchanged, self.skipped())
