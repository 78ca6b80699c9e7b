"""The rows of Browse's folder pane."""

from collections.abc import Collection
from typing import NamedTuple

from organizer.browse.listing import Source
from organizer.model import ancestors, name_of, parent_of
from organizer.tui.widgets.cells import FILL, Cell, Line


class Branch(NamedTuple):
    source: Source
    label: str
    files: int | None = None
    depth: int = 0
    open: bool | None = None


def branches(sizes: dict[str, int], unfolded: Collection[str], skipped: int | None) -> list[Branch]:
    parents = set(map(parent_of, sizes))
    folders = [
        Branch(
            Source("folder", path),
            name_of(path),
            size,
            path.count("/"),
            path in unfolded if path in parents else None,
        )
        for path, size in sizes.items()
        if path and all(level in unfolded for level in ancestors(parent_of(path)))
    ]
    extras = [Branch(Source("duplicates"), "Copies"), Branch(Source("skipped"), "Skipped", skipped)]
    return [Branch(Source(), "All files", sizes.get("", 0)), *folders, *extras]


def draw_branch(branch: Branch, width: int) -> list[Line]:
    is_folder = branch.source.kind == "folder" and bool(branch.source.value)
    arrow = "  " * branch.depth + {True: "▾ ", False: "▸ ", None: "  "}[branch.open] if is_folder else ""
    count = "" if branch.files is None else f" {branch.files:,}"
    return [
        [Cell(arrow, "muted"), Cell(branch.label, "" if is_folder else "strong", FILL), Cell(count, "muted")]
    ]
