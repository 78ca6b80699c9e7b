"""Arabic ligatures. PDFium reverses a line into reading order, and with it the letters of one glyph."""

import re

from organizer.extract.pdf_repairs import Edits
from organizer.extract.pdfium import TextPage

_LAM = "ل"
_REVERSED_LIGATURE = re.compile("هللا|[اأإآ]ل")


def in_order(page: TextPage, drawn: str) -> Edits:
    """Alef and lam are also the article, but then they are two glyphs, in two places."""
    edits: Edits = {}
    if _LAM in drawn:
        for found in _REVERSED_LIGATURE.finditer(drawn):
            start, end = found.span()
            if page.box(start).left == page.box(start + 1).left:
                edits.update(zip(range(start, end), reversed(found[0]), strict=True))
    return edits
