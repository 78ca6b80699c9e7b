"""The top line, with pages and progress, and the footer, with the keys that matter now."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

from organizer.text.display import printable
from organizer.tui.lanes import Status
from organizer.tui.widgets.cells import bar

# Text, its style, and the action that a click on it runs.
Part = tuple[str, str, str]
_BAR_WIDTH = 8
_FOOTER_GAP = 2


class Bar(Widget):
    """One line of clickable parts."""

    ALLOW_SELECT = False
    parts: Sequence[Part] = ()

    def show(self, parts: Sequence[Part]) -> None:
        if parts != self.parts:
            self.parts = parts
            self.refresh()

    def render(self) -> Content:
        return Content.assemble(*((text, style) for text, style, _ in self.parts))

    async def on_click(self, event: events.Click) -> None:
        edge = 0
        for text, _, action in self.parts:
            edge += cell_len(text)
            if event.x < edge:
                method = f"action_{action.partition('(')[0]}"
                owners = (self.screen.focused or self).ancestors_with_self
                if owner := next((node for node in owners if hasattr(node, method)), None):
                    await self.app.run_action(action, owner)
                return


def top_line(root: Path, tabs: Sequence[tuple[str, str, bool]], note: Part, width: int) -> list[Part]:
    pages: list[Part] = [
        (f" {text} ", "bold reverse $text-primary" if on else "", name) for name, text, on in tabs
    ]
    room = width - sum(cell_len(text) for text, _, _ in (*pages, note)) - 2
    path = printable(str(root))
    if root.is_relative_to(Path.home()):
        path = "~" + path.removeprefix(str(Path.home()))
    while path and cell_len(path) > room - 2:
        path = "…" + path[2:] if len(path) > 4 else ""
    return [*pages, (f"  {path}".ljust(room + 1 - (cell_len(path) - len(path))), "$text-muted", ""), note]


def progress_text(status: Status, width: int) -> str:
    if not status.total:
        return f"{status.stage}…"
    left = status.seconds_left
    time = "" if left is None else f" {left:.0f}s left" if left < 100 else f" {left / 60:.0f}min left"
    drawn = f" {bar(status.done / status.total, _BAR_WIDTH):░<{_BAR_WIDTH}}" if width >= 100 else ""
    return f"{status.stage}{drawn} {status.done / status.total:.0%}{time}"


def footer_line(hints: Sequence[tuple[str, str, str]], always: int, width: int) -> list[Part]:
    """`hints` are action, key and label, most needed first. The last `always` of them are never dropped."""

    def size(some: Sequence[tuple[str, str, str]]) -> int:
        return sum(cell_len(key + label) + 1 + _FOOTER_GAP for _, key, label in some) - 1

    optional, fixed = list(hints[: len(hints) - always]), hints[len(hints) - always :]
    while optional and size([*optional, *fixed]) > width:
        optional.pop()
    parts: list[Part] = [(" ", "", "")]
    for action, key, label in (*optional, *fixed):
        parts += [(key, "bold $text-accent", action), (f" {label}", "", action), (" " * _FOOTER_GAP, "", "")]
    return parts
