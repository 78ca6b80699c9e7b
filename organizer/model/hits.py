"""What a search finds."""

from typing import Literal, NamedTuple


class Hit(NamedTuple):
    """`snippet` is the best passage, which starts at `offset` in the document's text, on `page` of a PDF or
    in `member` of an archive or mail. A close match lacks the query's `dropped` words."""

    path: str
    title: str
    score: float
    snippet: str = ""
    highlights: tuple[tuple[int, int], ...] = ()
    page: int | None = None
    member: str | None = None
    offset: int = 0
    dropped: tuple[str, ...] = ()


class SearchResults(NamedTuple):
    """`hits` and `total` are strict. `close` are other documents, which answer part of the query or its
    meaning; the first of them lacks the `dropped` words. `unread` documents have text yet to be indexed."""

    total: int
    hits: tuple[Hit, ...]
    seconds: float
    suggestion: str | None = None
    notes: tuple[str, ...] = ()
    close: tuple[Hit, ...] = ()
    dropped: tuple[str, ...] = ()
    unread: int = 0


class DuplicateGroup(NamedTuple):
    kind: Literal["identical", "near"]
    paths: tuple[str, ...]
