"""Finishing a field of the query as it is typed: its name, then the values that the documents have."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

from organizer.model import Document, name_of, parent_of
from organizer.search.filters import loose
from organizer.search.query import FILTERS, PIECE, QUOTES

MOST_COMPLETIONS = 10
# One letter is far more often the start of a word.
SHORTEST_FIELD_START = 2

_VALUES: dict[str, Callable[[Document], Iterable[str]]] = {
    "author": lambda document: (*document.authors, document.issuer),
    "title": lambda document: (document.title,),
    "kind": lambda document: (document.kind,),
    "year": lambda document: (document.date[:4],),
    "date": lambda document: {document.date[:4], document.date[:7]},
    "ext": lambda document: name_of(document.path).lower().rsplit(".", 1)[1:],
    "in": lambda document: (parent_of(document.path),),
}
# These are also found from the start of a later word: a surname, a subfolder.
_BY_ANY_WORD = ("author", "title", "in")


class Completer:
    def __init__(self, documents: Iterable[Document]) -> None:
        self._documents = documents
        self._values = cache(self._collect)

    def complete(self, query: str) -> list[str]:
        pieces = [piece for piece in PIECE.finditer(query) if piece[0]]
        if not pieces or pieces[-1].end() < len(query) or pieces[-1]["closed"]:
            return []
        last, field = pieces[-1], (pieces[-1]["filter"] or "").lower()
        if not field:
            typed = (last["bare"] or "").lower()
            names = [
                name for name in FILTERS if len(typed) >= SHORTEST_FIELD_START and name.startswith(typed)
            ]
            return [f"{query[: last.start('bare')]}{name}:" for name in names]
        if field not in _VALUES:
            return []
        before, typed = query[: last.end("filter") + 1], last["quoted"] or last["bare"] or ""
        if field not in _BY_ANY_WORD:
            # The last of a list, or the end of a range.
            done = max(map(typed.rfind, (",", "<", ">", "=")), default=-1) + 1
            done = max(done, typed.rfind("..") + 2 if ".." in typed else 0)
            before, typed = before + typed[:done], typed[done:]
        return [before + value for value in self._starting(field, typed) if before + value != query]

    def _starting(self, field: str, typed: str) -> list[str]:
        start, found = f" {_words(typed)}", []
        for key, value in self._values(field):
            if start in key if field in _BY_ANY_WORD else key.startswith(start):
                value = "".join(" " if letter in QUOTES else letter for letter in value).strip()
                found.append(f'"{value}"' if " " in value else value)
                if len(found) == MOST_COMPLETIONS:
                    break
        return found

    def _collect(self, field: str) -> list[tuple[str, str]]:
        """Each value after the key that it is sought by: the commonest first, or the latest."""
        counts = Counter(value for document in self._documents for value in _VALUES[field](document) if value)
        if field in ("year", "date"):
            ordered = sorted(counts, key=lambda date: (-len(date), date), reverse=True)
        else:
            ordered = [value for value, _ in counts.most_common()]
        return [(f" {_words(value)}", value) for value in ordered]


def _words(text: str) -> str:
    return loose(text).replace("/", " ")
