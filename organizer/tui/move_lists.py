"""The text of the dialogs about moves: every file named, in lines that fit."""

from collections.abc import Collection, Iterator, Sequence

from rich.cells import cell_len

from organizer.model import Move, Skipped, ancestors, name_of, parent_of
from organizer.moves.summary import by_destination, old_and_new
from organizer.text.display import counted, printable
from organizer.tui.widgets.reader import wrap

Paragraph = tuple[str, str]
BLANK: Paragraph = ("", "")


def overview(moves: Sequence[Move], root: str, new: Collection[str]) -> Iterator[Paragraph]:
    """The destinations as a tree, with the number of files that each gains."""
    arriving = {folder: len(files) for folder, files in by_destination(moves) if folder}
    folders = sorted(
        {level for folder in arriving for level in ancestors(folder)}, key=lambda f: f.split("/")
    )
    last_children = set({parent_of(folder): folder for folder in folders}.values())
    yield f"{printable(root)}/", "strong"
    for folder in folders:
        trunk = "".join(
            "    " if level in last_children else "│   " for level in ancestors(parent_of(folder))
        )
        branch = f"{trunk}{'└── ' if folder in last_children else '├── '}{printable(name_of(folder))}/"
        number = f"  {arriving[folder]:,}" if folder in arriving else ""
        yield f"{branch}{number}{'  (new)' if folder in new else ''}", ""


def files(moves: Sequence[Move], root: str, new: Collection[str], width: int) -> Iterator[Paragraph]:
    for folder, arriving in by_destination(moves):
        yield f"{printable(folder or root)}/  {len(arriving):,}{'  (new)' if folder in new else ''}", "strong"
        for old, name in map(old_and_new, arriving):
            line = printable(f"{old} → {name}" if name else old)
            if not name or cell_len(line) + 2 <= width:
                yield from _indented(line, "  ", width, "")
            else:
                yield from _indented(printable(old), "  ", width, "")
                yield from _indented(printable(name), "    → ", width, "accent")


def staying(skipped: Sequence[Skipped], heading: str, width: int) -> Iterator[Paragraph]:
    if skipped:
        yield f"{heading} {counted(len(skipped), 'file')}:", "bad"
    for path, reason in skipped:
        yield from _indented(printable(f"{path}: {reason}"), "  ", width, "")


def _indented(text: str, lead: str, width: int, tone: str) -> Iterator[Paragraph]:
    if text.isascii() and len(lead) + len(text) <= width:
        yield lead + text, tone
        return
    hanging = " " * max(len(lead), 4)
    for start, end in wrap(text, width - len(hanging) - 1):
        yield (hanging if start else lead) + text[start:end], tone
