"""What a search finds."""

from typing import Literal, NamedTuple


class Hit(NamedTuple):
    path: str
    title: str
    score: float
    snippet: str = ""
    highlights: tuple[tuple[int, int], ...] = ()
    page: int | None = None


class SearchResults(NamedTuple):
    total: int
    hits: tuple[Hit, ...]
    seconds: float
    suggestion: str | None = None
    notes: tuple[str, ...] = ()


class DuplicateGroup(NamedTuple):
    kind: Literal["identical", "near"]
    paths: tuple[str, ...]
