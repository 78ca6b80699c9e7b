"""Expected failures. Each message is one line that gives the cause and, where there is one, the remedy."""

from enum import StrEnum, auto


class DocorgError(Exception):
    """Something that was asked for could not be done."""


class UsageError(DocorgError):
    """An option or a setting has a value that makes no sense."""


class PlanError(DocorgError):
    """A plan is malformed, unsafe, or made for another folder."""


class Cancelled(DocorgError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class Busy(DocorgError):
    """Another docorg has held a lock for longer than the caller would wait."""


class IndexDamaged(DocorgError):
    """The index cannot be read. It is only a cache, so the cure is to build it again."""


class Reason(StrEnum):
    """Why a file yields no text. `extract.reasons.describe` puts it in words."""

    NOT_A_DOCUMENT = auto()
    EMPTY_FILE = auto()
    NO_TEXT = auto()
    SECRET = auto()
    PASSWORD_PROTECTED = auto()
    COPY_PROTECTED = auto()
    DAMAGED = auto()
    UNKNOWN_ENCODING = auto()
    UNKNOWN_COMPRESSION = auto()
    NO_READER = auto()
    NO_TEXT_LAYER = auto()
    GARBLED_TEXT = auto()
    OCR_FAILED = auto()
    TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    NESTED_TOO_DEEP = auto()
    TOO_SLOW = auto()
    OUT_OF_MEMORY = auto()
    CRASHED = auto()
    CANNOT_BE_OPENED = auto()


class Unreadable(DocorgError):
    """A file yields no usable text. `format` is what it seemed to be, where that is known."""

    def __init__(self, reason: Reason, format: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.format = format


def cause(error: OSError) -> str:
    """The system's words for what went wrong, without the number and the path."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
