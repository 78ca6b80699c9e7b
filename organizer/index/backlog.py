"""What is still to be read of the files that the catalog knows, and how much of it one refresh takes on."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from organizer.errors import Reason
from organizer.index.files import can_be_opened
from organizer.index.jobs import Job, Step
from organizer.index.reasons import can_read_scans
from organizer.model.documents import Depth, Document, Unread
from organizer.settings import Settings

# A search finishes so few scanned pages itself. Of more, it starts only on files that it finds new,
# lest every search wait for the same long book.
MOST_PAGES_FOR_A_SEARCH = 24


class Effort(NamedTuple):
    """`hurried` is for a search, which puts off what is slow. `live` is for a screen that shows progress.

    `one_round` is for a caller that will come back for the rest of a long OCR.
    """

    depth: Depth
    hurried: bool
    live: bool
    one_round: bool

    @property
    def searchable(self) -> bool:
        return self.live or self.depth >= Depth.TEXT

    @property
    def has_time(self) -> bool:
        return self.depth == Depth.WHOLE and not self.hurried


def unfinished(documents: Iterable[Document]) -> list[Document]:
    return [document for document in documents if document.partial or document.scans or document.setback]


def count_unread(documents: Iterable[Document], settings: Settings) -> Unread:
    waiting = unfinished(documents)
    if waiting and not can_read_scans(settings):
        # Nobody without OCR expects the words in photos to be found.
        waiting = [d for d in waiting if not (d.scans and d.reason == Reason.NOT_A_DOCUMENT)]
    return Unread(len(waiting), sum(len(document.scans) for document in waiting))


class Backlog:
    """`resting` holds the paths that have just failed, and are not to be tried again yet."""

    def __init__(self, root: str, effort: Effort, settings: Settings, resting: Collection[str]) -> None:
        self._root, self._effort, self._settings, self._resting = root, effort, settings, resting

    def has_work(self, documents: Collection[Document]) -> bool:
        waiting = unfinished(documents)
        searches = (self.retries, self.rests, self.scanned_openings, self.scanned_pages)
        return any(search(waiting) for search in searches) or bool(self.misread(documents))

    def retries(self, documents: Iterable[Document]) -> list[Document]:
        """Those of which nothing could be read last time."""
        return [d for d in documents if d.setback and not (d.partial or d.scans) and self._is_due(d)]

    def misread(self, documents: Iterable[Document]) -> list[Document]:
        """Scans whose language tesseract lacked, now that it has more."""
        doubtful = [d for d in documents if d.ocr_languages] if self._effort.depth == Depth.WHOLE else []
        return [d for d in doubtful if self._ocr_languages - set(d.ocr_languages.split())]

    def rests(self, documents: Iterable[Document]) -> list[Job]:
        if self._effort.depth < Depth.TEXT:
            return []
        return [Job(Step.REST, d) for d in documents if d.partial and self._is_due(d)]

    def scanned_openings(self, documents: Iterable[Document], new: Collection[str] = ()) -> list[Job]:
        scans = self._scans(documents, Depth.OPENINGS, new)
        # A scan is sure to hold text, and a picture seldom does.
        scans.sort(key=lambda document: document.reason == Reason.NOT_A_DOCUMENT)
        return [Job(Step.SCANNED_OPENING, document) for document in scans if document.awaits_ocr]

    def scanned_pages(self, documents: Iterable[Document], new: Collection[str] = ()) -> list[Job]:
        """Every file's early pages before any file's late ones."""
        scans = [d for d in self._scans(documents, Depth.WHOLE, new) if not (d.awaits_ocr or d.partial)]
        jobs = [Job(Step.SCANNED_PAGE, document, page=page) for document in scans for page in document.scans]
        jobs.sort(key=lambda job: job.page)
        return jobs[:MOST_PAGES_FOR_A_SEARCH] if self._effort.hurried else jobs

    def _scans(self, documents: Iterable[Document], depth: Depth, new: Collection[str]) -> list[Document]:
        scans = [d for d in documents if d.scans and self._is_due(d)] if self._effort.depth >= depth else []
        if self._effort.hurried and sum(len(d.scans) for d in scans) > MOST_PAGES_FOR_A_SEARCH:
            scans = [d for d in scans if d.path in new and (d.awaits_ocr or _is_short(d))]
        return scans if scans and self._can_read_scans else []

    def _is_due(self, document: Document) -> bool:
        if document.path in self._resting:
            return False
        if document.setback == Reason.CANNOT_BE_OPENED:
            return can_be_opened(f"{self._root}/{document.path}")  # far cheaper than starting a worker
        return not (self._effort.hurried and document.setback == Reason.TOO_SLOW)

    @cached_property
    def _ocr_languages(self) -> set[str]:
        from organizer.extract.scans import installed_models

        return set(installed_models() if self._can_read_scans else ())

    @cached_property
    def _can_read_scans(self) -> bool:
        return can_read_scans(self._settings)


def _is_short(document: Document) -> bool:
    """A letter or a bill, as against a book."""
    return len(document.scans) <= MOST_PAGES_FOR_A_SEARCH // 4
