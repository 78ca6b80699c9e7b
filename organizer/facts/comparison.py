"""Two versions of a document, side by side."""

from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from organizer.model.documents import Document
from organizer.model.paths import name_of, parent_of
from organizer.text.display import readable_size

# Words. Matching is quadratic at worst, so it starts at the first difference and goes only this far.
_COMPARED = 3000
MOST_PASSAGES = 20
# Words shown before and after a difference, and of the difference itself.
_CONTEXT, _LONGEST_PASSAGE = 4, 40


class Row(NamedTuple):
    label: str
    left: str
    right: str


class Passage(NamedTuple):
    """Between the same words `before` and `after`, one version has `left` and the other `right`."""

    before: str
    left: str
    right: str
    after: str


class Comparison(NamedTuple):
    """`passages` are the first differences. There are none if the two have the same words."""

    rows: tuple[Row, ...]
    passages: tuple[Passage, ...]


def compare(left: Document, left_text: str, right: Document, right_text: str) -> Comparison:
    # Word by word, since another edition breaks its lines elsewhere.
    first, second = left_text.split(), right_text.split()
    one, other = _described(left, len(first)), _described(right, len(second))
    rows = tuple(Row(label, one[label], other[label]) for label in one if one[label] or other[label])
    return Comparison(rows, _passages(first, second))


def _described(document: Document, words: int) -> dict[str, str]:
    return {
        "name": name_of(document.path),
        "folder": parent_of(document.path),
        "title": document.title,
        "authors": ", ".join(document.authors),
        "issuer": document.issuer,
        "date": document.date,
        "pages": f"{document.pages:,}" if document.pages else "",
        "words": f"{words:,}" if words else "",
        "size": readable_size(document.size),
        "modified": f"{datetime.fromtimestamp(max(document.mtime_ns, 0) / 1e9):%Y-%m-%d %H:%M}",
    }


def _passages(first: list[str], second: list[str]) -> tuple[Passage, ...]:
    shorter = min(len(first), len(second))
    start = max(next((at for at in range(shorter) if first[at] != second[at]), shorter) - _CONTEXT, 0)
    first, second = first[start : start + _COMPARED], second[start : start + _COMPARED]
    changes = [
        change for change in SequenceMatcher(None, first, second).get_opcodes() if change[0] != "equal"
    ]
    if len(changes) > 1 and _COMPARED in changes[-1][2::2]:
        changes.pop()  # made by the cut
    return tuple(
        Passage(
            " ".join(first[max(left - _CONTEXT, 0) : left]),
            _excerpt(first[left:left_end]),
            _excerpt(second[right:right_end]),
            " ".join(first[left_end : left_end + _CONTEXT]),
        )
        for _, left, left_end, right, right_end in changes[:MOST_PASSAGES]
    )


def _excerpt(words: list[str]) -> str:
    return " ".join(words[:_LONGEST_PASSAGE]) + ("…" if len(words) > _LONGEST_PASSAGE else "")
