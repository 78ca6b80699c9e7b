"""What every reader returns, and the one place where its text is tidied."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import LONGEST_TEXT
from organizer.extract.secrets import without_keys
from organizer.text.words import normalize

PAGE_BREAK = "\f"
# Starts a member of an archive or an attachment. Its name and a newline follow.
MEMBER_BREAK = "\x1c"
CUT_SHORT = f"cut short at {LONGEST_TEXT:,} characters"

_RARE_LINE_ENDS = "\x85\u2028\u2029"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_WITHOUT_CONTROLS = bytes(
    ord("\n") if code in b"\n\r\v\f" else ord(" ") if code < 32 and code != ord("\t") else code
    for code in range(256)
)


@dataclass(frozen=True)
class Extracted:
    """Normalized text with "\\n" line ends. Its only other controls are tabs and the two breaks above."""

    text: str
    title: str  # empty when there is none better than the file's name
    format: str
    note: str = ""
    pages: int = 0  # in the whole file; 0 for a format without pages
    partial: bool = False  # only the opening was read, and there is more
    scans: tuple[int, ...] = ()  # pages that need OCR, counted from 0
    # As the file states them: author ("; " between several), date, created (a stamp), from, subject.
    metadata: Mapping[str, str] = field(default_factory=dict)


def tidy(text: str) -> str:
    """Normalized text whose only ASCII control characters are tab and newline."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if not text.isascii():
        for line_end in _RARE_LINE_ENDS:
            text = text.replace(line_end, "\n")
    data = text.encode(errors="replace")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    return normalize(data.translate(_WITHOUT_CONTROLS).decode())


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def from_text(
    text: str, title: str, format: str, metadata: Mapping[str, str | None] | None = None
) -> Extracted:
    return from_pages([text], title, format, metadata=metadata)


def from_pages(
    pages: Sequence[str],
    title: str,
    format: str,
    note: str = "",
    metadata: Mapping[str, str | None] | None = None,
) -> Extracted:
    # Cut first as well, so that a log of hundreds of megabytes is not tidied in vain.
    text = PAGE_BREAK.join([without_keys(tidy(page[:LONGEST_TEXT])) for page in pages])
    if not text or text.isspace():
        if not title:
            raise Unreadable(Reason.NO_TEXT, format)
        text = title
    if max(len(text), *map(len, pages)) > LONGEST_TEXT:
        text, note = text[:LONGEST_TEXT], CUT_SHORT
    stated = {key: line for key, value in (metadata or {}).items() if value and (line := one_line(value))}
    return Extracted(text, title, format, note, metadata=stated)
