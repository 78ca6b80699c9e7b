"""OpenDocument text, spreadsheets and presentations."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from organizer.errors import Reason, Unreadable
from organizer.extract.archive import Archive
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_KIND_BY_BODY = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "drawing": "odg"}
_GAP_AFTER = {"p": "\n", "h": "\n", "title": "\n", "desc": "\n", "line-break": "\n", "tab": "\t", "s": " "}
# Notes, comments and text boxes sit in the middle of a paragraph, even of a word.
_ASIDES = frozenset({"note", "annotation", "frame"})
_UNSEEN = frozenset({"tracked-changes", "binary-data", "note-citation", "creator", "date"})


def read(archive: Archive) -> Extracted:
    if archive.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise Unreadable(Reason.PASSWORD_PROTECTED)
    bodies = archive.tree("content.xml").findall("{*}body/*")
    kind = _KIND_BY_BODY.get(_name(bodies[0]), "odf")
    text = "".join(piece for body in bodies for piece in _pieces(body))
    stated = archive.optional_tree("meta.xml").findtext(".//{*}title")
    return from_text(text, first_title(stated, None if kind == "ods" else opening_heading(text)), kind)


def _pieces(element: Element) -> Iterator[str]:
    name = _name(element)
    if name in _UNSEEN:
        return
    if name in _ASIDES:
        yield "\n"
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
    yield _GAP_AFTER.get(name, "")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
