"""How folders, files and the reasons for a move look in Organize."""

from rich.cells import cell_len

from organizer.browse import Content
from organizer.model import Alternative, Left, PlannedFile, name_of
from organizer.model.paths import is_within
from organizer.text.display import printable
from organizer.tui.dialogs import Paragraphs
from organizer.tui.facts import about
from organizer.tui.organize.folder_rows import Entry, FolderRow
from organizer.tui.widgets.cells import FILL, Cell, Line

_MARKS = {"accepted": Cell("✓ ", "good"), "rejected": Cell("✗ ", "bad")}
_ABOUT = {
    "doubtful": "These moves are worth a second look.",
    "loose": "These stay loose, some under a new name, unless you give them a folder.",
    "staying": "These stay where they are, each for its reason.",
}
_BECAUSE = {"rule": "by your rule", "duplicate": "a copy", "kind": "by its kind", "user": "your choice"}
# From this width on, a row has room for the old name beside the new one.
_ROOM_FOR_OLD_NAME, _OLD_NAME_WIDTH = 76, 18


def draw_folder(row: FolderRow, width: int) -> list[Line]:
    tally, real = row.tally, row.kind == "folder"
    if tally.files and not tally.pending:
        mark = _MARKS["accepted" if tally.accepted else "rejected"]
    elif tally.pending < tally.files:
        mark = Cell("◐ ", "accent")
    else:
        mark = Cell("? " if row.kind == "doubtful" else "  ", "doubt")
    depth = row.folder.name.count("/")
    tone = "doubt" if row.kind == "doubtful" else "muted" if not real else "" if depth else "strong"
    exists = "/" if real and row.folder.existing else ""
    return [
        [
            mark,
            Cell("  " * (depth - 1) + "└ " if depth else "", "muted"),
            Cell(name_of(row.folder.name) + exists, tone, FILL),
            Cell(f" {tally.files:,}", "muted"),
        ]
    ]


def draw_entry(entry: Entry, row: FolderRow, width: int, tall: bool) -> list[Line]:
    """A tall entry has a second line for where it goes, which is then never cut short by the title."""
    if isinstance(entry, Left):
        nearest = f"; nearest: {entry.guesses[0].folder}" if entry.guesses else ""
        first = [Cell("  "), Cell(entry.title or entry.path, width=FILL)]
        if tall:
            return [first, [Cell(f"    {entry.reason}{nearest}", "muted", FILL)]]
        return [[*first, Cell(" → stays loose", "accent")]]
    mark = _MARKS.get(entry.decision) or Cell("  " if entry.confident else "? ", "doubt")
    renamed = bool(entry.new_name) and not tall and width >= _ROOM_FOR_OLD_NAME
    # In little room a title says more than a new name does, but bills differ only in the name's date.
    shows_name = renamed or (entry.new_name and (entry.in_place or entry.new_name[0].isdigit()))
    name = entry.new_name if shows_name else entry.title or name_of(entry.path)
    # Only a file that has left this folder while the user was looking says where it went.
    gone = (
        "" if tall or is_within(entry.folder, row.folder.name) else f" → {name_of(entry.folder) or 'stays'}"
    )
    first = [
        mark,
        Cell(name_of(entry.path), "muted", _OLD_NAME_WIDTH) if renamed else Cell(""),
        Cell(" → " if renamed else "", "muted"),
        Cell(name, "muted" if entry.decision == "rejected" or gone else "", FILL),
        Cell(f" +{len(entry.companions)}" if entry.companions else "", "accent"),
        Cell(gone, "accent", min(cell_len(gone), width * 2 // 3)),
        Cell(f"{entry.confidence:.0%}", "muted" if entry.confident else "doubt", 5, right=True),
    ]
    where = f"was {name_of(entry.path)}" if entry.in_place else f"→ {entry.folder or 'the top folder'}"
    return [first, [Cell(f"    {where}", "accent", FILL)]]


def describe_folder(row: FolderRow) -> Paragraphs:
    if row.kind != "folder":
        return [(_ABOUT[row.kind], "muted"), ("", "")]
    folder = row.folder
    state = "exists" if folder.existing else "new"
    lines = [
        (f"{folder.name}/  ({state})", "strong"),
        (", ".join(folder.terms), "accent"),
        (
            "" if row.tally.files else "Nothing fits it yet. Move a file here, and its like will follow.",
            "muted",
        ),
    ]
    return [*((printable(text), tone) for text, tone in lines if text), ("", "")]


def describe_entry(entry: Entry, content: Content | None) -> Paragraphs:
    if isinstance(entry, Left):
        lines = [
            (entry.path, "strong"),
            (f"Stays: {entry.reason}", "doubt"),
            (_scored("nearest", entry.guesses), ""),
        ]
    else:
        lines = [
            *((_change(source, target), "accent") for source, target in entry.moves),
            ("Numbered, because the name is taken." if entry.copy_number > 1 else "", "doubt"),
            (because(entry), ""),
            (_scored("or", entry.alternatives), "muted"),
        ]
    facts = about(content.document) if content else []
    return [*((printable(text), tone) for text, tone in lines if text), ("", ""), *facts]


def _change(source: str, target: str) -> str:
    """The lists show the folder, and a whole path would push a new name out of sight."""
    return f"{source} → {target if name_of(source) == name_of(target) else name_of(target)}"


def because(file: PlannedFile) -> str:
    reason = _BECAUSE.get(file.origin, "because" if file.why else "")
    return f"{reason}: {', '.join(file.why)}" if file.why else reason


def _scored(heading: str, folders: tuple[Alternative, ...]) -> str:
    listed = ", ".join(f"{folder} {score:.0%}" for folder, score in folders if score >= 0.005)
    return f"{heading}: {listed}" if listed else ""
