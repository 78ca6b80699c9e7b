"""The first pages of a scanned or garbled PDF, read by tesseract."""

import os
import shutil
import subprocess

from organizer.errors import Unreadable
from organizer.extract.limits import SECONDS_PER_FILE
from organizer.extract.result import Extracted, from_pages

_PROGRAM = "tesseract"
# Reading stops at the page that reaches this many characters: enough to tell the subject.
_ENOUGH_TEXT = 1500
_MOST_PAGES = 3
# Pixels; about 150 to the inch on a letter or A4 page.
_LONGEST_SIDE = 1700
_POINTS_PER_PIXEL = 792 / _LONGEST_SIDE


def available() -> bool:
    return shutil.which(_PROGRAM) is not None


def recognize(data: bytes) -> Extracted:
    from organizer.extract.hocr import read_page
    from organizer.extract.pdfium import open_pdf

    pages: list[str] = []
    title = ""
    with open_pdf(data) as pdf:
        total = pdf.page_count
        while len(pages) < min(total, _MOST_PAGES) and sum(map(len, pages)) < _ENOUGH_TEXT:
            text, heading = read_page(_run(pdf.picture(len(pages), _LONGEST_SIDE)), _POINTS_PER_PIXEL)
            title = title if any(pages) else heading
            pages.append(text)
    note = f"read by OCR: {len(pages)} of {total} page{'s' if total > 1 else ''}"
    return from_pages(pages, title, "pdf", note)


def _run(picture: bytes) -> bytes:
    try:
        finished = subprocess.run(
            [_PROGRAM, "stdin", "stdout", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_hocr=1"],
            input=picture,
            capture_output=True,
            check=True,
            timeout=SECONDS_PER_FILE / (_MOST_PAGES + 1),
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise Unreadable("OCR failed") from error
    return finished.stdout
