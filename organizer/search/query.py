"""The query language. Any text is a query: what is not syntax is words."""

import re
from typing import NamedTuple

from organizer.errors import UsageError
from organizer.text.words import is_unspaced, normalize, searchable

# The first two are searched in the full-text index; the catalog answers the others.
TEXT_FIELDS = ("author", "title")
FILTERS = (*TEXT_FIELDS, "year", "kind", "date", "ext", "in", "name", "after", "before")
LONGEST_QUERY = 4000
# While it is typed, `*r` is not yet worth a look at every word with an r in it.
SHORTEST_TYPED_FRAGMENT = 3

QUOTES = '"“”„«»'
PIECE = re.compile(
    rf"(?P<minus>-(?=[^\s-]))?(?:(?P<filter>(?i:{'|'.join(FILTERS)})):)?"
    rf"(?:[{QUOTES}](?P<quoted>[^{QUOTES}]*)(?P<closed>[{QUOTES}]\*?)?|(?P<bare>[^\s{QUOTES}]+)|(?<=:))",
    re.ASCII,
)


class Text(NamedTuple):
    """One term, or several in a row, `written` at `start` in the tidied query.

    With `prefix`, the last term may go on; with `suffix`, the first may be the end of a word.
    It is `growing` while the user is typing it.
    """

    terms: tuple[str, ...]
    written: str
    start: int = 0
    negated: bool = False
    quoted: bool = False
    prefix: bool = False
    suffix: bool = False
    field: str = ""
    growing: bool = False

    @property
    def is_loose(self) -> bool:
        """Whether a close match may do without it."""
        return not (self.negated or self.quoted or self.field)

    @property
    def is_word(self) -> bool:
        """Whether it is one plain word, which has other forms and may be misspelt."""
        return len(self.terms) == 1 and not self.quoted and "*" not in self.written


class Filter(NamedTuple):
    name: str
    value: str
    negated: bool = False


# A document must match every clause, and matches a clause by matching any of its parts.
Clause = list[Text | Filter]


def tidied(query: str) -> str:
    if len(query) > LONGEST_QUERY:
        raise UsageError(f"A query may have {LONGEST_QUERY:,} characters at most.")
    return re.sub(r"\s", " ", normalize(query))


def parse(query: str, typing: bool = False) -> list[Clause]:
    """With `typing`, a word that ends the query is taken to be unfinished."""
    query = tidied(query)
    clauses: list[Clause] = []
    either = negate = False
    for piece in PIECE.finditer(query):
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
    value, field = piece["quoted"] or piece["bare"] or "", (piece["filter"] or "").lower()
    if field and field not in TEXT_FIELDS:
        return Filter(field, value, negated) if value else None
    terms = tuple(searchable(value).split())
    if not terms:
        return None
    # Excluding every completion of half a word would hide what the user is looking at.
    ends_in_word = value[-1].isalnum() or (len(terms[-1]) == 1 and value[-1] == "+")  # on the way to C++
    growing = unfinished and not negated and not piece["closed"] and ends_in_word
    starred = (piece["closed"] or value).endswith("*")
    too_early = growing and len(terms[0]) < SHORTEST_TYPED_FRAGMENT
    return Text(
        terms,
        value,
        piece.start("quoted" if piece["quoted"] else "bare"),
        negated,
        quoted=piece["quoted"] is not None,
        prefix=(starred or growing) and not is_unspaced(terms[-1]),
        suffix=value.startswith("*") and not is_unspaced(terms[0]) and not too_early,
        field=field,
        growing=growing,
    )
