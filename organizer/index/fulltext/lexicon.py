"""Two word lists beside the index, for what its sorted dictionary cannot answer.

`terms` has every term on a line, and a plain byte search of it finds the words that hold a fragment.
`accents` pairs terms with their accented spellings, which the stemmers of most languages need.
Both may still list the words of deleted documents, until the index is cleared.
"""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import tantivy

from organizer.text.words import searchable

TERMS, ACCENTS = "terms.txt", "accents.txt"
LISTED_FIELDS = ("body", "title", "name", "author")


class Lexicon:
    def __init__(self, directory: Path, searcher: tantivy.Searcher) -> None:
        self._directory, self._searcher = directory, searcher

    def holding(self, fragment: str, at_end: bool) -> set[str]:
        """The terms that have the fragment in them."""
        return set(_lines_with(self._terms, fragment + "\n" * at_end))

    def accented(self, prefix: str) -> dict[str, list[str]]:
        """The accented spellings of the terms that start so."""
        found: dict[str, list[str]] = {}
        for line in _lines_with(self._accents, f"\n{prefix}"):
            term, _, word = line.partition(" ")
            found.setdefault(term, []).append(word)
        return found

    @cached_property
    def _terms(self) -> bytes:
        # The list is missing while a first index is being written.
        return _read(self._directory / TERMS) or all_terms(self._searcher)

    @cached_property
    def _accents(self) -> bytes:
        return _read(self._directory / ACCENTS)


def all_terms(searcher: tantivy.Searcher) -> bytes:
    return b"".join(
        as_lines(term for term, _ in searcher.terms_with_prefix(field, "")) for field in LISTED_FIELDS
    )


def as_lines(entries: Iterable[str]) -> bytes:
    return "\n".join(["", *entries, ""]).encode()


def add_terms(directory: Path, terms: set[str]) -> None:
    _append(directory / TERMS, terms)


def add_accented(directory: Path, words: set[str]) -> None:
    lines = {f"{term} {word}" for word in words if (term := searchable(word)) != word}
    if lines:
        path = directory / ACCENTS
        _append(path, lines.difference(_read(path).decode(errors="replace").split("\n")))


def _append(path: Path, lines: set[str]) -> None:
    if lines:
        with path.open("ab") as file:
            file.write(as_lines(sorted(lines)))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def _lines_with(lines: bytes, fragment: str) -> list[str]:
    wanted, end, found = fragment.encode(), 0, []
    while (at := lines.find(wanted, end)) >= 0 and (end := lines.find(b"\n", at + 1)) >= 0:
        found.append(lines[lines.rfind(b"\n", 0, at + 1) + 1 : end])
    return b"\n".join(found).decode(errors="replace").split("\n") if found else []
