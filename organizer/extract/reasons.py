"""Why a file yields no text, in the words shown beside it."""

from organizer.extract.limits import LARGEST_UNPACKED, MEGABYTE

NOT_A_DOCUMENT = "not a document"
EMPTY_FILE = "empty file"
NO_TEXT = "no text"
PASSWORD_PROTECTED = "password-protected"
COPY_PROTECTED = "copy-protected"
UNKNOWN_ENCODING = "unknown text encoding"
UNPACKS_TOO_LARGE = f"unpacks to more than {LARGEST_UNPACKED // MEGABYTE} MB"
NO_TEXT_LAYER = "no text layer"
GARBLED_TEXT = "garbled text"


def damaged(what: str) -> str:
    return f"damaged {what}"
