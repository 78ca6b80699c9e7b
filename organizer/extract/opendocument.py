"""OpenDocument text, spreadsheets and presentations."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from organizer.errors import Reason, Unreadable
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading
from organizer.extract.zip_parts import Parts

_KIND_BY_BODY = {"text": "odt", "spreadsheet": "ods", "presentation": "odp", "drawing": "odg"}
_GAP_AFTER = {"p": "\n", "h": "\n", "title": "\n", "desc": "\n", "line-break": "\n", "tab": "\t", "s": " "}
# Notes, comments and text boxes sit in the middle of a paragraph, even of a word.
_ASIDES = frozenset({"note", "annotation", "frame"})
_UNSEEN = frozenset({"tracked-changes", "binary-data", "note-citation", "creator", "date"})


def read(parts: Parts) -> Extracted:
    if parts.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise Unreadable(Reason.PASSWORD_PROTECTED)
    bodies = parts.tree("content.xml").findall("{*}body/*")
    kind = _KIND_BY_BODY.get(_name(bodies[0]), "odf")
    text = "".join(piece for body in bodies for piece in _pieces(body))
    meta = parts.optional_tree("meta.xml")
    title = first_title(meta.findtext(".//{*}title"), None if kind == "ods" else opening_heading(text))
    stated = {
        "author": meta.findtext(".//{*}initial-creator"),
        "created": meta.findtext(".//{*}creation-date"),
    }
    return from_text(text, title, kind, stated)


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
