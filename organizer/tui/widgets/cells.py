"""Lines made of cells. All users' text reaches the screen through here or `printable`, never as markup."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from organizer.text.display import printable

TONES = (
    "muted",
    "good",
    "bad",
    "doubt",
    "accent",
    "match",
    "current",
    "strong",
    "cursor",
    "resting",
    "selected",
)
FILL = -1
_EIGHTHS = " ▏▎▍▌▋▊▉█"


class Cell(NamedTuple):
    """A `width` of 0 is the text's own, and FILL is what the other cells leave."""

    text: str
    tone: str = ""
    width: int = 0
    right: bool = False
    matches: Sequence[tuple[int, int]] = ()
    match_tone: str = "match"


Line = Sequence[Cell]


def segments(line: Line, width: int, base: Style, tone: Callable[[str], Style]) -> list[Segment]:
    fixed = sum(cell.width or cell_len(printable(cell.text)) for cell in line if cell.width != FILL)
    found = []
    for cell in line:
        size = max(width - fixed, 0) if cell.width == FILL else cell.width
        text = _fitted(printable(cell.text), size, cell.right) if cell.width else printable(cell.text)
        style, done = base + tone(cell.tone) if cell.tone else base, 0
        for start, end in cell.matches:
            if done <= start < len(text):
                found += [
                    Segment(text[done:start], style),
                    Segment(text[start:end], style + tone(cell.match_tone)),
                ]
                done = end
        found.append(Segment(text[done:], style))
    return found


def bar(share: float, width: int) -> str:
    eighths = max(1, round(8 * width * min(share, 1.0)))
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def _fitted(text: str, size: int, right: bool) -> str:
    spare = size - cell_len(text)
    if spare < 0:
        return set_cell_size(text, size - 1) + "…" if size else ""
    return " " * spare + text if right else text + " " * spare
