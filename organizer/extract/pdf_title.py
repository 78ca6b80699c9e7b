"""A PDF's title: what it states, if the page bears that out, or else the largest type near the top."""

import re
from itertools import groupby, islice
from typing import NamedTuple

from organizer.extract.pdf_text import mend
from organizer.extract.pdfium import TextPage
from organizer.extract.titles import first_title, opening_heading
from organizer.text.words import searchable

# Enough to pass a journal's masthead, and to see the size of ordinary type.
_TOP_LINES = 30
# Sizes within this ratio are the same type.
_SAME_SIZE = 0.95
_LINE = re.compile(r"[^\r\n]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_A_TITLE = re.compile(
    r"[\d\W]*(?:abstract|introduction|contents|preface|chapter \w+|(?:research |original |review )?article"
    r"|(?:technical|research) report.{0,20}|(?:proceedings|journal) of .*|arxiv:.*|letters?)\W*",
    re.IGNORECASE,
)
_FOOTNOTE_MARKS = "*∗†‡§⋆? "


class Line(NamedTuple):
    text: str
    size: float


def top_lines(page: TextPage, text: str) -> list[Line]:
    """The first lines that have words, each with the size of a letter in its longest word."""
    lines = []
    for line in islice(_LINE.finditer(text), _TOP_LINES):
        if words := list(_WORD.finditer(text, *line.span())):
            longest = max(words, key=lambda word: len(word[0]))
            lines.append(Line(line[0], page.size(page.index_of(longest.start() + 1))))
    return lines


def choose_title(stated: str, lines: list[Line]) -> str:
    stated, heading = first_title(stated), _heading(lines)
    top = "\n".join(mend([line.text for line in lines]))
    if stated and _squeeze(stated) in _squeeze(top) and len(stated) >= len(heading) / 2:
        return stated
    return heading or (stated if " " in stated else "") or first_title(opening_heading(top))


def _heading(lines: list[Line]) -> str:
    """The first run of lines in the largest type that reads as a title."""
    for size in sorted({line.size for line in lines if line.size}, reverse=True):
        if size * _SAME_SIZE <= _body_size(lines):
            break
        for matches, run in groupby(lines, lambda line: size * _SAME_SIZE <= line.size <= size / _SAME_SIZE):
            if matches:
                title = first_title(mend([" ".join(line.text for line in run)])[0]).rstrip("*∗†‡§⋆ ")
                if title and not _NOT_A_TITLE.fullmatch(title):
                    return title
    return ""


def _body_size(lines: list[Line]) -> float:
    sizes = sorted(line.size for line in lines if line.size)
    return sizes[(len(sizes) - 1) // 4]


def _squeeze(text: str) -> str:
    return searchable(first_title(text) or text).replace(" ", "")
