"""Pages that are only pictures of text: finding them, and reading them with tesseract."""

import shutil
import subprocess
from dataclasses import dataclass

from organizer.extract.result import Extracted

PROGRAM = "tesseract"
# Of one file. At a second or two a page, more would keep a core busy for an hour.
MOST_SCANNED_PAGES = 1000
_LISTING_SECONDS = 10


@dataclass(frozen=True)
class AwaitingOcr(Extracted):
    """A file whose opening needs OCR. With a `Reason`, the text that it has meanwhile tells nothing."""

    reason: str = ""


def is_ocr_available() -> bool:
    return shutil.which(PROGRAM) is not None


def installed_models() -> list[str]:
    """Tesseract's names for its languages; none if it cannot say."""
    try:
        listed = subprocess.run(
            [PROGRAM, "--list-langs"], capture_output=True, timeout=_LISTING_SECONDS
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    return listed.decode(errors="replace").partition("\n")[2].split()
