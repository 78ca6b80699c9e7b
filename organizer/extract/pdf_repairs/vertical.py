"""Vertical Japanese and Chinese, whose columns PDFium gives from left to right, or interleaved."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from organizer.extract.pdfium import Box, TextPage

_SCRIPT = "[\u3041-\u30ff\u4e00-\u9fff]"
_NEIGHBOURS = re.compile(rf"{_SCRIPT}(?=(\s*){_SCRIPT})")
_LINE = re.compile(r"[^\r\n]+")
# Characters in the middle of the page that are searched for the script, and how many pairs decide.
_WINDOW, _PROBES = 60, 9
# Against the size of the type: a gap between two tiers of columns, and the size of reading aids (furigana).
_TIER_GAP, _RUBY = 1.2, 0.7


class _Glyph(NamedTuple):
    letter: str
    box: Box


def reordered(page: TextPage, drawn: str) -> str | None:
    """Running heads, then each tier's columns from right to left; None if the page is not set like that."""
    start = max(len(drawn) - _WINDOW, 0) // 2
    if max(drawn[start : start + _WINDOW], default="") < "\u3041":
        return None
    pairs = list(islice(_NEIGHBOURS.finditer(drawn, start, start + _WINDOW), _PROBES))
    if 2 * sum(_is_vertical(page, pair) for pair in pairs) <= len(pairs):
        return None
    level, glyphs = [], []
    for line in _LINE.finditer(drawn):
        found = [_Glyph(drawn[at], page.box(at)) for at in range(*line.span()) if drawn[at].strip()]
        # Two or three digits may stand side by side within a column.
        if found and found[-1].box.left - found[0].box.left > 2 * found[0].box.height:
            level.append(line[0])
        else:
            glyphs += found
    size = median(glyph.box.height for glyph in glyphs) if glyphs else 0
    tiers = _runs(glyphs, lambda box: -box.top, (1 + _TIER_GAP) * size)
    return "\n".join([*level, *(column for tier in tiers for column in _columns(tier, size))])


def _is_vertical(page: TextPage, pair: re.Match[str]) -> bool:
    """Whether the second character is below the first or in the next column, and neither is turned."""
    first, second = page.box(pair.start()), page.box(pair.end(1))
    is_below = abs(second.middle - first.middle) < first.height / 2 < first.bottom - second.bottom
    is_beside = "\n" in pair[1] and abs(second.middle - first.middle) > 1.2 * first.height
    return (is_below or is_beside) and page.size(pair.start()) > 0


def _columns(tier: list[_Glyph], size: float) -> Iterator[str]:
    text = [glyph for glyph in tier if glyph.box.height >= _RUBY * size]
    aids = [glyph for glyph in tier if glyph.box.height < _RUBY * size]
    for glyphs in text, aids:
        for column in _runs(glyphs, lambda box: -box.middle, size / 2):
            yield "".join(glyph.letter for glyph in sorted(column, key=lambda glyph: -round(glyph.box.top)))


def _runs(glyphs: list[_Glyph], place: Callable[[Box], float], gap: float) -> list[list[_Glyph]]:
    """In order of `place`, parted wherever it jumps by more than `gap`."""
    order = sorted(range(len(glyphs)), key=lambda index: place(glyphs[index].box))
    runs = [order[:1]]
    for before, after in pairwise(order):
        if place(glyphs[after].box) - place(glyphs[before].box) > gap:
            runs.append([])
        runs[-1].append(after)
    return [[glyphs[index] for index in sorted(run)] for run in runs if run]
