"""What a worker is asked to read, and what it answers."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from organizer.model import Document


class Step(Enum):
    OPENING = auto()  # of a file that is new or has changed
    WHOLE = auto()  # the same and all its text, in one pass
    REST = auto()  # the text after an opening that is known
    SCANNED_OPENING = auto()
    SCANNED_PAGE = auto()

    @property
    def is_ocr(self) -> bool:
        return self in (Step.SCANNED_OPENING, Step.SCANNED_PAGE)


class Job(NamedTuple):
    """`known` holds digests whose text the catalog has. `data` is for workers that cannot see the file."""

    step: Step
    document: Document
    known: tuple[bytes, ...] = ()
    page: int = 0
    data: bytes | None = None


class Opening(NamedTuple):
    """`words` has one on each line. The counts are as in a `Bag`."""

    text: str
    words: str
    counts: bytes
    head_counts: bytes


class Reading(NamedTuple):
    """The document as it now stands. `text` is empty where the opening is all of it.

    `terms` is the text made searchable, if that was worth sending. `recognized` has the text of
    the pages that OCR read, by number; with a `member`, they are pages of that member of the file.
    """

    document: Document
    opening: Opening | None = None
    text: str = ""
    terms: str = ""
    recognized: Mapping[int, str] = {}
    member: int = 0


class Failure(NamedTuple):
    """A `Reason`, and whether it is the file's fault or may pass. `detail` is the system's own word."""

    reason: str
    passing: bool = False
    format: str = ""
    detail: str = ""


Answer = Reading | Failure
