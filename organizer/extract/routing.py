"""Sends a file to the reader for what it holds."""

import re
from functools import cache
from importlib import import_module
from types import ModuleType

from organizer.errors import Reason, Unreadable
from organizer.extract.result import Extracted
from organizer.extract.secrets import is_secret
from organizer.extract.sniff import HEAD_SIZE, family
from organizer.model.paths import extension_of

# Each of these modules has `read(data: bytes) -> Extracted`.
_READER_BY_FAMILY = {"pdf": "pdf", "zip": "zipped", "ole": "office", "rtf": "rtf"}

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
    """The text and title of a file. Raises `Unreadable`, or `NeedsOcr` for a scanned or garbled PDF."""
    if not data:
        raise Unreadable(Reason.EMPTY_FILE)
    if is_secret(data[:HEAD_SIZE], name):
        raise Unreadable(Reason.SECRET)
    found = family(data, name)
    if found is None:
        raise Unreadable(Reason.NOT_A_DOCUMENT)
    if found == "pdf" and opening:
        extracted: Extracted = _module("pdf").read(data, opening)
        return extracted
    if found != "text":
        return _read(_READER_BY_FAMILY[found], data)
    if _module("mail").is_mime(data):
        return _read("mime", data)
    text = _module("decoding").decode(data)
    return _read(_text_reader(text[:HEAD_SIZE], extension_of(name)), text)


def _text_reader(head: str, ending: str) -> str:
    named = _READER_BY_SUFFIX.get(ending)
    # Markdown may open with HTML.
    if named != "markdown" and (opening := _READER_BY_OPENING.match(head)):
        return str(opening.lastgroup)
    if named:
        return named
    if _module("mail").is_message(head):
        return "mail"
    if ending in _SILENT_SUFFIXES and (_MARKDOWN_OPENING.match(head) or "](http" in head):
        return "markdown"
    return "plain"


def _read(reader: str, content: bytes | str) -> Extracted:
    extracted: Extracted = _module(reader).read(content)
    return extracted


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
