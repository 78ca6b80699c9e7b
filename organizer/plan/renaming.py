"""The name that a document's facts give its file."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from organizer.errors import UsageError
from organizer.extract.titles import is_doubtful
from organizer.facts.byline import cited_as
from organizer.facts.file_names import is_meaningless
from organizer.facts.kinds.codes import Kind
from organizer.facts.people import surname
from organizer.model.documents import Document
from organizer.model.duplicates import is_set_aside
from organizer.model.paths import name_of, shortened, split_name
from organizer.model.plans import Renaming
from organizer.plan.name_templates import fields_of, filled
from organizer.scan.layout import Layout
from organizer.text.filenames import name_key, portable

_BY_ISSUER = "{date} {issuer} {kind}"
TEMPLATES: Mapping[str, str] = {
    "default": "{author} {year} - {title}",
    Kind.MAIL: "{date} {issuer} - {title}",
    Kind.CV: "{title} - {kind}",
    # Nobody looks for these by their author.
    **dict.fromkeys((Kind.RECIPE, Kind.MANUAL, Kind.DATASHEET), "{title}"),
    **dict.fromkeys(
        (Kind.INVOICE, Kind.RECEIPT, Kind.STATEMENT, Kind.PAYSLIP, Kind.LETTER, Kind.TICKET), _BY_ISSUER
    ),
    Kind.INSURANCE_POLICY: _BY_ISSUER,
}
# Characters. A longer title is cut, so that the name still fits a file manager's column.
LONGEST_TITLE = 100
# Bytes. This leaves room for companions' endings, and within Windows' limit on a whole path.
LONGEST_STEM = 180
# Words before a colon that can stand for the whole title; "Dynamo" alone would not.
_SHORTEST_MAIN_TITLE = 3
REMEMBERED_NAMES = 200_000

# The largest words in a photo of who knows what are no title.
_PHOTO_FORMATS = ("jpg", "jpeg", "png", "heic", "webp")
_SUBTITLE = re.compile(r"\s*:\s+|(?<=[?!.])\s+(?=[A-Z][a-z])(?<![A-Z]\. )(?<![A-Z][a-z]\. )|\s*[|—]\s*")
_PHRASE_START = re.compile(
    r"[,;] | [(-]| (?:and|as|at|by|for|from|in|on|through|to|using|via|with) ", re.IGNORECASE
)
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "–": "-", **dict.fromkeys('"“”„?*<>')})


def suggested_name(document: Document, layout: Layout, templates: Mapping[str, str], which: Renaming) -> str:
    """A better name for a file that leads its companions; empty if it is to keep the one that it has."""
    path = document.path
    new = _better_name(document, _template(document, templates), which)
    return (
        ""
        if not new or is_set_aside(path) or layout.file_protection(path) or layout.keeps_name(path)
        else new
    )


# A review plans again whenever a file arrives, and should pay only for that one.
@lru_cache(REMEMBERED_NAMES)
def _better_name(document: Document, template: str, which: Renaming) -> str:
    old = name_of(document.path)
    if which == "meaningless" and not is_meaningless(old):
        return ""
    new = _name(document, template)
    # A name that was numbered to avoid a clash is as good as it gets.
    unnumbered = re.sub(r" \(\d+\)$", "", split_name(old)[0]) + split_name(old)[1]
    return "" if name_key(new) in (name_key(old), name_key(unnumbered)) else new


def proposed_name(document: Document, templates: Mapping[str, str]) -> str:
    """Empty if too little is known. `templates` are the user's, by kind."""
    return _name(document, _template(document, templates))


def _name(document: Document, template: str) -> str:
    stem = _stem(document, template)
    if not stem:
        return ""
    stem = shortened(unicodedata.normalize("NFC", stem), LONGEST_STEM)
    extension = split_name(name_of(document.path))[1]
    # Without an extension, a dot in the title would start one.
    name = portable(stem if extension else stem.replace(".", "")) + extension
    return name if not is_meaningless(name) else ""


def _template(document: Document, templates: Mapping[str, str]) -> str:
    if not all(isinstance(template, str) for template in templates.values()):
        raise UsageError('Each entry of [names] must be a string, such as paper = "{year} {title}".')
    if document.kind in templates:
        return templates[document.kind]
    # A picture or a song is named only by a template for its own kind.
    if document.reason and document.format != "pdf":
        return ""
    if document.kind == Kind.DOCUMENT and document.format in _PHOTO_FORMATS:
        return ""
    return TEMPLATES.get(document.kind) or templates.get("default") or TEMPLATES["default"]


def _stem(document: Document, template: str) -> str:
    if not template:
        return ""
    values = {
        "author": surname(document.authors[0]) if document.authors else "",
        "authors": cited_as(document.authors),
        "year": document.date[:4],
        "date": document.date,
        "title": "" if is_doubtful(document.title) else _short_title(document.title),
        "issuer": document.issuer,
        "kind": "CV" if document.kind == Kind.CV else document.kind,
    }
    fields = fields_of(template)
    if document.kind == Kind.TAX_FORM and "title" in fields and document.date in values["title"]:
        values["year"] = ""
    # "Lamport 1978" or "invoice" alone would not be worth a rename.
    needed = ["title"] if "title" in fields else [field for field in fields if field != "kind"]
    if not any(values[field] for field in needed):
        return ""
    return filled(template, {field: _plain(values[field]) for field in fields})


def _short_title(title: str) -> str:
    parts = _SUBTITLE.split(title)
    if len(title) > LONGEST_TITLE and len(parts[0].split()) >= _SHORTEST_MAIN_TITLE:
        parts = parts[:1]
    title = " - ".join(part.rstrip(".") for part in parts if part)
    if len(title) <= LONGEST_TITLE:
        return title
    # Before a phrase if possible, and at least between words.
    starts = [phrase.start() for phrase in _PHRASE_START.finditer(title, LONGEST_TITLE // 2, LONGEST_TITLE)]
    return title[: starts[-1]] if starts else title[:LONGEST_TITLE].rsplit(" ", 1)[0]


def _plain(value: str) -> str:
    return " ".join(value.translate(_PLAIN_MARKS).split())
