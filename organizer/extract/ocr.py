"""The first pages of a scanned or garbled PDF, read by tesseract."""

import os
import shutil
import subprocess

from organizer.errors import Unreadable
from organizer.extract.limits import SECONDS_PER_FILE
from organizer.extract.result import Extracted, from_pages
from organizer.extract.titles import first_title, opening_heading

_PROGRAM = "tesseract"
# Reading stops at the page that reaches this many characters: enough to tell the subject.
_ENOUGH_TEXT = 1000
_MOST_PAGES = 3
# Pixels; about 150 to the inch on a letter or A4 page.
_LONGEST_SIDE = 1700


def available() -> bool:
    return shutil.which(_PROGRAM) is not None


def recognize(data: bytes) -> Extracted:
    from organizer.extract.pdfium import open_pdf

    pages: list[str] = []
    with open_pdf(data) as pdf:
        total = pdf.page_count
        while len(pages) < min(total, _MOST_PAGES) and sum(map(len, pages)) < _ENOUGH_TEXT:
            pages.append(_run(pdf.picture(len(pages), _LONGEST_SIDE)))
    note = f"read by OCR: {len(pages)} of {total} page{'s' if total > 1 else ''}"
    return from_pages(pages, first_title(opening_heading(pages[0])), "pdf", note)


def _run(picture: bytes) -> str:
    try:
        finished = subprocess.run(
            [_PROGRAM, "stdin", "stdout", "-c", "tessedit_do_invert=0"],
            input=picture,
            capture_output=True,
            check=True,
            timeout=SECONDS_PER_FILE / (_MOST_PAGES + 1),
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise Unreadable("OCR failed") from error
    return finished.stdout.decode(errors="replace")
