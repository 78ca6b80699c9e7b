"""A PDF's title: what it states, if the page bears that out, or else the page's largest type."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from organizer.extract.pdf_repairs import accents, edited
from organizer.extract.pdf_text import is_footnote_mark, mend
from organizer.extract.pdfium import TextPage
from organizer.extract.result import tidy
from organizer.extract.titles import first_title, is_doubtful, is_rubric, opening_heading
from organizer.text.words import searchable

# The title is nearly always among the first lines. Some programs write it after the columns.
TOP_LINES = 20
_LATER_LINES = 200
# Sizes within this ratio are the same type.
_SAME_SIZE = 0.93
# Points. Larger type is a logo or an initial.
_LARGEST_TITLE = 72
_LINE = re.compile(r"[^\r\n]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
# What periodicals are called. A paper's own title may end so too, but is seldom so short.
_PERIODICAL = re.compile(
    r"(?:\S+ ){0,4}(?:reports|letters|journal|reviews?|magazine|quarterly|bulletin|transactions"
    r"|communications|proceedings|newsletter|gazette|press)(?: [A-Z])?"
    r"|(?:annals|acta|advances in|frontiers in|transactions on"
    r"|(?:\S+ ){1,2}journal o[fn]|zeitschrift|revue|revista|rivista|plos|nature)(?: \S+){0,5}",
    re.IGNORECASE,
)
# What follows a periodical's name where it cites itself: a volume, or a year.
_VOLUME = r",? (?:[Vv]ol\w*\.? ?\d|\d+ ?[(,:] ?\d|\(?(?:19|20)\d\d\)?[,;] ?\d)"
# Initials, or a list of full names.
_BYLINE = re.compile(r"\b[A-Z]\. ?[A-Z]|^(?:(?:[A-Z]\w+ ){1,2}[A-Z]\w+\W*, ){2}|@")
# Words. A banner has no more, and a title that is preferred to one has no fewer.
_LONGEST_BANNER, _SHORTEST_UNDER_BANNER = 7, 4
# Marks only when set small. TeX's star comes out as a question mark.
_AMBIGUOUS_MARKS = "123?"
_FOOTNOTE_MARKS = "*∗†‡§⋆✩☆: "
_INNER_MARK = re.compile(r"[∗†‡⋆] ?(?=:)| \.(?= )")


class Line(NamedTuple):
    text: str
    size: float


def find_title(stated: str, page: TextPage, text: str) -> str:
    """`stated` is the title in the metadata, and `text` that of the first page."""
    stated = _as_title(stated)
    lines = _lines(page, text)
    top = list(islice(lines, TOP_LINES))
    heading = largest_heading(top, text)
    if is_doubtful(heading):
        heading = largest_heading([*top, *islice(lines, _LATER_LINES)], text) or heading
    if stated and _is_borne_out(_squeeze(stated), _squeeze(heading), text):
        return stated
    # One word that the page does not show is a file's name.
    return heading or (stated if " " in stated else "") or _as_title(opening_heading(text))


def _is_borne_out(stated: str, heading: str, text: str) -> bool:
    """A stated title that is only a part of the heading was cut short."""
    return stated == heading or (stated not in heading and stated in _squeeze(text))


def _lines(page: TextPage, text: str) -> Iterator[Line]:
    """The upright lines that have words, each with the size of its longest word."""
    edits = accents.placed(page, text)
    for line in _LINE.finditer(text):
        longest = max(_WORD.findall(line[0]), key=len, default="")
        # Not the first letter, which may be an initial.
        if longest and (size := page.size(text.index(longest, line.start()) + 1)):
            end = line.start() + len(line[0].rstrip())
            is_marked = text[end - 1] in _AMBIGUOUS_MARKS and is_footnote_mark(page, end - 1)
            yield Line(edited(text, edits, line.start(), end - is_marked), size)


def largest_heading(lines: list[Line], text: str = "") -> str:
    """The first run of lines, in the largest type above the ordinary, that reads as a title."""
    headings = _headings(lines)
    first = next(headings, "")
    if first and ((is_doubtful(first) and first.count(" ") < 2) or _is_banner(first, text)):
        for heading in islice(headings, 2):
            is_long = heading.count(" ") + 1 >= _SHORTEST_UNDER_BANNER and first not in heading
            if is_long and not (is_doubtful(heading) or _is_banner(heading, text) or _BYLINE.search(heading)):
                return heading
    return first


def _headings(lines: list[Line]) -> Iterator[str]:
    ordinary, seen = _ordinary_size(lines), set()
    for size in sorted({line.size for line in lines}, reverse=True):
        if ordinary < size * _SAME_SIZE and size <= _LARGEST_TITLE:
            for matches, run in groupby(lines, partial(_is_set_in, size)):
                if (
                    matches
                    and (title := _as_title(" ".join(line.text for line in run)))
                    and title not in seen
                ):
                    seen.add(title)
                    yield title


def _is_banner(heading: str, text: str) -> bool:
    if heading.count(" ") >= _LONGEST_BANNER:
        return False
    return bool(
        _PERIODICAL.fullmatch(heading) or re.search(re.escape(heading) + _VOLUME, text, re.IGNORECASE)
    )


def _is_set_in(size: float, line: Line) -> bool:
    return _SAME_SIZE <= line.size / size <= 1 / _SAME_SIZE


def _ordinary_size(lines: list[Line]) -> float:
    """The size of the body text, or on a title page that of the small print."""
    sizes = sorted(line.size for line in lines)
    return sizes[(len(sizes) - 1) // 3] if sizes else 0


def _as_title(text: str) -> str:
    title = first_title(mend([text])[0]).strip(_FOOTNOTE_MARKS)
    return "" if is_rubric(title) else _INNER_MARK.sub("", title)


def _squeeze(text: str) -> str:
    return searchable(tidy(text)).replace(" ", "")
