"""A BibTeX entry from what is known of a document."""

import re

from organizer.facts.kinds.codes import Kind
from organizer.facts.people import is_institution, surname
from organizer.model.documents import Document
from organizer.model.paths import name_of, split_name
from organizer.text.stopwords import stop_words
from organizer.text.words import searchable

_ESCAPES = str.maketrans(
    {
        **{special: f"\\{special}" for special in "&%$#_"},
        # BibTeX counts escaped braces too, so one alone would end the entry.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
    }
)
_WORD = re.compile(r"(?<![\\\w])[^\W_]+")


def entry(document: Document) -> str:
    """A paper is `@misc`, since `@article` would demand a journal, which is not known."""
    title = document.title or split_name(name_of(document.path))[0]
    authors = [_inverted(name) for name in document.authors] or [_literal(document.issuer)]
    fields = {
        "author": " and ".join(authors),
        "title": _WORD.sub(_keeping_capitals, _escaped(title)),
        "year": document.date[:4],
        "date": document.date if "-" in document.date else "",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'book' if document.kind == Kind.BOOK else 'misc'}{{{_key(document, title)},\n{lines}}}"


def _key(document: Document, title: str) -> str:
    """lamport1978time"""
    who = surname(document.authors[0]) if document.authors else document.issuer
    word = next((word for word in searchable(title).split() if word not in stop_words("english")), "")
    return re.sub(r"[^a-z0-9]", "", searchable(who) + document.date[:4] + word) or "document"


def _inverted(name: str) -> str:
    last = surname(name)
    given, _, suffix = (part.strip(" ,") for part in name.rpartition(last))
    if is_institution(name) or not given:
        return _literal(name)
    return _escaped(", ".join(filter(None, (last, suffix, given))))


def _literal(name: str) -> str:
    return f"{{{_escaped(name)}}}" if name else ""


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(_ESCAPES)


def _keeping_capitals(word: re.Match[str]) -> str:
    """Styles lower a title's case, except within braces."""
    return word[0] if word[0][1:] == word[0][1:].lower() else f"{{{word[0]}}}"
