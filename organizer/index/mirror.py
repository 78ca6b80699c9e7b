"""Keeping the full-text index level with the catalog, which has every text and commits first.

The seal is the full-text index's fingerprint after a clean end. Without it, the index is built again.
"""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from organizer.index.catalog import Catalog
from organizer.index.view import FULLTEXT
from organizer.model import Document
from organizer.workers.progress import Progress, Stage

if TYPE_CHECKING:
    from organizer.index.fulltext import Writer

WORKERS_PER_WRITER_THREAD = 4


def is_level(directory: Path, catalog: Catalog) -> bool:
    return _is_sealed(directory, catalog) and not catalog.has_outdated()


def _is_sealed(directory: Path, catalog: Catalog) -> bool:
    return catalog.fact("seal") == _fingerprint(directory)


def _fingerprint(directory: Path) -> str:
    from organizer.index.fulltext import fingerprint  # here, so that a plan never loads Tantivy

    return fingerprint(directory / FULLTEXT)


class Mirror:
    """A dead entry is one that was deleted, but which Tantivy still holds and counts in its scores."""

    def __init__(self, directory: Path, catalog: Catalog, workers: int, progress: Progress) -> None:
        self._directory, self._catalog, self._progress = directory, catalog, progress
        self._threads = min(4, 1 + workers // WORKERS_PER_WRITER_THREAD)
        self._writer: Writer | None = None
        self._is_empty = self._is_unusable = not _is_sealed(directory, catalog)
        # While it is built from nothing: the ids that it has been given.
        self._given: set[int] = set()
        self._dead = 0 if self._is_empty else int(catalog.fact("dead entries") or 0)

    def put(self, document: Document, text: str, terms: str = "", is_new: bool = False) -> None:
        if not is_new:
            self.drop(document.id)
        self._open().add(document, text, terms)
        self._given.add(document.id)

    def drop(self, id: int) -> None:
        if id in self._given or not self._is_empty:
            self._open().remove(id)
            self._given.discard(id)
            self._dead += 1

    def catch_up(self, documents: Collection[Document], outdated: set[int]) -> None:
        """Take from the catalog what was not handed over as it was read."""
        behind = [d for d in documents if d.id in outdated or (self._is_empty and d.id not in self._given)]
        for id in outdated.difference(document.id for document in behind):
            self.drop(id)
        for done, document in enumerate(behind):
            self._progress.report(Stage.REBUILDING, done, len(behind))
            self.put(document, self._catalog.text(document.id))
        if self._is_empty:
            self._open()

    def is_complete(self, documents: Collection[Document], outdated: set[int]) -> bool:
        """Whether it holds every document that the catalog does not list as outdated."""
        return not self._is_empty or all(d.id in self._given or d.id in outdated for d in documents)

    def would_waste(self, outdated: set[int]) -> int:
        """How many dead entries it would hold after catching up."""
        return self._dead + len(outdated & self._given if self._is_empty else outdated)

    def empty(self) -> None:
        """Start from nothing. Searches see the old entries until the next commit."""
        self.close()  # Tantivy would not clear what it has been given and has not committed
        self._open().clear()
        self._is_empty, self._given, self._dead = True, set(), 0

    def commit(self) -> None:
        if self._writer:
            self._writer.commit()

    def seal(self) -> None:
        self.close()
        self._catalog.set_fact("dead entries", self._dead)
        self._catalog.set_fact("seal", _fingerprint(self._directory))

    def close(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()

    def _open(self) -> "Writer":
        if self._writer is None:
            from organizer.index.fulltext import FullText

            self._catalog.set_fact("seal", "")
            self._writer = FullText(self._directory / FULLTEXT, self._is_unusable).writer(self._threads)
            self._is_unusable = False
        return self._writer
