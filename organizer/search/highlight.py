"""Where a query's words stand in a document's own text."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from organizer.index.query import Text
from organizer.text.words import UNSPACED, is_unspaced, searchable_in_place

Span = tuple[int, int]

SNIPPET_LENGTH = 200
SNIPPET_LEAD = 35
# A snippet is chosen among this many first matches, so that a common word in a book stays cheap.
SNIPPET_CANDIDATES = 60
_WINDOW, _OVERLAP = 20_000, 500
_WORD_CHARACTER = f"[^ {UNSPACED}]"
# Letters that fold to two, which `searchable_in_place` must leave as they are.
_DOUBLES = {"ss": "ß", "ae": "æ", "oe": "œ"}
_LETTER = re.compile(f"{'|'.join(_DOUBLES)}|.")
_SPACES = re.compile(r"\s+")


class Highlighter:
    def __init__(self, wanted: Iterable[Text]) -> None:
        self._patterns = [re.compile(_pattern(text)) for text in wanted if not text.negated]

    def spans(self, text: str) -> Iterator[Span]:
        return ((start, end) for start, end, _ in self._matches(text))

    def snippet(self, text: str) -> tuple[str, tuple[Span, ...], int | None]:
        """The passage with most of the query in it, the matches within that, and where it is, if any."""
        matches = list(islice(self._matches(text), SNIPPET_CANDIDATES))

        def variety(first: int) -> int:
            last = bisect_left(matches, (matches[first][0] + SNIPPET_LENGTH - SNIPPET_LEAD,))
            return len({which for _, _, which in matches[first:last]})

        at = matches[max(range(len(matches)), key=variety)][0] if matches else None
        start = max(0, (at or 0) - SNIPPET_LEAD)
        if start and (gap := _SPACES.search(text, start, at or 0)):
            start = gap.end()
        passage = _SPACES.sub(" ", text[start : start + 3 * SNIPPET_LENGTH]).strip()
        if len(passage) > SNIPPET_LENGTH:
            end = passage.rfind(" ", SNIPPET_LENGTH - 25, SNIPPET_LENGTH)
            passage = passage[: end if end > 0 else SNIPPET_LENGTH] + "…"
        passage = "…" + passage if start else passage
        return passage, tuple(self.spans(passage)), at

    def _matches(self, text: str) -> Iterator[tuple[int, int, int]]:
        """A window at a time, since the first few matches are often all that is wanted."""
        for offset in range(0, len(text) if self._patterns else 0, _WINDOW):
            lead = min(offset, 1)
            folded = searchable_in_place(text[offset - lead : offset + _WINDOW + _OVERLAP])
            yield from sorted(
                (offset - lead + match.start(), offset - lead + match.end(), which)
                for which, pattern in enumerate(self._patterns)
                for match in pattern.finditer(folded, lead)
                if match.start() - lead < _WINDOW
            )


def _pattern(text: Text) -> str:
    options = [text.terms, *((form,) for form in text.forms)]
    patterns = [_phrase(terms, text.prefix and terms is text.terms) for terms in options]
    return "|".join(patterns)


def _phrase(terms: tuple[str, ...], prefix: bool) -> str:
    letters = [[_letter(letter) for letter in _LETTER.findall(term)] for term in terms]
    if not is_unspaced(terms[0]) and terms[0][:2] not in _DOUBLES:
        # Looking back only after the first letter lets the regex engine skip ahead to that letter.
        letters[0][0] = f"{re.escape(terms[0][0])}(?<!{_WORD_CHARACTER}.)\0*"
    ending = "" if is_unspaced(terms[-1]) else f"{_WORD_CHARACTER}*" if prefix else f"(?!{_WORD_CHARACTER})"
    return " *".join(map("".join, letters)) + ending


def _letter(letter: str) -> str:
    return f"(?:{letter}|{_DOUBLES[letter]})" if letter in _DOUBLES else f"{re.escape(letter)}\0*"
