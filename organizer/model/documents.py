"""What the index knows of a file, and what a pass over the folder did."""

from enum import IntEnum, auto
from typing import NamedTuple

from organizer.model.paths import name_of


class Depth(IntEnum):
    """How far a refresh reads. Each depth includes those before it."""

    TEXT_OPENINGS = auto()  # every opening that needs no OCR
    OPENINGS = auto()  # those of scans and pictures too: all that a plan rests on
    TEXT = auto()  # all text that needs no OCR, made searchable
    WHOLE = auto()  # every scanned page


class Document(NamedTuple):
    """A catalogued file. One with a `reason` (a `Reason`) has no opening, and so no subject.

    It is found by name, and by any text that it has besides: an archive's members, a screenshot's words.
    `format` is how it is stored ("pdf"), and `kind` what it is to a person ("invoice"). `date` is the
    document's own, as 2015, 2015-11 or 2015-11-03. What is not known is empty.
    """

    id: int
    path: str
    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int
    digest: bytes = b""
    title: str = ""
    format: str = ""
    reason: str = ""
    note: str = ""
    awaits_ocr: bool = False  # for its opening, so that its facts may still change
    kind: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    issuer: str = ""
    language: str = ""
    pages: int = 0
    partial: bool = False  # the text after its opening is still to be read
    scans: tuple[int, ...] = ()  # pages that OCR has still to read, from 0
    setback: str = ""  # the `Reason` of a failure that may pass, so that it is tried again
    ocr_languages: str = ""  # those that tesseract had, if none of them suited this scan

    @property
    def stat(self) -> tuple[int, int, int, int]:
        return self.size, self.mtime_ns, self.ctime_ns, self.inode

    @property
    def label(self) -> str:
        return self.title or name_of(self.path)


class Skipped(NamedTuple):
    """`reason` is a sentence for people."""

    path: str
    reason: str


class Unread(NamedTuple):
    """The files whose text a search cannot see all of yet, and how many scanned pages they lack."""

    files: int = 0
    pages: int = 0


class IndexReport(NamedTuple):
    """`finished` is False when a refresh has left work of its depth for the next."""

    added: int
    updated: int
    moved: int
    removed: int
    unchanged: int
    skipped: tuple[Skipped, ...]
    finished: bool = True

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.removed)
