"""PDF files that have a text layer."""

from contextlib import closing
from statistics import median_low

from organizer.errors import NeedsOcr, Unreadable
from organizer.extract.limits import LONGEST_TEXT
from organizer.extract.pdf_text import detach_footnote_marks, is_garbled, mend
from organizer.extract.pdf_title import find_title
from organizer.extract.pdfium import DAMAGED, Pdf, open_pdf
from organizer.extract.reasons import GARBLED_TEXT, NO_TEXT_LAYER
from organizer.extract.result import Extracted, from_pages

# Characters. A scanner's stamp or a page number is shorter than this.
_SHORTEST_PAGE = 40
# When this many pages in a row are garbled, the rest are not worth reading.
_TRIAL_PAGES = 4
# Mending shortens the text, and what is left must still overrun the limit to be noted as cut short.
_LONGEST_RAW_TEXT = 2 * LONGEST_TEXT


def read(data: bytes) -> Extracted:
    with open_pdf(data) as pdf:
        pages, title = _pages_and_title(pdf)
        if not pages:
            raise Unreadable(DAMAGED)
        if _is_scan(pdf, pages):
            raise NeedsOcr(NO_TEXT_LAYER)
    if is_garbled(pages):
        raise NeedsOcr(GARBLED_TEXT)
    return from_pages(mend(pages), title, "pdf")


def _pages_and_title(pdf: Pdf) -> tuple[list[str], str]:
    pages, title, length = [], None, 0
    with closing(pdf.text_pages()) as text_pages:
        for page in text_pages:
            text = page.text()
            # The first page with text: a book's cover is a picture.
            if title is None and text.strip():
                title = find_title(pdf.stated_title(), page, text)
            pages.append(detach_footnote_marks(page, text))
            length += len(text)
            if length > _LONGEST_RAW_TEXT or (len(pages) == _TRIAL_PAGES and _are_all_garbled(pages)):
                break
    return pages, title or ""


def _are_all_garbled(pages: list[str]) -> bool:
    return all(is_garbled([page]) for page in pages)


def _is_scan(pdf: Pdf, pages: list[str]) -> bool:
    """No text at all, or pictures of pages that bear only a stamp, perhaps behind a typed cover."""
    lengths = [len(page.strip()) for page in pages]
    typical = median_low(lengths)
    return not any(lengths) or (typical < _SHORTEST_PAGE and pdf.is_picture(lengths.index(typical)))
