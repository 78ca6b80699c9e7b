"""Telling a real title from what programs and templates leave in its place."""

import re

from organizer.extract.result import tidy

LONGEST_TITLE = 200
# A first line longer than this is a paragraph.
LONGEST_HEADING = 120
# A first line that runs straight into the next is a heading only if it stops short of the margin.
LONGEST_UNSET_HEADING = 60
_OPENING = 2000

_PLACEHOLDER = re.compile(
    r"""(?: untitled .{0,15} | no\ title | title | unknown | \(?(?:none|null|no\ subject|anonymous)\)?
          | (?:new\ )? (?:document|presentation|slide|sheet|book|page|table) \ ? \d*
          | powerpoint\ presentation | microsoft\ (?:word|powerpoint|excel)\ -.*
          | .* \. (?:pdf|docx?|pptx?|xlsx?|od[tps]|rtf|txt|tex|dvi|e?ps|indd|qxd|fm|wpd?|tiff?|html?)
          | (?:https?://|[a-z]:\\|/\w+/) .* )""",
    re.IGNORECASE | re.VERBOSE,
)
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_NOT_PROSE = re.compile(r"^(?:!/|//|/\*|[<{\[%@\"]{2}|import |from \S+ import )|[={}\t|]|[,;:]$")


def first_title(*candidates: str | None) -> str:
    """The first candidate that could be a title, on one line; empty if there is none."""
    for candidate in candidates:
        title = " ".join(tidy(candidate or "").split())
        if len(title) <= LONGEST_TITLE and _TWO_LETTERS.search(title) and not _PLACEHOLDER.fullmatch(title):
            return title
    return ""


def opening_heading(text: str) -> str:
    """The first line of unmarked text, if it looks like a heading."""
    lines = [line.strip() for line in tidy(text[:_OPENING]).lstrip("=-*#_~ \t\n").splitlines()]
    if not lines or len(lines[0]) > LONGEST_HEADING or _NOT_PROSE.search(lines[0]):
        return ""
    heading, following = lines[0], "".join(lines[1:2])
    if following[:1].isalnum() and len(heading) > LONGEST_UNSET_HEADING and following[0].islower():
        return ""
    is_sentence = heading.endswith((".", "。")) and not heading.endswith("..")
    return "" if is_sentence else heading.rstrip("=-*#_~ ")
