"""What a worker does with a scan or a picture: read its opening by OCR, or one more page."""

import re
from contextlib import closing
from typing import BinaryIO

from PIL import Image

from organizer.errors import Reason
from organizer.extract import pdf
from organizer.extract.opening import OPENING_PAGES
from organizer.extract.pdf_text import mend, page_text
from organizer.extract.pdfium import Pdf, open_pdf
from organizer.extract.result import PAGE_BREAK, Extracted, tidy
from organizer.extract.scans import MOST_SCANNED_PAGES, installed_models, sources
from organizer.extract.scans.attached import extract_with_scans
from organizer.extract.scans.hocr import Recognized
from organizer.extract.scans.pdf_pages import lack_of_text
from organizer.extract.scans.recognition import lacks_its_language, recognize
from organizer.extract.secrets import is_secret_text, without_keys
from organizer.extract.sniff import HEAD_SIZE, is_archive, is_document
from organizer.index.files import digest_of
from organizer.index.ingest import prepare, read_unchanged
from organizer.index.jobs import Job, Reading, Step
from organizer.index.reasons import as_unreadable
from organizer.model import Document, name_of

NOTE = "read by OCR"
# Characters that tell a scan's subject. A plan waits for these, so no further page is read for it.
_ENOUGH_TEXT = 200
# A receipt has more words than this, and a shop sign or a T-shirt fewer.
_FEWEST_WORDS_IN_A_DOCUMENT = 15
_WORD = re.compile(r"[^\W\d_]{3,}|[^\0-\u0dff\W]{2}")


def read_scan(job: Job, file: BinaryIO) -> Reading:
    document = job.document
    name, head = name_of(document.path), file.read(HEAD_SIZE)
    if not (is_document(head, name) or is_archive(head, name)):
        return _read_picture(job, file)
    file.seek(0)
    data = read_unchanged(document, file)
    if job.step == Step.SCANNED_OPENING:
        return _read_pdf_opening(document, data)
    if document.format != "pdf":
        attached = extract_with_scans(data, name)[1][job.page]
        with open_pdf(attached.pdf) as opened:
            found, _ = recognize(sources.pdf_page(opened, attached.page))
        return Reading(document, recognized={attached.page: found.text}, member=attached.member)
    with open_pdf(data) as opened:
        found, _ = recognize(sources.pdf_page(opened, job.page), document.language)
        return Reading(document, recognized={job.page: _joined(found.text, _typed(opened, job.page))})


def _read_pdf_opening(document: Document, data: bytes) -> Reading:
    typed = pdf.read(data, opening=True)
    pages, recognized, finished, title = typed.text.split(PAGE_BREAK), dict[int, str](), set(), ""
    with open_pdf(data) as opened:
        for number in typed.scans[:OPENING_PAGES]:
            if sum(map(len, recognized.values())) >= _ENOUGH_TEXT:
                break
            # A bill or a letter says what it is anywhere on its page, and a longer text at the top.
            found, is_all = recognize(sources.pdf_page(opened, number), glance=typed.pages > OPENING_PAGES)
            # The typed part of a scanned page is a stamp, which OCR reads too.
            pages[number] = recognized[number] = found.text or pages[number]
            title, document = title or found.title, _noting_languages(document, found)
            if is_all:
                finished.add(number)
                recognized[number] = _joined(found.text, _typed(opened, number))
    scans = tuple(number for number in document.scans if number not in finished)
    text = PAGE_BREAK.join(pages)
    if not text.strip():
        return Reading(document._replace(reason=Reason.NO_TEXT, awaits_ocr=False, scans=scans))
    if is_secret_text(text, name_of(document.path)):
        return Reading(as_unreadable(Document(0, document.path, *document.stat), Reason.SECRET))
    note = document.note or NOTE
    read = Extracted(
        text, typed.title or title, "pdf", note, typed.pages, document.partial, scans, typed.metadata
    )
    return prepare(document, read)._replace(recognized=recognized)


def _read_picture(job: Job, file: BinaryIO) -> Reading:
    try:
        if job.step == Step.SCANNED_OPENING and sources.is_costly_and_unlikely(file):
            return Reading(job.document._replace(awaits_ocr=False))  # a photo, to be read for searches only
        page, count = sources.picture_page(file, job.page), sources.count_pages(file)
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        if getattr(error, "errno", None):
            raise
        page, count = None, 1  # a drawing, a camera's raw file, or a damaged picture
    found = recognize(page, job.document.language)[0] if page else Recognized()
    document = job.document._replace(awaits_ocr=False, scans=tuple(range(1, min(count, MOST_SCANNED_PAGES))))
    document = _noting_languages(document, found)
    # A screenshot of passwords is as secret as their export.
    if not found.text or is_secret_text(found.text, name_of(document.path)):
        return Reading(document)
    file.seek(0)
    document = document._replace(digest=digest_of(file.read()))  # so that a rename costs no second OCR
    if job.step == Step.SCANNED_PAGE or len(_WORD.findall(found.text)) < _FEWEST_WORDS_IN_A_DOCUMENT:
        return Reading(document, recognized={job.page: found.text})
    note = " · ".join(filter(None, [document.note, NOTE]))
    read = Extracted(found.text, found.title, document.format, note, count, scans=document.scans)
    return prepare(document, read)


def _noting_languages(document: Document, found: Recognized) -> Document:
    return (
        document._replace(ocr_languages=" ".join(installed_models()))
        if lacks_its_language(found)
        else document
    )


def _typed(opened: Pdf, number: int) -> str:
    with closing(opened.text_pages([number])) as pages:
        page = next(pages)
        text = page_text(page, page.text())
        return "" if lack_of_text(page, text) == Reason.GARBLED_TEXT else without_keys(tidy(mend([text])[0]))


def _joined(recognized: str, typed: str) -> str:
    """A stamp, a form's values and annotations are exact where OCR may have missed them."""
    return "\n".join([recognized, *(line for line in typed.splitlines() if line not in recognized)]).strip()
