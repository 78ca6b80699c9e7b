"""A PDF's text layer, and which of its pages have none to speak of."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import LONGEST_TEXT
from organizer.extract.opening import fill_an_opening
from organizer.extract.pdf_text import mend, page_text
from organizer.extract.pdf_title import find_title
from organizer.extract.pdfium import Pdf, open_pdf
from organizer.extract.result import Extracted, from_pages, tidy
from organizer.extract.scans import MOST_SCANNED_PAGES, AwaitingOcr
from organizer.extract.scans.pdf_pages import LONGEST_STAMP, lack_of_text

# Mending shortens the text, and what is left must still overrun the limit to be noted as cut short.
_LONGEST_RAW_TEXT = 2 * LONGEST_TEXT
# Characters on typed pages that tell a document's subject without OCR. A cover sheet has fewer.
_ENOUGH_TYPED = 1000
# Garbled pages are the slowest to load. A readable part of such a file is seldom shorter than this.
_SAMPLE_STEP = 8


class _Page(NamedTuple):
    """`lack` is the `Reason` why it needs OCR, if it does."""

    text: str
    lack: str
    title: str


def read(data: bytes, opening: bool = False) -> Extracted:
    """The opening is mended and judged apart from the rest, so that reading on never changes it."""
    with open_pdf(data) as pdf, closing(_pages(pdf)) as pages:
        first = _take_opening(pages)
        later = [] if opening else _garbled_rest(pdf, first) or list(pages)
        count, metadata = pdf.page_count, pdf.metadata()
    if not first:
        raise Unreadable(Reason.DAMAGED, "pdf")
    first_texts = _texts(first)
    texts = first_texts + _texts(later)
    scans = [number for number, page in enumerate(first + later) if page.lack]
    title = "" if _is_mostly_garbled(first) else next((page.title for page in first if page.title), "")
    note = f"OCR stops after {MOST_SCANNED_PAGES:,} pages" if len(scans) > MOST_SCANNED_PAGES else ""
    is_partial = opening and len(first) < count
    if any(map(str.strip, first_texts)):
        found = from_pages(texts, title, "pdf", note, metadata)
    elif scans or is_partial or any(map(str.strip, texts)):
        # With a stand-in for the blank first page, since a file without any text is refused.
        found = from_pages(["-", *texts[1:]], title, "pdf", note, metadata)
        found = replace(found, text=found.text.removeprefix("-"))
    else:
        raise Unreadable(Reason.NO_TEXT, "pdf")
    found = replace(found, pages=count, partial=is_partial, scans=tuple(scans[:MOST_SCANNED_PAGES]))
    lacks = [page.lack for page in first if page.lack]
    typed = sum(len(page.text) for page in first if not page.lack)
    if not lacks or typed >= _ENOUGH_TYPED:
        return found
    # A stamp is the same on every page, where slides on a background each say something new.
    lines = {line for text in first_texts for line in text.splitlines()}
    is_telling = sum(map(len, lines)) > LONGEST_STAMP or (typed and len(lacks) < len(first) / 2)
    return AwaitingOcr(**vars(found), reason="" if is_telling else lacks[0])


def _pages(pdf: Pdf, numbers: range | None = None) -> Generator[_Page, None, None]:
    length, has_title = 0, False
    with closing(pdf.text_pages(numbers)) as text_pages:
        for page in text_pages:
            drawn = page.text()
            text = page_text(page, drawn)
            lack, title = lack_of_text(page, text), ""
            # The first page with text: a book's cover is a picture.
            if not has_title and not lack and drawn.strip():
                has_title, title = True, find_title(pdf.stated_title(), page, drawn)
            yield _Page(text, lack, title)
            length += len(text)
            if length > _LONGEST_RAW_TEXT:
                return


def _take_opening(pages: Iterator[_Page]) -> list[_Page]:
    taken: list[_Page] = []
    for page in pages:
        taken.append(page)
        # The first test spares most of the work of the second, which is by the text as it will be kept.
        if fill_an_opening([page.text for page in taken]) and fill_an_opening(list(map(tidy, _texts(taken)))):
            break
    return taken


def _garbled_rest(pdf: Pdf, first: list[_Page]) -> list[_Page]:
    """The later pages, left to OCR unread, if the opening and samples of them are garbled. Else none."""
    if not _is_mostly_garbled(first):
        return []
    rest = range(len(first), pdf.page_count)
    with closing(_pages(pdf, rest[::-_SAMPLE_STEP])) as samples:
        if any(page.text.strip() and not page.lack for page in samples):
            return []
    return [_Page("", Reason.GARBLED_TEXT, "")] * len(rest)


def _texts(pages: list[_Page]) -> list[str]:
    """One odd page is more likely full of formulas than garbled, so it keeps its text until OCR."""
    hopeless = Reason.GARBLED_TEXT if _is_mostly_garbled(pages) else None
    return mend(["" if page.lack == hopeless else page.text for page in pages])


def _is_mostly_garbled(pages: list[_Page]) -> bool:
    garbled = sum(page.lack == Reason.GARBLED_TEXT for page in pages)
    return garbled > 0 and 2 * garbled >= sum(bool(page.text.strip()) for page in pages)
