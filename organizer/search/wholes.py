"""The dates and codes of a query, which may take up several of its words. Each comes with its place."""

import re
from collections.abc import Iterator
from itertools import groupby

from organizer.search.query import Clause, Text
from organizer.text.dates import find_dates

_CODE_GROUP = re.compile(r"[A-Z]{1,4}|.*\d.*")
_COMPACT_DATE = re.compile(r"(?<!\S)(\d{4})(\d\d)(\d\d)(?!\S)")
_WITHIN_MARKS = re.compile(r"\w(?:.*\w)?")


def dates_in(query: str) -> Iterator[tuple[str, range]]:
    """In ISO form. 03/04/2024 gives two."""
    if not any(map(str.isdecimal, query)):
        return
    for date in sorted({date for day_first in (True, False) for date in find_dates(query, day_first)}):
        yield date.iso, range(date.start, date.end)
    for compact in _COMPACT_DATE.finditer(query):
        for date in find_dates("-".join(compact.groups())):
            yield date.iso, range(*compact.span())


def codes_in(clauses: list[Clause]) -> Iterator[tuple[Text, range]]:
    """Neighbours that may be the groups of one number: an IBAN, a telephone number, 10 686,25."""
    for _, run in groupby(map(_as_group, clauses), bool):
        groups = [text for text in run if text]
        while groups and groups[-1].written.isalpha():
            groups.pop()
        if len(groups) > 1:
            last, terms = groups[-1], tuple(term for text in groups for term in text.terms)
            code = Text(terms, " ".join(text.written for text in groups), prefix=last.prefix)
            yield code, range(groups[0].start, last.start + len(last.written))


def lies_in(text: Text, place: range) -> bool:
    """Whether it is one of the words there, but for brackets and commas. What is quoted stands alone."""
    word = _WITHIN_MARKS.search(text.written)
    if not word or text.quoted or text.field:
        return False
    return text.start + word.start() in place and text.start + word.end() - 1 in place


def _as_group(clause: Clause) -> Text | None:
    text = clause[0]
    if len(clause) == 1 and isinstance(text, Text) and text.is_loose and _CODE_GROUP.fullmatch(text.written):
        return text
    return None
