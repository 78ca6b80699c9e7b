"""L e t t e r - s p a c e d text."""

import re
from itertools import pairwise
from statistics import median_low

from organizer.extract.pdf_repairs import Edits
from organizer.extract.pdfium import TextPage

# Lone characters, and the pairs that kerning or a ligature leaves among them.
_RUN = re.compile(r"(?<!\S)\S(?: {1,3}(?:\S|f[fil]|\w[.,:;])(?!\S))+")
# Fewer may be a formula, unless the whole page is set like that.
FEWEST_LETTERS = 5
_SPACED_PAGE = 0.4
# Shares of the characters. Names and German nouns start with a capital about once in seven letters.
_MOST_SIGNS, _MOST_CAPITALS = 0.08, 0.15
# Gaps, against the height of the type: by how much a word's exceeds a letter's, and the widest between
# letters. Beyond that they are the cells of a table.
_WORD_GAP, _WIDEST_LETTER_GAP = 0.12, 0.75


def closed(page: TextPage, drawn: str) -> Edits:
    edits: Edits = {}
    is_spaced = drawn.count(" ") > _SPACED_PAGE * len(drawn)
    if is_spaced and not _spells_words(drawn):
        return edits
    for run in _RUN.finditer(drawn):
        if is_spaced or (sum(map(str.isalpha, run[0])) >= FEWEST_LETTERS and _spells_words(run[0])):
            edits |= _closed_run(page, drawn, *run.span())
    return edits


def _spells_words(spaced: str) -> bool:
    """A formula has signs among its letters, and a garbled font capitals among its small ones."""
    letters = "".join(spaced.split())
    signs = sum(not letter.isalnum() and letter not in ".,:;'’-/" for letter in letters)
    capitals = sum(first.islower() and second.isupper() for first, second in pairwise(letters))
    return signs <= _MOST_SIGNS * len(letters) and capitals <= _MOST_CAPITALS * len(letters)


def _closed_run(page: TextPage, drawn: str, start: int, end: int) -> Edits:
    boxes = {offset: page.box(offset) for offset in range(start, end) if drawn[offset] != " "}
    gaps = {(a, b): boxes[b].left - boxes[a].right for a, b in pairwise(boxes) if b > a + 1}
    height, usual = max(box.height for box in boxes.values()), median_low(gaps.values())
    if usual > _WIDEST_LETTER_GAP * height:
        return {}
    within_words = (
        pair for pair, gap in gaps.items() if abs(gap - usual) < _WORD_GAP * height or 0 < gap < usual
    )
    return {offset: "" for a, b in within_words for offset in range(a + 1, b)}
