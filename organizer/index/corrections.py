"""Facts that outrank what a document says of itself: the user's corrections, and a companion .bib's entry.

Corrections are user data, kept apart from the index. Each refresh ends by laying them over the catalog,
which is also when they catch up with files that were moved or edited.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from organizer.errors import UsageError
from organizer.model.documents import Document
from organizer.model.paths import name_of, split_name, stamp_of
from organizer.state import state_directory
from organizer.storage import changing, read_versioned, write_versioned
from organizer.text.sketch import is_same_document, sketch
from organizer.text.words import normalize, searchable

VERSION = 1
FIELDS = ("title", "authors", "date", "issuer", "kind")
LONGEST_VALUE = 1000
_CITED_ENDINGS = (".pdf", ".PDF", ".epub", ".djvu", ".docx", ".odt", ".html", ".txt")

_RECURRING = ("invoice", "receipt", "statement", "payslip", "ticket")

Values = dict[str, Any]
TextOf = Callable[[Document], str]


class Correction(NamedTuple):
    """`found` is what the file itself said, for taking the correction back. It goes when the file does."""

    path: str
    content: str
    inode: int
    sketch: tuple[int, ...]
    given: Values
    found: Values


def correct(root: Path, document: Document, opening: str, **given: str | Sequence[str] | None) -> None:
    """An empty value says that the fact is unknown; None leaves it as it is. A refresh shows the result."""
    values = {field: _checked(field, value) for field, value in given.items() if value is not None}
    with changing(path := _file(root)):
        others, old = _apart(_read(path), document)
        kept, found = (old.given, old.found) if old else ({}, {})
        new = _correction(document, opening, kept | values, found or _values(document))
        _write(path, [*others, new])


def take_back(root: Path, document: Document) -> bool:
    """Return to what the file says of itself. False if it has no correction."""
    with changing(path := _file(root)):
        others, old = _apart(_read(path), document)
        if old:
            _write(path, [*others, old._replace(given={})])
    return bool(old and old.given)


def revised(root: Path, documents: Mapping[str, Document], text_of: TextOf) -> list[Document]:
    """The documents whose facts must change, as they should be."""
    wanted = dict(_cited(documents, text_of))
    if (path := _file(root)).exists():
        with changing(path):
            before = _read(path)
            after = list(_laid_over(before, documents, text_of, wanted))
            if after != before:
                _write(path, after)
    changed = (documents[path]._replace(**values) for path, values in wanted.items())
    return [document for document in changed if document != documents[document.path]]


def _cited(documents: Mapping[str, Document], text_of: TextOf) -> Iterator[tuple[str, Values]]:
    """The facts in each .bib of one entry, for the document of its name, if that bears the title out."""
    for bib in [
        document for document in documents.values() if document.format == "bibtex" and document.title
    ]:
        values = {field: value for field in ("title", "authors", "date") if (value := getattr(bib, field))}
        for ending in _CITED_ENDINGS:
            cited = documents.get(split_name(bib.path)[0] + ending)
            if cited is None:
                continue
            title = searchable(bib.title).replace(" ", "")
            if (
                cited.title == bib.title
                or title in searchable(text_of(cited)).replace(" ", "")
                or cited.reason
            ):
                yield cited.path, values


def _laid_over(
    corrections: list[Correction],
    documents: Mapping[str, Document],
    text_of: TextOf,
    wanted: dict[str, Values],
) -> Iterator[Correction]:
    """Add each correction's values to `wanted`, and yield it as it is to be kept."""
    copies: dict[str, list[Document]] = {correction.content: [] for correction in corrections}
    akin: dict[str | int, list[Document]] = {
        key: [] for c in corrections for key in (c.inode, name_of(c.path))
    }
    for each in documents.values():
        for found in (copies.get(_content(each)), akin.get(each.inode), akin.get(name_of(each.path))):
            if found is not None:
                found.append(each)
    for correction in corrections:
        same = copies[correction.content]
        document = _follow(correction, same, akin[correction.inode] + akin[name_of(correction.path)], text_of)
        if document is None:
            # It may come back: from another disk, or from the bin.
            yield from [correction._replace(found={})] if correction.given else []
            continue
        if _content(document) != correction.content or not correction.found:
            same = [document]
            correction = _correction(document, text_of(document), correction.given, _values(document))
        for copy in same:
            wanted[copy.path] = ({} if correction.given else correction.found) | wanted.get(copy.path, {})
            wanted[copy.path] |= correction.given
        # One that was taken back is kept until the catalog is seen to have followed.
        if correction.given or any(copy._replace(**wanted[copy.path]) != copy for copy in same):
            yield correction._replace(path=document.path, inode=document.inode)


