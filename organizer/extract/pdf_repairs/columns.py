"""Columns of prose that are drawn a row at a time, so that each line runs on into its neighbour's."""

import re
from collections import Counter
from itertools import groupby, islice, pairwise
from statistics import median
from typing import NamedTuple

from organizer.extract.pdf_repairs import Edits, edited
from organizer.extract.pdfium import LINE_END_HYPHEN, TextPage

_LINE = re.compile(f"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_WORD = re.compile(r"\S+")
# Where in a page's text to look for a gutter, and in how many lines.
_PROBES, _PROBED_LINES = (0.3, 0.65), 4
# Characters in two columns, and points: in one column, and between two. No space between words is as wide.
_SHORTEST_ROW, _NARROWEST_COLUMN, _NARROWEST_GUTTER = 50, 90, 9
_FEWEST_ROWS, _MOST_GUTTERS = 3, 3
# Unlike cells, lines of prose fill their column, have several words and often start in mid-sentence.
_FILLED, _FEWEST_WORDS, _RUNNING_ON = 0.8, 3, 0.4


class _Piece(NamedTuple):
    """A line, or its part between two wide gaps."""

    text: str
    left: float
    right: float


_Row = list[_Piece]


def reordered(page: TextPage, drawn: str, edits: Edits) -> str | None:
    """The page's text with one column after the other; None if it has no such columns."""
    # TeX finishes one column before it starts the next.
    if page.pdf.is_set_by_tex or not any(
        _has_gutter(page, drawn, int(share * len(drawn))) for share in _PROBES
    ):
        return None
    rows = [row for line in _LINE.finditer(drawn) if (row := _row(page, drawn, edits, *line.span()))]
    ordered = _in_columns(rows)
    if ordered == rows:
        return None
    lines = (" ".join(piece.text for piece in row) for row in ordered)
    return re.sub(rf"(?:(?<=\w)-|{LINE_END_HYPHEN})\n", LINE_END_HYPHEN, "\n".join(lines))


def _has_gutter(page: TextPage, drawn: str, offset: int) -> bool:
    """Whether two of the lines from here on have a second column that starts at the same place."""
    lines = islice(_LINE.finditer(drawn, drawn.rfind("\n", 0, offset) + 1), _PROBED_LINES)
    rows = (line for line in lines if len(line[0]) >= _SHORTEST_ROW)
    first = next(rows, None)
    starts = _column_starts(page, first) if first else set()
    return bool(starts) and any(starts & _column_starts(page, row) for row in rows)


def _column_starts(page: TextPage, line: re.Match[str]) -> set[int]:
    spans = page.spans(*line.span())
    starts = (
        round(after)
        for (_, before), (after, _) in pairwise(spans)
        if after - before > _NARROWEST_GUTTER
        and min(before - spans[0][0], spans[-1][1] - after) > _NARROWEST_COLUMN
    )
    # The ink of different letters starts at slightly different places.
    return {start + shift for start in starts for shift in (0, 1)}


def _row(page: TextPage, drawn: str, edits: Edits, start: int, end: int) -> _Row:
    row: _Row = []
    for word in _WORD.finditer(drawn, start, end):
        left, right = page.box(word.start()).left, page.box(word.end() - 1).right
        if row and left - row[-1].right < _NARROWEST_GUTTER:
            left = row.pop().left
        else:
            start = word.start()
        row.append(_Piece(edited(drawn, edits, start, word.end()), left, right))
    return row


def _in_columns(rows: list[_Row]) -> list[_Row]:
    starts = Counter(round(piece.left) for row in rows for piece in row[1:])
    for start, count in sorted(starts.most_common(_MOST_GUTTERS)):
        if count > 1:
            rows = _parted_at(rows, start - _NARROWEST_GUTTER / 2)
    return rows


def _parted_at(rows: list[_Row], gutter: float) -> list[_Row]:
    ordered: list[_Row] = []
    for is_crossed, group in groupby(
        rows, lambda row: any(piece.left < gutter < piece.right for piece in row)
    ):
        block = list(group)
        left = [part for row in block if (part := [piece for piece in row if piece.left < gutter])]
        right = [part for row in block if (part := [piece for piece in row if piece.left >= gutter])]
        shared = [row for row in block if row[0].left < gutter <= row[-1].left]
        is_in_columns = not is_crossed and len(shared) >= _FEWEST_ROWS and _are_prose(shared, gutter)
        ordered += [*left, *right] if is_in_columns else block
    return ordered


def _are_prose(rows: list[_Row], gutter: float) -> bool:
    """Whether the pieces on both sides of the gutter are."""
    pairs = [(a, b) for row in rows for a, b in pairwise(row) if a.left < gutter <= b.left]
    return all(map(_is_prose, zip(*pairs, strict=True)))


def _is_prose(lines: tuple[_Piece, ...]) -> bool:
    widths = [line.right - line.left for line in lines]
    running_on = sum(line.text[:1].isalpha() and not line.text[0].isupper() for line in lines[1:])
    words = [sum(word.strip(".,;:").isalpha() for word in line.text.split()) for line in lines]
    return (
        median(widths) >= max(_FILLED * max(widths), _NARROWEST_COLUMN)
        and median(words) >= _FEWEST_WORDS
        and running_on >= _RUNNING_ON * (len(lines) - 1)
    )
