"""How folders, files and a file's facts look in Browse."""

import time
from itertools import islice

from organizer.api import Organizer
from organizer.model import Document
from organizer.text.display import printable, readable_size
from organizer.tui.browse.listing import Branch, Listing, type_of
from organizer.tui.widgets.cells import FILL, Cell, Line
from organizer.tui.widgets.reader import Page, reflowed

MOST_MATCHES = 5000
# The snippet opens a little before its first match, so that a narrow pane still shows it.
SNIPPET_LEAD_SHARE = 4


def draw_branch(branch: Branch, width: int) -> list[Line]:
    is_folder = branch.source.kind == "folder" and bool(branch.source.value)
    arrow = "  " * branch.depth + {True: "▾ ", False: "▸ ", None: "  "}[branch.open] if is_folder else ""
    count = "" if branch.files is None else f" {branch.files:,}"
    return [
        [Cell(arrow, "muted"), Cell(branch.label, "" if is_folder else "strong", FILL), Cell(count, "muted")]
    ]


def draw_document(document: Document, width: int, selected: bool, listing: Listing) -> list[Line]:
    matches = list(listing.highlighter.spans(document.label)) if listing.highlighter else []
    first = [
        Cell("● " if selected else "", "good"),
        Cell(document.label, "muted" if document.reason else "", FILL, matches=matches),
        Cell(f" {type_of(document)}", "muted", 6),
        Cell(readable_size(document.size), "muted", 7, right=True),
        Cell(_date(document), "muted", 11, right=True),
    ]
    if hit := listing.snippets.get(document.path):
        cut = max(0, hit.highlights[0][0] - width // SNIPPET_LEAD_SHARE) if hit.highlights else 0
        cut = cut if cut and hit.highlights[0][1] > width * 2 // 3 else 0
        text = "…" + hit.snippet[cut + 1 :] if cut else hit.snippet or document.reason
        spans = [(start - cut, end - cut) for start, end in hit.highlights]
        return [
            first,
            [
                Cell(f"  p.{hit.page} " if hit.page else "  ", "accent"),
                Cell(text, "muted", FILL, matches=spans),
            ],
        ]
    return [first, [Cell(f"  {listing.notes.get(document.path, '')}", "muted", FILL)]]


def preview_of(organizer: Organizer, document: Document, listing: Listing, width: int) -> Page:
    text = reflowed(organizer.store.view.text(document))
    head = [
        (document.title, "strong"),
        (document.path, "muted"),
        (organizer.store.reason(document), "doubt"),
        (document.note, "doubt"),
    ]
    matches = list(islice(listing.highlighter.spans(text), MOST_MATCHES)) if listing.highlighter else []
    organizer.progress.check()
    return Page([*((printable(line), tone) for line, tone in head if line), ("", "")], text, matches).wrapped(
        width
    )


def _date(document: Document) -> str:
    try:
        return time.strftime("%Y-%m-%d", time.localtime(document.mtime_ns // 10**9)) if document.id else ""
    except (OverflowError, OSError):  # Windows has no dates before 1970
        return ""