def _follow(
    correction: Correction, same: list[Document], akin: list[Document], text_of: TextOf
) -> Document | None:
    """The file now: itself wherever it went, else an edit of it, else a copy."""
    for document in same:
        if correction.path == document.path or correction.inode == document.inode:
            return document
    for document in sorted(akin, key=lambda document: document.path != correction.path):
        # Once the file has been missed, whatever takes its name later is another.
        if correction.found and _is_edit(correction, document, text_of(document)):
            return document
    return same[0] if same else None


def _is_edit(correction: Correction, document: Document, opening: str) -> bool:
    if not (correction.sketch and opening):
        return (correction.path, correction.inode) == (document.path, document.inode)
    # Next month's statement has nearly the same words.
    is_reissued = document.kind in _RECURRING and document.date != correction.found["date"]
    return not is_reissued and is_same_document(correction.sketch, sketch(opening))


def _checked(field: str, value: str | Sequence[str]) -> str | tuple[str, ...]:
    from organizer.facts.people import stated_names
    from organizer.text.dates import parse_date

    if field not in FIELDS:
        raise UsageError(f"Unknown fact {field!r}. The facts are: {', '.join(FIELDS)}.")
    parts = [" ".join(normalize(part).split()) for part in ([value] if isinstance(value, str) else value)]
    if any(len(part) > LONGEST_VALUE for part in parts):
        raise UsageError(f"The {field} can have at most {LONGEST_VALUE:,} characters.")
    if field == "authors":
        return tuple(stated_names(parts[0]) if isinstance(value, str) else filter(None, parts))
    text = " ".join(parts)
    if field == "date" and text and not parse_date(text):
        raise UsageError(f"{text!r} is not a date. Write it as 2015, 2015-11 or 2015-11-03.")
    return parse_date(text) if field == "date" else (text.lower() or "document") if field == "kind" else text


def _apart(corrections: list[Correction], document: Document) -> tuple[list[Correction], Correction | None]:
    """Those of other documents, and this one's."""
    own = next((each for each in corrections if each.content == _content(document)), None)
    return [each for each in corrections if each is not own], own


def _correction(document: Document, opening: str, given: Values, found: Values) -> Correction:
    return Correction(document.path, _content(document), document.inode, sketch(opening), given, found)


def _content(document: Document) -> str:
    """Pictures and the like are not read whole, and so have no digest."""
    return document.digest.hex() or stamp_of(document.size, document.mtime_ns)


def _values(document: Document) -> Values:
    return {field: getattr(document, field) for field in FIELDS}


def _file(root: Path) -> Path:
    return state_directory("data", root) / "corrections.json"


def _read(path: Path) -> list[Correction]:
    return read_versioned(path, VERSION, "corrected titles, authors and dates", _parsed) or []


def _parsed(stored: Any) -> list[Correction]:
    def values(raw: Values) -> Values:
        if not raw.keys() <= set(FIELDS):
            raise ValueError
        return {
            field: tuple(map(str, raw[field])) if field == "authors" else str(raw[field]) for field in raw
        }

    corrections = (Correction(**entry) for entry in stored["corrections"])
    return [
        c._replace(sketch=tuple(c.sketch), given=values(c.given), found=values(c.found)) for c in corrections
    ]


def _write(path: Path, corrections: list[Correction]) -> None:
    write_versioned(path, VERSION, corrections=[correction._asdict() for correction in corrections])
