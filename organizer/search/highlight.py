"""Where a query's words stand in a document's own text."""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from organizer.index.fulltext.conditions import Inside, Match, Spelling
from organizer.text.words import is_unspaced, searchable_in_place

Span = tuple[int, int]
# Where a match starts and ends, and which clause of the query it answers.
Found = tuple[int, int, int]

_WINDOW, _OVERLAP = 30_000, 500
# What `searchable_in_place` must leave as it is, and what the index has for it.
_RESIZED = {"ß": "ss", "æ": "ae", "œ": "oe", "\0": ""}
_TO_RESIZE = re.compile(f"[{''.join(_RESIZED)}]")


class Highlighter:
    """Takes the matches of each clause, and how much each clause says about a passage.

    With `in_codes`, a word may touch digits and a number letters, in words that the index does not have.
    """

    def __init__(
        self, clauses: Iterable[Sequence[Match]], weights: Sequence[float] = (), in_codes: bool = False
    ) -> None:
        self.weights = weights
        self._patterns: list[tuple[re.Pattern[str], int]] = []
        self._insides: list[tuple[Inside, int]] = []
        for which, matches in enumerate(clauses):
            spellings = {spelling for match in matches for spelling in match.spellings}
            self._patterns += [(pattern, which) for pattern in _patterns(spellings, in_codes)]
            self._insides += [(inside, which) for match in matches for inside in match.insides]

    def spans(self, text: str) -> Iterator[Span]:
        """In order, and never overlapping."""
        done = 0
        for window in self.windows(text):
            for start, end, _ in window:
                if end > done:
                    yield max(start, done), end
                    done = end

    def windows(self, text: str) -> Iterator[list[Found]]:
        """The matches of a stretch of text at a time, since the first few are often all that is wanted."""
        for offset in range(0, len(text) if self._patterns else 0, _WINDOW):
            start = max(0, offset - _OVERLAP)
            folded, place = _folded(text[start : offset + _WINDOW + _OVERLAP], start)
            found = {(place(first), place(last), which) for first, last, which in self._matches(folded)}
            inside = (match for match in found if offset <= match[0] < offset + _WINDOW)
            yield sorted(inside, key=lambda match: (match[0], -match[1], match[2]))

    def _matches(self, folded: str) -> Iterator[Found]:
        for pattern, which in self._patterns:
            for match in pattern.finditer(folded):
                yield *match.span(), which
        for inside, which in self._insides:
            end = 0
            while (at := folded.find(inside.fragment, end)) >= 0:
                start, end = folded.rfind(" ", 0, at) + 1, folded.find(" ", at)
                if folded[start:end] in inside.terms:
                    yield start, end, which


def _folded(text: str, offset: int) -> tuple[str, Callable[[int], int]]:
    """The text in the index's letters, and the way back from a place in that to one in the document."""
    folded = searchable_in_place(text) + " "
    if folded.isascii() and "\0" not in folded:
        return folded, offset.__add__
    places, shifts = [], [0]
    for match in _TO_RESIZE.finditer(folded):
        # A dropped mark belongs to the letter before it.
        places.append(match.start() + shifts[-1] - (match[0] == "\0"))
        shifts.append(shifts[-1] + len(_RESIZED[match[0]]) - 1)
    for letter, plain in _RESIZED.items():
        folded = folded.replace(letter, plain)
    return folded, lambda at: offset + at - shifts[bisect_left(places, at)]


def _patterns(spellings: Iterable[Spelling], in_codes: bool) -> Iterator[re.Pattern[str]]:
    """One for each opening, because the regex engine skips quickly only to a literal."""
    by_opening = defaultdict(list)
    for spelling in spellings:
        by_opening[spelling.terms[0][:2]].append(spelling)
    for group in by_opening.values():
        opening = os.path.commonprefix([spelling.terms[0] for spelling in group])  # noqa: RUF071
        before = _continuing(opening[0], in_codes)
        rests = {_rest(spelling, len(opening), in_codes) for spelling in group}
        # Looking back only after the opening keeps the literal first.
        behind = f"(?<!{before}.{{{len(opening)}}})" if before else ""
        yield re.compile(f"{re.escape(opening)}{behind}(?:{'|'.join(sorted(rests, key=len, reverse=True))})")


def _rest(spelling: Spelling, done: int, in_codes: bool) -> str:
    terms, pattern = spelling.terms, re.escape(spelling.terms[0][done:])
    for previous, term in zip(terms, terms[1:], strict=False):  # noqa: RUF007
        pattern += (" *" if is_unspaced(previous) or is_unspaced(term) else " +") + re.escape(term)
    after = _continuing(terms[-1][-1], in_codes)
    return pattern + ("[^ ]*" if spelling.prefix else f"(?!{after})" if after else "")


def _continuing(edge: str, in_codes: bool) -> str:
    """The characters that would make a longer word beside this one. Chinese beside Latin letters does not."""
    if is_unspaced(edge):
        return ""
    if in_codes and edge.isascii():
        return "[1-9]" if edge.isdigit() else "[a-z]"
    return "[a-z0-9+#]" if edge.isascii() else "[^ ]"
