"""Word, Excel and PowerPoint, in their binary and their zipped formats."""

from typing import Literal

from office_oxide import Document, OfficeOxideError

from organizer.errors import Reason, Unreadable
from organizer.extract.archive import Archive
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_Format = Literal["doc", "docx", "xlsx", "pptx"]

_FORMAT_BY_FOLDER: dict[str, _Format] = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
# A locked file of the zipped formats is a binary container with a stream of this name.
_LOCKED_STREAM = "EncryptedPackage".encode("utf-16-le")
_SPREADSHEETS = ("xls", "xlsx")


def read(data: bytes) -> Extracted:
    """A binary file. office-oxide finds which of the three it is, whichever it is told."""
    return _read(data, "doc", None)


def read_zipped(data: bytes, archive: Archive) -> Extracted:
    folders = {name.partition("/")[0] for name in archive.names}
    found = next((kind for folder, kind in _FORMAT_BY_FOLDER.items() if folder in folders), None)
    if found is None:
        raise Unreadable(Reason.NOT_A_DOCUMENT)
    archive.reserve(name for name in archive.names if name.endswith((".xml", ".rels")))
    return _read(data, found, archive.optional_tree("docProps/core.xml").findtext("{*}title", ""))


def _read(data: bytes, expected: _Format, stated: str | None) -> Extracted:
    try:
        with Document.from_bytes(data, expected) as document:
            text, kind = document.plain_text(), document.format
            # A spreadsheet opens with a sheet's name, which office-oxide also offers as a title.
            if kind in _SPREADSHEETS:
                return from_text(text, first_title(stated), kind)
            if stated is None:
                stated = document.to_ir()["metadata"].get("title")
    except OfficeOxideError as error:
        raise Unreadable(_reason(str(error), data), "office") from error
    return from_text(text, first_title(stated, opening_heading(text)), kind)


def _reason(message: str, data: bytes) -> Reason:
    if "password" in message or _LOCKED_STREAM in data:
        return Reason.PASSWORD_PROTECTED
    return Reason.NOT_A_DOCUMENT if "WordDocument stream not found" in message else Reason.DAMAGED
