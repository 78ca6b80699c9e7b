"""What Browse's preview shows of a file, worked out away from the screen."""

from itertools import islice, zip_longest

from rich.cells import set_cell_size

from organizer.browse import Browser
from organizer.browse.listing import Listing
from organizer.facts.comparison import Comparison
from organizer.model import Document
from organizer.text.display import printable
from organizer.tui.dialogs import Paragraphs
from organizer.tui.facts import about
from organizer.tui.widgets.reader import Page, reflowed, wrap

MOST_MATCHES = 5000
_LABEL_WIDTH = 9


def preview_of(browser: Browser, document: Document, listing: Listing, width: int) -> Page:
    near = next((g.paths for g in listing.groups if g.kind == "near" and document.path in g.paths), None)
    if near:
        other = near[1] if near[0] == document.path else near[0]
        return Page(_side_by_side(browser.compare(document.path, other), width))
    content = browser.content(document.path)
    problem = listing.reasons.get(document.path) or (content.problem if content else "")
    remarks = ((document.path, "muted"), (problem, "doubt"))
    head = [*about(document), *((printable(text), tone) for text, tone in remarks if text), ("", "")]
    if content is None:
        return Page(head)
    text = reflowed(content.text)
    if listing.highlighter and (hit := listing.hits.get(document.path)):
        matches = list(islice(listing.highlighter.spans(text), MOST_MATCHES))
        found = listing.snippets.get(document.path) or next(
            iter(browser.with_snippets([hit], listing.highlighter)), hit
        )
        if matches or found.offset:
            return Page(head, text, matches, opens_at=found.offset).wrapped(width)
    # The facts above stand for what comes before the abstract. Its page breaks stay, to keep the count.
    return Page(head, "\f" * text.count("\f", 0, content.start) + text[content.start :]).wrapped(width)


def _side_by_side(comparison: Comparison, width: int) -> Paragraphs:
    def row(label: str, left: str, right: str, tone: str) -> Paragraphs:
        half = (width - _LABEL_WIDTH - 3) // 2
        sides = (
            [text[start:end] for start, end in wrap(text, half - 1)] for text in map(printable, (left, right))
        )
        return [
            (f"{'' if n else label:{_LABEL_WIDTH}}{set_cell_size(one, half)} │ {other.rstrip()}", tone)
            for n, (one, other) in enumerate(zip_longest(*sides, fillvalue=""))
        ]

    lines = [("Near copies, which stay unless you move one", "strong")]
    for label, left, right in comparison.rows:
        lines += row(label, left, right, "muted" if left == right else "")
    lines.append(("", "") if comparison.passages else ("They have the same words.", "good"))
    for each in comparison.passages:
        left, right = (f"{each.before} [{side}] {each.after}" for side in (each.left, each.right))
        lines += row("differs", left, right, "doubt")
    return lines
