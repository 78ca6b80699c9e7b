"""The one list widget: a cursor and a range over any number of rows."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from textual import events

from organizer.tui.widgets.cells import Cell, Line
from organizer.tui.widgets.lines import Lines

Row = TypeVar("Row")


class Rows(Lines, Generic[Row]):
    """`draw` gives a row's lines for a width. `identify` lets the cursor stay on its row when rows change."""

    def __init__(
        self,
        id: str,
        draw: Callable[[Row, int], Sequence[Line]],
        identify: Callable[[Row], Hashable],
        moved: Callable[[], None] = lambda: None,
        activated: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(id)
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self.range_start: int | None = None
        self._row_height = 1
        self._draw, self._identify, self._moved, self._activated = draw, identify, moved, activated

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def span(self) -> range:
        """The range, or else just the cursor's row."""
        other = self.cursor if self.range_start is None else self.range_start
        return range(min(other, self.cursor), min(max(other, self.cursor) + 1, len(self.rows)))

    @property
    def chosen(self) -> Sequence[Row]:
        return self.rows[self.span.start : self.span.stop]

    @property
    def page(self) -> int:
        return max(1, super().page // self._row_height)

    def show(
        self, rows: Sequence[Row], keep_place: bool = True, row_height: int = 1, onto: int | None = None
    ) -> None:
        offset = self.cursor * self._row_height - int(self.scroll_y) if keep_place else 0
        cursor = onto if onto is not None else self._place_in(rows, self.cursor) if keep_place else 0
        self.range_start = (
            self._place_in(rows, self.range_start) if keep_place and self.range_start is not None else None
        )
        moved = cursor != self.cursor or not keep_place
        self.rows, self.cursor, self._row_height = rows, cursor, row_height
        self.set_line_count(len(rows) * row_height)
        if moved:
            self.reveal(cursor * row_height - offset)
        self._moved()

    def go_to(self, row: int) -> None:
        self.cursor = max(0, min(row, len(self.rows) - 1))
        top, height = self.cursor * self._row_height, self.scrollable_content_region.height
        self.reveal(min(top, max(int(self.scroll_y), top + self._row_height - height)) if height else 0)
        self.refresh()
        self._moved()

    def step(self, distance: int) -> None:
        self.go_to(self.cursor + distance)

    def end_range(self) -> bool:
        had, self.range_start = self.range_start is not None, None
        self.refresh()
        return had

    def line(self, number: int) -> tuple[Line, str]:
        at, part = divmod(number, self._row_height)
        ranged = self.range_start is not None and at in self.span
        # The mark shows the cursor where colour cannot.
        mark = Cell(
            "▌" if at == self.cursor else "│" if ranged else " ", "accent" if self.active else "muted"
        )
        behind = (
            ("cursor" if self.active else "resting") if at == self.cursor else "selected" if ranged else ""
        )
        return [mark, *self._draw(self.rows[at], self.columns - 2)[part], Cell(" ")], behind

    def action_range(self) -> None:
        if not self.end_range():
            self.range_start = self.cursor

    def action_extend_down(self) -> None:
        self._extend_to(self.cursor + 1)

    def action_extend_up(self) -> None:
        self._extend_to(self.cursor - 1)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (row := (offset.y + int(self.scroll_y)) // self._row_height) >= len(self.rows):
            return
        if event.shift or event.ctrl:
            self._extend_to(row)
        else:
            self.go_to(row)
            if event.chain == 2:
                self._activated()

    def _extend_to(self, row: int) -> None:
        self.range_start = self.cursor if self.range_start is None else self.range_start
        self.go_to(row)

    def _place_in(self, rows: Sequence[Row], at: int) -> int:
        if at >= len(self.rows) or not rows:
            return 0
        wanted = self._identify(self.rows[at])
        if at < len(rows) and self._identify(rows[at]) == wanted:
            return at
        return next(
            (n for n, row in enumerate(rows) if self._identify(row) == wanted), min(at, len(rows) - 1)
        )
