"""hOCR, the XHTML in which tesseract gives each word that it read, how sure it is, and the size of type."""

import re
from statistics import median_low
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from organizer.extract.pdf_text import mend
from organizer.extract.pdf_title import TOP_LINES, Line, largest_heading
from organizer.extract.pdfium import LINE_END_HYPHEN
from organizer.extract.result import tidy
from organizer.extract.secrets import without_keys
from organizer.extract.titles import first_title, opening_heading
from organizer.text.words import UNSPACED

_TYPE_SIZE = re.compile(r"x_size ([\d.]+)")
_CONFIDENCE = re.compile(r"x_wconf (\d+)")
_BROKEN_WORD = re.compile(r"(?<=\w)-\n(?=\w)")
_SPACE_IN_UNSPACED = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])(?![\uac00-\ud7af])")
# Of 100. Tesseract gives clean print over 90, and what it makes of a wrong script or a drawing under 50.
_SURE, _NOISE = 75, 30
# Specks and rules come out as words of one or two characters, often with confidence.
_SHORTEST_EVIDENCE = 3
# Tesseract's measure of one type varies by this factor with the letters on a line.
_SIZE_NOISE = 1.15


class Recognized(NamedTuple):
    """`sure` counts the characters of the words that tesseract was sure of, and `doubtful` the others'."""

    text: str = ""
    title: str = ""
    sure: int = 0
    doubtful: int = 0
    is_sideways: bool = False


def read_page(hocr: bytes, points_per_pixel: float) -> Recognized:
    lines, sure, doubtful = [], 0, 0
    for span in fromstring(hocr).iterfind(".//{*}span"):
        if size := _TYPE_SIZE.search(span.get("title", "")):
            words = [("".join(word.itertext()).strip(), _confidence(word)) for word in span]
            for word, confidence in words:
                if len(word.encode()) >= _SHORTEST_EVIDENCE and confidence >= _SURE:
                    sure += len(word)
                else:
                    doubtful += len(word) * (confidence < _SURE)
            if any(word and confidence > _NOISE for word, confidence in words):
                line = _SPACE_IN_UNSPACED.sub("", " ".join(word for word, _ in words))
                lines.append(Line(line, float(size[1]) * points_per_pixel))
    [text] = mend([_BROKEN_WORD.sub(LINE_END_HYPHEN, "\n".join(line.text for line in lines))])
    top = _evened([line for line in lines[:TOP_LINES] if line.size])
    title = largest_heading(top) or first_title(opening_heading(text))
    return Recognized(
        without_keys(tidy(text)), title, sure, doubtful, 2 * hocr.count(b"; textangle ") > len(lines)
    )


def _evened(lines: list[Line]) -> list[Line]:
    """Lines that are only measured a little larger than the body get its size, and so make no heading."""
    body = median_low(line.size for line in lines) if lines else 0
    return [
        line._replace(size=body) if 1 / _SIZE_NOISE < line.size / body < _SIZE_NOISE else line
        for line in lines
    ]


def _confidence(word: Element) -> int:
    found = _CONFIDENCE.search(word.get("title", ""))
    return int(found[1]) if found else 0
