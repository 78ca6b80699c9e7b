"""The year in which a paper or a book came out, from its imprint. Years in its prose are other works'."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto

from organizer.text.dates import find_dates


class Evidence(IntEnum):
    """The strongest first."""

    VOLUME = auto()
    COPYRIGHT = auto()
    VENUE = auto()
    ARXIV = auto()
    DATE_LINE = auto()
    MENTION = auto()


# Lines from the top and the foot of the first page, where an imprint is; and of a later page.
_TOP, _FOOT, _RUNNING_HEAD = 25, 14, 2
# A line with this many lower-case words is running text.
_PROSE_WORDS = 5
# A page with fewer lines is a title page or the back of one.
_SPARSE_PAGE = 35
# Letters beside a date that leave it a line of its own: "Draft of", "Santa Clara, CA".
_LONGEST_COMPANY = 30
_LONGEST_LINE = 300

_YEARS = r"(?:1[89]|20)\d\d"
_ANY_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_YEAR = re.compile(rf"(?<![\w/.:–-]){_YEARS}(?![\w/–-]|\.\d)|{_YEARS}(?=[.-][01]\d[.-][0-3]\d\b)")
_IN_BRACKETS = re.compile(rf"\(({_YEARS})\)")
_COPYRIGHT = re.compile(
    rf"(?:(?:©|\(c\)|copyright|^\W*c\b)[\s\W]*(?:c\W+)?(?:{_YEARS}\s*[,–-]\s*)*|first published\D{{0,30}})"
    rf"({_YEARS})\b|[\d/$.]\S* \S{{1,3}} ({_YEARS}) (?:IEEE|ACM)\b|^\W*\w ({_YEARS}) (?:IEEE|ACM)\b",
    re.IGNORECASE,
)
_ARXIV = re.compile(r"arXiv:(?:[a-zA-Z.-]+/)?(\d\d)[01]\d\.?\d{3,5}v\d+ ")
_VOLUME = re.compile(
    rf"\bvol(?:ume)?\b|\d ?\({_YEARS}\) \d|\({_YEARS}\),? ?\d|\d ?\(\d\d?\)[:,]|\d ?[–-] ?\d+, {_YEARS}"
    rf"|{_YEARS}\), \d+[–-]\d",
    re.IGNORECASE,
)
_VENUE = re.compile(
    r"\b(?:pp|proceedings|proc|conference|symposium|workshop|journal|transactions|communications"
    r"|appear(?:s|ed)?|published|publication|technical report|conférence|revue|zeitschrift|revista)\b"
    r"|[A-Z] ?['’]\d\d\b",
    re.IGNORECASE,
)
# Dates in the life of a manuscript or of this copy, and years that are part of a name.
_OTHER_DATE = re.compile(
    r"receiv|download|retriev|access(?:ed|\son)|upload|printed on|visited|\d[:*]\d\d(?::\d\d| ?[ap]m|$)"
    r"|subject class|\bmsc\b|grant|horizon|support|funded|licen[cs]e|^\[\d+\]|\bbox\b",
    re.IGNORECASE,
)
_OTHER_VERSION = re.compile(
    r"preliminary|earlier|original(?:ly| version)|material in|based on", re.IGNORECASE
)
_DIRECT_TEX = re.compile(r"pdfe?TeX|LuaTeX|XeTeX|xdvipdfmx")
_LOWER_WORD = re.compile(r"(?<!\S)[a-z]{3,}\b")
_BODY = re.compile(r"[\W\d]*(?:abstract|introduction|summary)\b", re.IGNORECASE)


def publication_year(text: str, title: str) -> str:
    """Empty unless the pages say it. Of equal evidence the first counts."""
    found = [clue for number, page in enumerate(text.split("\f")[:3]) for clue in _clues(page, number, title)]
    return min(found, key=lambda clue: clue[0])[1] if found else ""


def year_typeset(text: str, metadata: Mapping[str, str]) -> str:
    """When TeX made a PDF from its source. Any other program may have converted or scanned it much later."""
    is_direct = _DIRECT_TEX.search(metadata.get("producer", ""))
    year = metadata.get("created", "")[:4]
    # Another year in the very first line is that of an original, of which this is a new setting.
    return year if is_direct and set(_YEAR.findall(text.lstrip().partition("\n")[0])) <= {year} else ""


def has_arxiv_stamp(text: str) -> bool:
    return _ARXIV.search(text.partition("\f")[0]) is not None


def _clues(page: str, number: int, title: str) -> Iterator[tuple[Evidence, str]]:
    lines = list(filter(None, map(str.strip, page.splitlines())))
    top, foot = (_TOP, _FOOT) if not number or len(lines) < _SPARSE_PAGE else (_RUNNING_HEAD, _RUNNING_HEAD)
    in_front = True
    for place, line in enumerate(lines):
        at_top, at_foot = place < top, place >= len(lines) - foot
        if number and not (at_top or at_foot):
            continue
        line = line[:_LONGEST_LINE]
        in_front = in_front and at_top and not (_BODY.match(line) or _is_prose(line))
        if not _ANY_YEAR.search(line) or line in title:
            continue
        if stamp := _ARXIV.search(line):
            # The number tells when it first appeared; the date beside it is that of this version.
            yield Evidence.ARXIV, f"{19 if stamp[1] > '90' else 20}{stamp[1]}"
        elif notice := _COPYRIGHT.search(line):
            yield Evidence.COPYRIGHT, notice[notice.lastindex or 0]
        elif (years := _YEAR.findall(line)) and not _OTHER_DATE.search(line):
            is_running_head = place < _RUNNING_HEAD or place >= len(lines) - _RUNNING_HEAD
            is_cited = (_VOLUME.search(line) or _VENUE.search(line)) and (
                in_front or at_foot or not _is_prose(line)
            )
            if _VOLUME.search(line) and (in_front or is_running_head):
                yield Evidence.VOLUME, years[-1]
            elif is_cited and not _OTHER_VERSION.search(" ".join(lines[max(place - 2, 0) : place + 1])):
                yield Evidence.MENTION if _is_prose(line) else Evidence.VENUE, years[-1]
            elif _is_date_line(line) and (in_front or at_foot) and (not number or is_running_head):
                yield Evidence.DATE_LINE, years[-1]
            elif not number and line == years[0] and (in_front or len(lines) < _SPARSE_PAGE):
                yield Evidence.MENTION, line
            elif not number and in_front and (cited := _IN_BRACKETS.search(line)):
                yield Evidence.MENTION, cited[1]
            elif (in_front or is_running_head) and not _is_prose(line) and any(find_dates(line)):
                yield Evidence.MENTION, years[-1]


def _is_prose(line: str) -> bool:
    return len(_LOWER_WORD.findall(line)) >= _PROSE_WORDS


def _is_date_line(line: str) -> bool:
    line = line.rpartition("Date:")[2]
    found = next(find_dates(re.sub(r"(?<=\d)[–-]\d\d?(?=,| [A-Z])", "", line)), None)
    return found is not None and len(line) - (found.end - found.start) <= _LONGEST_COMPANY
