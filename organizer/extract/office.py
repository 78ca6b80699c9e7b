"""Word, Excel and PowerPoint, in their binary and their zipped formats."""

from typing import Literal

from organizer.errors import Reason, Unreadable
from organizer.extract.result import Extracted, from_text
from organizer.extract.shown_cells import binary_cells, with_shown_forms, zipped_cells
from organizer.extract.titles import first_title, opening_heading
from organizer.extract.zip_parts import Parts

_Format = Literal["doc", "docx", "xlsx", "pptx"]

_FORMAT_BY_FOLDER: dict[str, _Format] = {"word": "docx", "xl": "xlsx", "ppt": "pptx"}
# A locked file of the zipped formats is a binary container with a stream of this name.
_LOCKED_STREAM = "EncryptedPackage".encode("utf-16-le")
_ELEMENT_BY_PROPERTY = {"title": "title", "author": "creator", "created": "created"}
_SPREADSHEETS = ("xls", "xlsx")


def read(data: bytes) -> Extracted:
    """A binary file. office-oxide finds which of the three it is, whichever it is told."""
    text, kind, stated = _parsed(data, "doc")
    return _result(with_shown_forms(text, binary_cells(data)) if kind == "xls" else text, kind, stated)


def read_zipped(data: bytes, parts: Parts) -> Extracted:
    folders = {name.partition("/")[0] for name in parts.names}
    found = next((kind for folder, kind in _FORMAT_BY_FOLDER.items() if folder in folders), None)
    if found is None:
        raise Unreadable(Reason.NOT_A_DOCUMENT)
    parts.reserve(name for name in parts.names if name.endswith((".xml", ".rels")))
    text, kind, _ = _parsed(data, found)
    core = parts.optional_tree("docProps/core.xml")
    stated = {key: core.findtext(f"{{*}}{element}") for key, element in _ELEMENT_BY_PROPERTY.items()}
    return _result(with_shown_forms(text, zipped_cells(parts)) if kind == "xlsx" else text, kind, stated)


def _parsed(data: bytes, expected: _Format) -> tuple[str, str, dict[str, str | None]]:
    """The text, the format, and the properties of a binary file that is no spreadsheet."""
    try:
        from office_oxide import Document, OfficeOxideError
    except ImportError as error:  # it has no wheel for some systems, and is left out there
        raise Unreadable(Reason.NO_READER, "office") from error
    try:
        with Document.from_bytes(data, expected) as document:
            stated = document.to_ir()["metadata"] if document.format in ("doc", "ppt") else {}
            text, kind = document.plain_text(), document.format
    except OfficeOxideError as error:
        raise Unreadable(_reason(str(error), data), "office") from error
    return text, kind, stated


def _result(text: str, kind: str, stated: dict[str, str | None]) -> Extracted:
    # A spreadsheet opens with a sheet's name.
    title = first_title(stated.get("title"), None if kind in _SPREADSHEETS else opening_heading(text))
    return from_text(text, title, kind, {key: stated.get(key) for key in ("author", "created")})


def _reason(message: str, data: bytes) -> Reason:
    if "password" in message or _LOCKED_STREAM in data:
        return Reason.PASSWORD_PROTECTED
    return Reason.NOT_A_DOCUMENT if "WordDocument stream not found" in message else Reason.DAMAGED
