"""Sends a file to the reader for what it holds."""

import re
from dataclasses import replace
from functools import cache
from importlib import import_module
from io import BytesIO
from types import ModuleType
from typing import TYPE_CHECKING

from organizer.errors import Reason, Unreadable
from organizer.extract import mail
from organizer.extract.decoding import decode
from organizer.extract.opening import opening_of
from organizer.extract.result import Extracted
from organizer.extract.secrets import is_secret, is_secret_text
from organizer.extract.sniff import HEAD_SIZE, family, is_archive
from organizer.model.paths import extension_of

if TYPE_CHECKING:
    from organizer.extract.archives import Entry
    from organizer.extract.members import Members

# Each of these modules has `read(data: bytes) -> Extracted`.
_READER_BY_FAMILY = {"zip": "zipped", "ole": "office", "rtf": "rtf", "mobi": "mobi", "djvu": "djvu"}
# Characters. An export may list its folders and notes before the first password.
_LONGEST_JSON_PREAMBLE = 100_000

# Each of these has `read(text: str) -> Extracted`. An unmistakable opening comes before the name.
_READER_BY_OPENING = re.compile(
    r"""(?P<html> \s* (?:<\?xml[^<>]*>\s* | <!--(?s:.*?)-->\s*)*+
                  <(?i:!doctype\s+html|html|head|body|meta|title|table)[\s>] )
      | (?P<xml> \s* <\?xml\s )
      | (?P<notebook> \s* \{ \s* (?s:"metadata".*)?"(?:cells|worksheets)": \s* \[ \s* \{ \s* "cell )
      | (?P<latex> (?:\s*+%.*+)*+ \s* \\(?:documentclass|documentstyle|chapter|section)\*?\s*[\[{] )""",
    re.VERBOSE,
)
_READER_BY_SUFFIX = {
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    **dict.fromkeys(("md", "markdown", "mdown", "mkd", "mdx", "rmd", "qmd"), "markdown"),
    **dict.fromkeys(("tex", "latex", "ltx"), "latex"),
    **dict.fromkeys(("rst", "rest"), "restructured"),
    **dict.fromkeys(("csv", "tsv"), "table"),
    "bib": "bibtex",
    "ipynb": "notebook",
    "xml": "xml",
}
# Names that leave open whether the text is marked up. In a script, "# " starts a comment.
_SILENT_SUFFIXES = ("", "txt", "text")
_MARKDOWN_OPENING = re.compile(r"\s*#{1,3} \w|---\r?\n\w+:")


def extract(data: bytes, name: str, opening: bool = False) -> Extracted:
    """The text and title of a file. Raises `Unreadable`.

    With `opening`, a PDF's later pages, attachments and the contents of archives are left for later.
    """
    return extract_member(data, name, None, opening)


def extract_member(data: bytes, name: str, members: "Members | None", opening: bool = False) -> Extracted:
    if not data:
        raise Unreadable(Reason.EMPTY_FILE)
    if is_secret(data[:HEAD_SIZE], name):
        raise Unreadable(Reason.SECRET)
    found = family(data, name)
    if found is None:
        if opening or not is_archive(data[:HEAD_SIZE], name):
            raise Unreadable(Reason.NOT_A_DOCUMENT)
        return _archive(data, name, members)
    if found == "pdf":
        return _unless_secret(_read("pdf", data, opening), name)
    if found == "outlook":
        return _mail("outlook", data, members, opening)
    if found != "text":
        return _unless_secret(_read(_READER_BY_FAMILY[found], data), name)
    if extension_of(name) == "emlx":
        data = _without_apple_wrapping(data)
    if b"\n" not in data and b"\0" not in data:
        data = data.replace(b"\r", b"\n")
    if mail.is_mime(data):
        return _mail("mime", data, members, opening)
    text = decode(data)
    reader = _text_reader(text[:HEAD_SIZE], extension_of(name))
    if reader == "mail":
        # A message that was saved again as UTF-16.
        if b"\0" in data and mail.is_mime(narrow := text.encode()):
            return _mail("mime", narrow, members, opening)
    elif len(data) > HEAD_SIZE or not data.isascii():
        _refuse_secrets(text, name)
    extracted = _read(reader, text)
    return _unless_secret(extracted, name) if reader == "html" else extracted


def _unless_secret(extracted: Extracted, name: str) -> Extracted:
    """By its opening, so that reading on never changes the verdict."""
    _refuse_secrets(opening_of(extracted.text), name)
    return extracted


def _refuse_secrets(text: str, name: str) -> None:
    """For what the first bytes do not show: a spreadsheet's cells, a header in Cyrillic, a late password."""
    if is_secret_text(text[: _LONGEST_JSON_PREAMBLE if text.startswith(("{", "[")) else HEAD_SIZE], name):
        raise Unreadable(Reason.SECRET)


def _without_apple_wrapping(data: bytes) -> bytes:
    """Apple Mail writes a message's length on a line before it, and its own notes after it."""
    length = re.match(rb"(\d{1,10}) *\n", data)
    return data[length.end() :][: int(length[1])] if length else data


def _mail(reader: str, data: bytes, members: "Members | None", opening: bool) -> Extracted:
    parsed: tuple[Extracted, list[Entry]] = _module(reader).read(data)
    message, attachments = parsed
    if opening or not attachments:
        return replace(message, partial=bool(attachments))
    return (members or _new_members()).appended(message, attachments)


def _archive(data: bytes, name: str, members: "Members | None") -> Extracted:
    entries = _module("archives").entries(BytesIO(data), name)
    archive = (members or _new_members()).appended(Extracted("", "", "archive"), entries)
    if not archive.text:
        raise Unreadable(Reason.NOT_A_DOCUMENT)
    return archive


def _new_members() -> "Members":
    from organizer.extract.members import Members

    return Members(extract_member)


def _text_reader(head: str, ending: str) -> str:
    named = _READER_BY_SUFFIX.get(ending)
    # Markdown may open with HTML.
    if named != "markdown" and (opening := _READER_BY_OPENING.match(head)):
        return str(opening.lastgroup)
    if named:
        return named
    if mail.is_message(head):
        return "mail"
    if ending in _SILENT_SUFFIXES and (_MARKDOWN_OPENING.match(head) or "](http" in head):
        return "markdown"
    return "plain"


def _read(reader: str, content: bytes | str, *options: bool) -> Extracted:
    extracted: Extracted = _module(reader).read(content, *options)
    return extracted


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
