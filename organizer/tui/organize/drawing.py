"""How folders, files and the reasons for a move look in Organize."""

from organizer.model import Left, PlannedFile, name_of, parent_of
from organizer.text.display import printable
from organizer.tui.dialogs import Paragraphs
from organizer.tui.organize.folder_rows import FolderRow
from organizer.tui.widgets.cells import FILL, Cell, Line, bar

_MARKS = {"accepted": Cell("✓ ", "good"), "rejected": Cell("✗ ", "bad")}
_ABOUT = {"doubtful": "worth a second look", "staying": "each with its reason"}
_BAR_WIDTH = 6


def draw_shelf(shelf: FolderRow, largest: int, width: int) -> list[Line]:
    tally, real = shelf.tally, shelf.kind == "folder"
    mark = (
        Cell("◐ ", "accent")
        if tally.pending < tally.files
        else Cell("? " if shelf.kind == "doubtful" else "  ", "doubt")
    )
    if not tally.pending:
        mark = _MARKS["accepted" if tally.accepted else "rejected"]
    size = _BAR_WIDTH if width > 32 else _BAR_WIDTH // 2
    name = Cell(
        shelf.folder.name, "strong" if real else "doubt" if shelf.kind == "doubtful" else "muted", FILL
    )
    about = Cell(", ".join(shelf.folder.terms) if real else _ABOUT[shelf.kind], "muted", FILL)
    return [
        [
            mark,
            name,
            Cell(f" {tally.files:,} "),
            Cell(bar(tally.files / largest, size) if real else "", "accent", size),
        ],
        [Cell("  existing · " if shelf.folder.existing else "  ", "accent"), about],
    ]


def draw_file(row: PlannedFile | Left, width: int, with_folder: bool) -> list[Line]:
    if isinstance(row, Left):
        return [[Cell(row.path, width=max(width // 2, 1)), Cell(f" {row.reason}", "muted", FILL)]]
    mark = _MARKS.get(row.decision) or Cell("  " if row.confident else "? ", "doubt")
    return [
        [
            mark,
            Cell(row.title or name_of(row.path), "muted" if row.decision == "rejected" else "", FILL),
            Cell(f" +{len(row.companions)}" if row.companions else "", "accent"),
            Cell(f" → {parent_of(row.target)}", "muted", width // 3) if with_folder else Cell(""),
            Cell(f"{row.confidence:.0%}", "muted" if row.confident else "doubt", 5, right=True),
        ]
    ]


def reasons(row: PlannedFile | Left) -> Paragraphs:
    if isinstance(row, Left):
        return [(printable(row.path), "strong"), (printable(f"Stays: {row.reason}"), "doubt"), ("", "")]
    others = ", ".join(f"{folder} {score:.0%}" for folder, score in row.alternatives if score)
    lines = [
        *((f"{source} → {target}", "accent") for source, target in row.moves),
        ("Renamed, because the name is taken." if name_of(row.target) != name_of(row.path) else "", "doubt"),
        (f"because: {', '.join(row.why)}" if row.why else "", ""),
        (f"or: {others}" if others else "", "muted"),
    ]
    return [
        *((printable(text), tone) for text, tone in lines if text),
        ("", ""),
        (printable(row.title), "strong"),
    ]
