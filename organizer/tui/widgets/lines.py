"""A scrolling pane that draws only the lines in view."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from organizer.text.display import printable
from organizer.tui import keys
from organizer.tui.widgets.cells import TONES, Cell, Line, segments


class Lines(ScrollView, can_focus=True, inherit_bindings=False):
    BINDINGS = keys.bindings("Lists")
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in TONES}
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.titles = ("", "")
        self._message = ""

    @property
    def active(self) -> bool:
        """Unlike `has_focus`, true at once, and so right for a key that comes hard on the last."""
        return self.is_attached and self.screen.focused is self

    @property
    def columns(self) -> int:
        return self.scrollable_content_region.width

    @property
    def page(self) -> int:
        return max(1, self.scrollable_content_region.height - 1)

    def set_title(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self.titles:
            self.titles = (title, subtitle)
            self.border_title = Text(printable(title))
            self.border_subtitle = Text(printable(subtitle)) if subtitle else None

    def explain_empty(self, message: str) -> None:
        """What to say while there is nothing to show."""
        self._message = message
        self.refresh()

    def set_line_count(self, count: int) -> None:
        self.virtual_size = Size(0, count)
        self.refresh()

    def line(self, number: int) -> tuple[Line, str]:
        """A line's cells, and the tone behind them."""
        raise NotImplementedError

    def step(self, distance: int) -> None:
        self.reveal(int(self.scroll_y) + distance)

    def reveal(self, top: int) -> None:
        self.scroll_to(y=max(0, top), animate=False, immediate=True, force=True)

    def render_line(self, y: int) -> Strip:
        number, width, base = y + int(self.scroll_y), self.columns, self.rich_style
        cells: Line = []
        if number < self.virtual_size.height:
            cells, behind = self.line(number)
            base += self._tone(behind) if behind else Style.null()
        elif not self.virtual_size.height and self._message and width > 4:
            wrapped = Text(self._message).wrap(self.app.console, width - 4)
            cells = [Cell(f"  {wrapped[y - 1].plain}", "muted")] if 0 < y <= len(wrapped) else []
        return Strip(segments(cells, width, base, self._tone)).adjust_cell_length(width, base)

    def _tone(self, tone: str) -> Style:
        style = self.get_component_rich_style(f"tone--{tone}")
        if tone in ("cursor", "resting", "selected", "match", "current"):
            return style
        return Style(
            color=style.color, bold=style.bold
        )  # without the pane's background, to sit on the cursor's

    def action_down(self) -> None:
        self.step(1)

    def action_up(self) -> None:
        self.step(-1)

    def action_next_page(self) -> None:
        self.step(self.page)

    def action_previous_page(self) -> None:
        self.step(-self.page)

    def action_first(self) -> None:
        self.step(-self.virtual_size.height)

    def action_last(self) -> None:
        self.step(self.virtual_size.height)

    def action_left(self) -> None:
        self._neighbour(-1)

    def action_right(self) -> None:
        self._neighbour(1)

    def _neighbour(self, side: int) -> None:
        panes = [pane for pane in self.screen.focus_chain if isinstance(pane, Lines)]
        if self in panes and 0 <= (at := panes.index(self) + side) < len(panes):
            self.screen.set_focus(panes[at])
