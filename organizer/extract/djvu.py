"""The text layer of a DjVu book, read by DjVuLibre's djvutxt."""

import shutil
import subprocess
from dataclasses import replace

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import SECONDS_PER_FILE
from organizer.extract.result import PAGE_BREAK, Extracted, from_pages
from organizer.extract.titles import first_title, opening_heading


def read(data: bytes) -> Extracted:
    program = shutil.which("djvutxt")
    if program is None:
        raise Unreadable(Reason.NO_READER, "djvu")
    try:
        # Stopped before its worker is, which would leave it running.
        run = subprocess.run([program, "-"], input=data, capture_output=True, timeout=SECONDS_PER_FILE / 2)
    except subprocess.TimeoutExpired as error:
        raise Unreadable(Reason.TOO_SLOW, "djvu") from error
    if run.returncode and not run.stdout:
        raise Unreadable(Reason.DAMAGED, "djvu")
    text = run.stdout.decode(errors="replace")
    pages = text.removesuffix(PAGE_BREAK).split(PAGE_BREAK)
    return replace(from_pages(pages, first_title(opening_heading(text)), "djvu"), pages=len(pages))
