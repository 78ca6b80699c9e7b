"""PDF files that have a text layer."""

from contextlib import closing

from organizer.errors import NeedsOcr, Unreadable
from organizer.extract.limits import LONGEST_TEXT
from organizer.extract.pdf_text import is_garbled, is_scan, mend
from organizer.extract.pdf_title import Line, choose_title, top_lines
from organizer.extract.pdfium import DAMAGED, open_pdf
from organizer.extract.reasons import GARBLED_TEXT, NO_TEXT_LAYER
from organizer.extract.result import Extracted, from_pages


def read(data: bytes) -> Extracted:
    pages: list[str] = []
    lines: list[Line] = []
    length = 0
    with open_pdf(data) as pdf, closing(pdf.text_pages()) as text_pages:
        stated = pdf.stated_title()
        for page in text_pages:
            pages.append(page.text())
            # The first page with text: a book's cover is a picture.
            lines = lines or top_lines(page, pages[-1])
            length += len(pages[-1])
            # Mending shortens the text a little, and what is kept must still overrun to be noted as cut.
            if length > 2 * LONGEST_TEXT:
                break
    if not pages:
        raise Unreadable(DAMAGED)
    if is_scan(pages, len(data)):
        raise NeedsOcr(NO_TEXT_LAYER)
    if is_garbled(pages):
        raise NeedsOcr(GARBLED_TEXT)
    return from_pages(mend(pages), choose_title(stated, lines), "pdf")
