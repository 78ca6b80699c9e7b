"""The words shown beside a file that yields no text."""

from organizer.errors import Reason
from organizer.extract.limits import (
    DEEPEST_MARKUP,
    LARGEST_FILE,
    LARGEST_UNPACKED,
    MEGABYTE,
    MEMORY_PER_WORKER,
    SECONDS_PER_FILE,
)

__all__ = ["Reason", "describe"]


_WORDS: dict[str, str] = {
    Reason.NOT_A_DOCUMENT: "not a document",
    Reason.EMPTY_FILE: "empty file",
    Reason.NO_TEXT: "no text",
    Reason.SECRET: "holds keys or passwords",
    Reason.PASSWORD_PROTECTED: "password-protected",
    Reason.COPY_PROTECTED: "copy-protected",
    Reason.DAMAGED: "damaged {what}",
    Reason.UNKNOWN_ENCODING: "unknown text encoding",
    Reason.UNKNOWN_COMPRESSION: "compressed by an unsupported method",
    Reason.NO_READER: "needs {reader} to be read",
    Reason.NO_TEXT_LAYER: "no text layer",
    Reason.GARBLED_TEXT: "garbled text",
    Reason.OCR_FAILED: "OCR failed",
    Reason.TOO_LARGE: f"larger than the limit of {LARGEST_FILE // MEGABYTE:,} MB",
    Reason.UNPACKS_TOO_LARGE: f"unpacks to more than {LARGEST_UNPACKED // MEGABYTE} MB",
    Reason.NESTED_TOO_DEEP: f"markup nested more than {DEEPEST_MARKUP:,} deep",
    Reason.TOO_SLOW: f"took longer than the limit of {SECONDS_PER_FILE} seconds",
    Reason.OUT_OF_MEMORY: f"needs more than the limit of {MEMORY_PER_WORKER // MEGABYTE:,} MB of memory",
    Reason.CRASHED: "crashed its reader",
    Reason.CANNOT_BE_OPENED: "cannot be opened",
}
_NOUN_BY_FORMAT = {
    "pdf": "PDF",
    "rtf": "RTF",
    "office": "Office file",
    "notebook": "notebook",
    "archive": "archive",
    "mail": "message",
}
_READER_BY_FORMAT = {"office": "the package office-oxide", "djvu": "djvutxt, from DjVuLibre,"}


def describe(reason: str, format: str = "") -> str:
    """`reason` is a `Reason` or its stored value, and `format` that of the `Unreadable`. Empty for none."""
    return _WORDS.get(reason, reason).format(
        what=_NOUN_BY_FORMAT.get(format, "file"), reader=_READER_BY_FORMAT.get(format, "another program")
    )
