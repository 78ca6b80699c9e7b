"""Wrapped text under a few lines of facts, with matches to jump between."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from organizer.tui.widgets.cells import Cell, Line
from organizer.tui.widgets.lines import Lines

Span = tuple[int, int]
NARROWEST = 10
_SOFT_BREAK = re.compile(r"\n(?<=[^\n]{45}\n)(?=[a-zà-ÿа-я(])")


class Page(NamedTuple):
    """`lines` are spans of `text` that fit `width`. `head` is a paragraph and its tone for each fact."""

    head: Sequence[tuple[str, str]] = ()
    text: str = ""
    matches: Sequence[Span] = ()
    lines: Sequence[Span] = ()
    width: int = 0
    opens_at: int = 0

    def wrapped(self, width: int) -> "Page":
        return self if width == self.width else self._replace(lines=wrap(self.text, width), width=width)


def reflowed(text: str) -> str:
    """Without the line ends that fell inside a sentence, which a narrow pane would make ragged."""
    return _SOFT_BREAK.sub(" ", text)


def wrap(text: str, width: int) -> list[Span]:
    width = max(width, NARROWEST)
    if len(text) <= width and text.isascii() and text.isprintable():
        return [(0, len(text))] if text else []
    pieces = re.compile(rf"[^\n\f]{{0,{width}}}(?:[\n\f]|\Z)|[^\n\f]{{1,{width}}} |[^\n\f]{{{width}}}")
    lines, start = [], 0
    while start < len(text) and (piece := pieces.match(text, start)):
        end = piece.end()
        # Characters of two cells: shorten the line until it fits.
        while not piece[0].isascii() and (over := cell_len(text[start:end].rstrip()) - width) > 0:
            end -= (over + 1) // 2
        lines.append((start, end))
        start = end
    return lines


class Reader(Lines):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.shown = Page()
        self.match = 0
        self._head: list[Cell] = []

    @property
    def text_width(self) -> int:
        return max(self.columns - 2, NARROWEST)

    def show(self, page: Page, keep_place: bool = False) -> None:
        self.shown = page = page.wrapped(self.text_width)
        self._head = [
            Cell(text[start:end].rstrip("\n"), tone)
            for text, tone in page.head
            for start, end in wrap(text, self.text_width) or [(0, 0)]
        ]
        self.set_line_count(len(self._head) + len(page.lines))
        if not keep_place:
            self.match = 0
            self.reveal(0)
        self._count_matches()

    def open_at_passage(self) -> None:
        page = self.shown
        at = bisect_left(page.matches, (page.opens_at,))
        if at < len(page.matches):
            self.match = at
            self.jump(0)
        elif page.opens_at:
            self.reveal(len(self._head) + bisect_right(page.lines, (page.opens_at + 1,)) - 1)

    @property
    def page_number(self) -> int:
        """The document's page at the current match if that is in view, or else at the top."""
        page, top = self.shown, max(int(self.scroll_y) - len(self._head), 0)
        if not page.lines:
            return 1
        first, last = (
            page.lines[min(top, len(page.lines) - 1)],
            page.lines[min(top + self.page, len(page.lines) - 1)],
        )
        in_view = page.matches and first[0] <= page.matches[self.match][0] < last[1]
        return page.text.count("\f", 0, page.matches[self.match][0] if in_view else first[0]) + 1

    def jump(self, distance: int) -> None:
        if self.shown.matches:
            self.match = (self.match + distance) % len(self.shown.matches)
            line = (
                len(self._head) + bisect_right(self.shown.lines, (self.shown.matches[self.match][0] + 1,)) - 1
            )
            if not self.scroll_y <= line <= self.scroll_y + self.page:
                self.reveal(line - self.page // 3)
            self._count_matches()
            self.refresh()

    def line(self, number: int) -> tuple[Line, str]:
        if number < len(self._head):
            return [Cell(" "), self._head[number]], ""
        start, end = self.shown.lines[number - len(self._head)]
        matches = self.shown.matches
        near = range(max(0, bisect_left(matches, (start,)) - 1), bisect_left(matches, (end,)))
        here = [
            (max(matches[n][0], start) - start, matches[n][1] - start) for n in near if matches[n][1] > start
        ]
        current = self.match in near and matches[self.match][1] > start
        text = self.shown.text[start:end].rstrip("\n")
        return [Cell(" "), Cell(text, matches=here, match_tone="current" if current else "match")], ""

    def on_resize(self) -> None:
        if self.shown.width != self.text_width:
            self.show(self.shown, keep_place=True)

    def _count_matches(self) -> None:
        place = ""
        if matches := self.shown.matches:
            self.match = min(self.match, len(matches) - 1)
            page = self.shown.text.count("\f", 0, matches[self.match][0]) + 1
            place = f"match {self.match + 1:,} of {len(matches):,}" + (f" · page {page}" if page > 1 else "")
        self.set_title(self.titles[0], place)
