"""hOCR, the XHTML in which tesseract gives each line that it read and the size of its type."""

import re
from xml.etree.ElementTree import fromstring

from organizer.extract.pdf_text import LINE_END_HYPHEN, mend
from organizer.extract.pdf_title import TOP_LINES, Line, largest_heading
from organizer.extract.titles import first_title, opening_heading

_TYPE_SIZE = re.compile(r"x_size ([\d.]+)")
_BROKEN_WORD = re.compile(r"(?<=\w)-\n(?=\w)")


def read_page(hocr: bytes, points_per_pixel: float) -> tuple[str, str]:
    """The text and the title of one page."""
    lines = [
        Line(" ".join("".join(word.itertext()) for word in span), float(size[1]) * points_per_pixel)
        for span in fromstring(hocr).iterfind(".//{*}span")
        if (size := _TYPE_SIZE.search(span.get("title", "")))
    ]
    [text] = mend([_BROKEN_WORD.sub(LINE_END_HYPHEN, "\n".join(line.text for line in lines))])
    top = [line for line in lines[:TOP_LINES] if line.size]
    return text, largest_heading(top) or first_title(opening_heading(text))
