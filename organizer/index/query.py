"""The query language. Any text is a query: what is not syntax is words."""

import re
from typing import NamedTuple, TypeVar

from organizer.errors import UsageError
from organizer.text.words import is_unspaced, normalize, searchable

FILTERS = ("ext", "in", "name", "after", "before")
LONGEST_QUERY = 4000

_QUOTES = '"“”„«»'
_PIECE = re.compile(
    rf"(?P<minus>-(?=[^\s-]))?(?:(?P<filter>(?i:{'|'.join(FILTERS)})):)?"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)(?P<closed>[{_QUOTES}]\*?)?|(?P<bare>[^\s{_QUOTES}]+)|(?<=:))",
    re.ASCII,
)


class Text(NamedTuple):
    """One term, or several in a row. `forms` are other inflections that match too, unless it is `exact`."""

    terms: tuple[str, ...]
    written: str
    negated: bool = False
    prefix: bool = False
    exact: bool = False
    forms: tuple[str, ...] = ()


class Filter(NamedTuple):
    name: str
    value: str
    negated: bool = False


class Ids(NamedTuple):
    """A filter, as the documents that pass it."""

    ids: list[int]
    negated: bool = False


Part = TypeVar("Part")
# A document must match every clause, and matches a clause by matching any of its parts.
Clause = list[Part]


def parse(query: str, typing: bool = False) -> list[Clause[Text | Filter]]:
    """With `typing`, a word that ends the query is taken to be unfinished."""
    if len(query) > LONGEST_QUERY:
        raise UsageError(f"A query may have {LONGEST_QUERY:,} characters at most.")
    query = re.sub(r"\s", " ", normalize(query))
    clauses: list[Clause[Text | Filter]] = []
    either = negate = False
    for piece in _PIECE.finditer(query):
        if piece[0] == "OR" and clauses:
            either = True
        elif piece[0] in ("AND", "NOT") and clauses:
            negate = piece[0] == "NOT"
        elif part := _part(piece, negate or bool(piece["minus"]), typing and piece.end() == len(query)):
            if either:
                clauses[-1].append(part)
            else:
                clauses.append([part])
            either = negate = False
    return clauses


def _part(piece: re.Match[str], negated: bool, unfinished: bool) -> Text | Filter | None:
    value = piece["quoted"] or piece["bare"] or ""
    if piece["filter"]:
        return Filter(piece["filter"].lower(), value, negated) if value else None
    terms = tuple(searchable(value).split())
    if not terms:
        return None
    # Excluding every completion of half a word would hide what the user is looking at.
    growing = unfinished and not negated and not piece["closed"] and value[-1].isalnum()
    starred = (piece["closed"] or value).endswith("*")
    prefix = (starred or growing) and not is_unspaced(terms[-1])
    return Text(terms, value, negated, prefix, exact=piece["quoted"] is not None or starred or len(terms) > 1)
