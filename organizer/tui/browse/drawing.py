"""How a list of files looks in Browse."""

import time

from rich.cells import cell_len, set_cell_size

from organizer.browse.listing import Listing, type_of
from organizer.facts.byline import byline
from organizer.model import Document, Hit
from organizer.text.display import counted, readable_size
from organizer.tui.widgets.cells import FILL, Cell, Line

# The snippet opens a little before its first match, so that a narrow pane still shows it.
SNIPPET_LEAD_SHARE = 4
# Narrower lists leave out the time of modification, to give titles the room.
ROOM_FOR_TIME = 70


def title_of(listing: Listing) -> str:
    source = listing.source
    if results := listing.results:
        close = f" · {len(results.close)} close" if results.close else ""
        return f"{counted(results.total, 'hit')}{close} · {results.seconds * 1000:.0f} ms"
    if source.kind == "similar":
        return f"Similar to {listing.like.label if listing.like else source.value}"
    if source.kind == "duplicates":
        return f"Copies · {counted(len(listing.groups), 'group')}"
    name = "Skipped" if source.kind == "skipped" else source.value or "All files"
    return f"{name} · {len(listing.documents):,}"


def remark_on(listing: Listing) -> str:
    results = listing.results
    offer = f"Did you mean “{results.suggestion.strip()}”?" if results and results.suggestion else ""
    return " ".join(filter(None, (offer, *results.notes))) if results else ""


def draw_document(document: Document, width: int, selected: bool, listing: Listing) -> list[Line]:
    matches = list(listing.highlighter.spans(document.label)) if listing.highlighter else []
    details = f" {_details(document, width, listing.source.order)}"
    is_close = bool(listing.results and listing.hits[document.path] in listing.results.close)
    first = [
        Cell("● " if selected else "", "good"),
        Cell("≈ " if is_close else "", "doubt"),
        Cell(document.label, "muted" if document.reason else "", FILL, matches=matches),
        Cell(details, "muted", min(cell_len(details), width // 2)),
    ]
    if hit := listing.snippets.get(document.path):
        return [first, _snippet(hit, width)]
    return [first, [Cell(f"  {_note(document, listing)}", "muted", FILL)]]


def _details(document: Document, width: int, order: str) -> str:
    """Who and when, where that is known. A list sorted by something else shows that."""
    if order not in ("type", "size", "modified") and (known := byline(document)):
        who, _, when = known.rpartition(" ") if document.date else (known, "", "")
        who = who.partition(" and ")[0] if document.authors and cell_len(who) > width // 4 else who
        room = max(width * 2 // 5 - len(when) - 2, 2)
        return f"{who if cell_len(who) <= room else set_cell_size(who, room - 1) + '…'} {when}".strip()
    if not document.id:
        return ""
    modified = f" {_modified(document)}" if width >= ROOM_FOR_TIME or order == "modified" else ""
    return f"{type_of(document)} {readable_size(document.size):>6}{modified}"


def _snippet(hit: Hit, width: int) -> Line:
    cut = max(0, hit.highlights[0][0] - width // SNIPPET_LEAD_SHARE) if hit.highlights else 0
    cut = cut if cut and hit.highlights[0][1] > width // 2 else 0
    text = "…" + hit.snippet[cut + 1 :] if cut else hit.snippet
    place = f"{hit.member} " if hit.member else f"p.{hit.page} " if hit.page else ""
    return [
        Cell(f"  without {' '.join(hit.dropped)} · " if hit.dropped else "  ", "doubt"),
        Cell(place, "accent", min(cell_len(place), width // 3)),
        Cell(text, "muted", FILL, matches=[(start - cut, end - cut) for start, end in hit.highlights]),
    ]


def _note(document: Document, listing: Listing) -> str:
    path = document.path
    if listing.source.kind == "similar":
        return f"{listing.hits[path].score:.0%} alike · {path}"
    groups = (
        f"{'identical' if group.kind == 'identical' else 'near copy'} {number} · "
        for number, group in enumerate(listing.groups, 1)
        if path in group.paths
    )
    return "".join(groups) + path if listing.groups else listing.reasons.get(path, "")


def _modified(document: Document) -> str:
    try:
        return time.strftime("%Y-%m-%d", time.localtime(document.mtime_ns // 10**9))
    except (OverflowError, OSError):  # Windows has no dates before 1970
        return ""
