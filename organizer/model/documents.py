"""What the index knows of a file, and what a pass over the folder did."""

from typing import NamedTuple

from organizer.model.paths import name_of


class Document(NamedTuple):
    """A catalogued file. One with a `reason` has no text, and is found by name alone.

    `format` is how it is stored ("pdf"), and `kind` what it is to a person ("invoice"). `date` is the
    document's own, as 2015, 2015-11 or 2015-11-03. What is not known is empty.
    """

    id: int
    path: str
    size: int
    mtime_ns: int
    ctime_ns: int
    inode: int
    digest: bytes
    title: str
    format: str
    reason: str
    note: str
    awaits_ocr: bool
    kind: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    issuer: str = ""
    language: str = ""
    pages: int = 0

    @property
    def label(self) -> str:
        return self.title or name_of(self.path)


class Skipped(NamedTuple):
    """`reason` is a sentence for people."""

    path: str
    reason: str


class IndexReport(NamedTuple):
    added: int
    updated: int
    moved: int
    removed: int
    unchanged: int
    skipped: tuple[Skipped, ...]

    @property
    def changed(self) -> bool:
        return bool(self.added or self.updated or self.moved or self.removed)
