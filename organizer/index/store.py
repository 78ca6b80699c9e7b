"""One folder's index: keeping it current, and starting again when it is damaged."""

import math
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from organizer.errors import Cancelled, IndexDamaged, Reason
from organizer.index.backlog import Backlog, Effort, count_unread
from organizer.index.catalog import CATALOG, open_catalog, outgrown_catalogs
from organizer.index.changes import Changes, compare
from organizer.index.corrections import revised
from organizer.index.mirror import is_level
from organizer.index.reasons import explain, unread_note
from organizer.index.view import KNOCK, View
from organizer.index.writing import IndexWriter, needs_purge
from organizer.model.documents import Depth, Document, IndexReport, Skipped, Unread
from organizer.scan.walk import Tree, walk
from organizer.settings import Settings
from organizer.state import make_private, state_directory
from organizer.workers.choice import Workers
from organizer.workers.lock import exclusively, let_others_in
from organizer.workers.progress import Progress, Stage

if TYPE_CHECKING:
    from organizer.scan.layout import Layout

Result = TypeVar("Result")

# Readers give way to a screen that is being drawn.
LIVE_NICENESS = 5
# The interface refreshes every few seconds, which is too often to try a failed file again.
LIVE_RETRY_SECONDS = 60


class Index:
    def __init__(self, root: Path, settings: Settings) -> None:
        self.root = root
        self.tree: Tree | None = None
        self._settings = settings
        self._directory = state_directory("cache", root)
        self._view: View | None = None
        self._layout: Layout | None = None
        self._depth = Depth.TEXT
        self._failed_at: dict[str, float] = {}

    @property
    def view(self) -> View:
        """The latest state that this process has seen."""
        return self._view or self.reload()

    def known_documents(self) -> dict[str, Document]:
        """What the index says, for callers that can do without it. Makes no index where there is none."""
        try:
            return self.view.documents if self._exists() else {}
        except IndexDamaged:
            return {}

    def openings(self, paths: Iterable[str]) -> dict[str, str]:
        """Of those files that the index has one for, as last read."""
        documents = self.known_documents()
        wanted = [documents[path] for path in paths if path in documents]
        if not wanted:
            return {}
        try:
            with self.view.catalog() as catalog:
                return {d.path: opening for d in wanted if (opening := catalog.opening(d.id))}
        except IndexDamaged:
            return {}

    def scan(self, progress: Progress) -> Tree:
        return walk(self.root, progress)

    def layout(self, progress: Progress) -> "Layout":
        """Of the tree as last refreshed."""
        from organizer.scan.layout import Layout

        tree, layout = self.tree or self.scan(progress), self._layout
        if layout is None or layout.tree is not tree:
            layout = self._layout = Layout(tree)
        return layout

    def refresh(
        self,
        progress: Progress,
        on_commit: Callable[[], None] | None = None,
        patience: float = math.inf,
        depth: Depth = Depth.WHOLE,
        one_round: bool = False,
    ) -> IndexReport:
        """Read what has changed, and what is still unread, down to `depth`.

        A finite `patience` says that a search is waiting: it bounds the wait for another docorg, and
        puts off slow files and long OCR. With `one_round`, long OCR ends early and the report says so.
        """
        effort = Effort(depth, hurried=patience < math.inf, live=on_commit is not None, one_round=one_round)
        self._depth = min(depth, Depth.TEXT)
        rested = time.monotonic() - (LIVE_RETRY_SECONDS if effort.live else 0)
        self._failed_at = {path: when for path, when in self._failed_at.items() if when > rested}
        backlog = Backlog(str(self.root), effort, self._settings, self._failed_at)
        tally: Counter[str] = Counter()
        while True:
            try:
                tally += self._round(effort, backlog, progress, on_commit, patience)
            except IndexDamaged:
                self.forget(progress)
                tally = self._round(effort, backlog, progress, on_commit, patience)
            finished = not backlog.has_work(self.view.documents.values())
            if finished or one_round or effort.hurried:
                return self._report(tally, finished)
            let_others_in()

    def rebuilding_if_damaged(self, read: Callable[[], Result], progress: Progress) -> Result:
        """Run `read`; if it meets damage, mend the index and run it once more.

        Only what proves damaged is built again, so a query that trips the engine costs no index.
        """
        try:
            return read()
        except IndexDamaged:
            self._view = None
            if not self._is_sound():
                self.forget(progress)
            self.refresh(progress, depth=self._depth)
            return read()

    def forget(self, progress: Progress) -> bool:
        existed = self._directory.exists()
        with exclusively(self._lock_path(), progress):
            self._view = None
            shutil.rmtree(self._directory)
        return existed

    def purge(self, drop: Callable[[str], bool], progress: Progress) -> int:
        """Erase the documents whose paths `drop` accepts, down to their last word. Reads no file."""
        if not self._exists():
            return 0
        try:
            with exclusively(self._lock_path(), progress), self._writer(False, progress) as writer:
                dropped = [document for path, document in writer.documents.items() if drop(path)]
                for document in dropped:
                    writer.erase(document)
                self._view = writer.finish(has_time=True)
        except IndexDamaged:
            self.forget(progress)
            return 0
        return len(dropped)

    def skipped(self) -> tuple[Skipped, ...]:
        """Documents that could not be read. Pictures and archives are not among them."""
        unread = (d for d in self.view.documents.values() if d.reason and d.reason != Reason.NOT_A_DOCUMENT)
        found = [Skipped(document.path, self.reason(document)) for document in unread]
        return tuple(sorted(found + (self.tree.unread() if self.tree else [])))

    def reason(self, document: Document) -> str:
        return explain(document, self._settings)

    def unread(self) -> Unread:
        return count_unread(self.view.documents.values(), self._settings)

    def unread_note(self) -> str:
        return unread_note(self.unread(), self._settings)

    def reload(self) -> View:
        """The latest committed state."""
        if not self._exists():
            # An older version's indexes may hold secrets, also those of folders never opened again.
            for directory in outgrown_catalogs(self._directory.parent):
                shutil.rmtree(directory, ignore_errors=True)
        with open_catalog(self._directory) as catalog:
            catalog.snapshot()
            if self._view is None or self._view.generation != catalog.fact("generation"):
                self._view = View(self._directory, catalog)
            return self._view

    def _exists(self) -> bool:
        return (self._directory / CATALOG).exists()

    def _is_sound(self) -> bool:
        try:
            with open_catalog(self._directory) as catalog:
                return catalog.is_sound()
        except IndexDamaged:
            return False

    def _lock_path(self) -> Path:
        return make_private(self._directory).with_suffix(".lock")

    def _round(
        self,
        effort: Effort,
        backlog: Backlog,
        progress: Progress,
        on_commit: Callable[[], None] | None,
        patience: float,
    ) -> Counter[str]:
        def publish(view: View) -> None:
            self._view = view
            if on_commit:
                on_commit()

        view = self.reload()
        if self.tree is None:
            publish(view)
        progress.report(Stage.SCANNING)
        tree = self.scan(progress)
        changes = compare(view.documents, tree.files)
        tally: Counter[str] = Counter()
        if any(changes) or backlog.has_work(view.documents.values()) or self._needs_upkeep(effort):
            # One that has only come to go on with OCR does not interrupt another at it.
            knock = self._directory / KNOCK if any(changes) or not effort.has_time else None
            with exclusively(self._lock_path(), progress, patience, knock):
                (self._directory / KNOCK).unlink(missing_ok=True)
                if self.reload() is not view:  # another process came first, and may have seen more
                    tree = self.scan(progress)
                    changes = compare(self.view.documents, tree.files)
                tally = self._write(tree, changes, effort, backlog, progress, publish)
        if tree != self.tree:  # an equal tree keeps its layout
            self.tree = tree
        return tally

    def _needs_upkeep(self, effort: Effort) -> bool:
        with open_catalog(self._directory) as catalog:
            is_behind = effort.searchable and not is_level(self._directory, catalog)
            return (
                is_behind
                or needs_purge(catalog, effort.has_time)
                or bool(
                    revised(self.root, self.view.documents, lambda document: catalog.opening(document.id))
                )
            )

    def _write(
        self,
        tree: Tree,
        changes: Changes,
        effort: Effort,
        backlog: Backlog,
        progress: Progress,
        publish: Callable[[View], None],
    ) -> Counter[str]:
        from organizer.index.refresh import Refresh

        workers = Workers(self._settings.workers, self._settings.scheduler, LIVE_NICENESS * effort.live)
        with self._writer(effort.searchable, progress) as writer:
            refresh = Refresh(writer, tree, effort, workers, progress, publish)
            try:
                refresh.run(changes, backlog)
                publish(writer.finish(effort.has_time))
            except Cancelled:
                publish(writer.interrupt())
                raise
        self._failed_at.update(dict.fromkeys(refresh.failed, time.monotonic()))
        return refresh.tally

    @contextmanager
    def _writer(self, searchable: bool, progress: Progress) -> Iterator[IndexWriter]:
        view, workers = self.reload(), Workers(self._settings.workers).size
        with (
            open_catalog(self._directory) as catalog,
            closing(IndexWriter(view, catalog, searchable, workers, progress)) as writer,
        ):
            yield writer

    def _report(self, tally: Counter[str], finished: bool) -> IndexReport:
        added, updated, moved = tally["added"], tally["updated"], tally["moved"]
        unchanged = max(len(self.view.documents) - added - updated - moved, 0)
        counts = (added, updated, moved, tally["removed"], unchanged)
        return IndexReport(*counts, self.skipped(), finished)
