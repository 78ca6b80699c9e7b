"""What a folder of one kind of file is called, and which kinds a folder's name means."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from organizer.model import Document
from organizer.plan.naming.tables import entries, lookup_key

_LANGUAGES = ("english", "german", "french", "spanish", "italian", "portuguese", "dutch")
# The user is taken to speak a language that this share of the documents is in.
OWN_LANGUAGE_SHARE = 0.6
_JOINER = re.compile(r"\s*[&+,]\s*|[\s_-](?:and|und|et|y|e|en)[\s_-]", re.IGNORECASE)


class _Names(NamedTuple):
    by_language: dict[str, str]
    runners_up: list[str]
    others: list[str]


def folder_names(kind: str, language: str = "english") -> tuple[str, ...]:
    """The usual name, and then others. Empty for a kind that makes no folder."""
    if (names := _table().get(kind)) is None:
        return ()
    english = names.by_language["english"]
    if language in _LANGUAGES[1:]:
        return tuple(dict.fromkeys((names.by_language[language], english)))
    return english, *names.runners_up


def kinds_named(folder: str) -> frozenset[str]:
    """The kinds that belong in a folder called `Bills`, `home/Rechnungen` or `Invoices & receipts`."""
    parts = _JOINER.split(folder.rpartition("/")[2])
    return frozenset(kind for part in (folder, *parts) for kind in _kinds_by_key().get(lookup_key(part), ()))


def is_usual_name(folder: str, kind: str) -> bool:
    """`Photos` is the usual name for photos; `Pictures` only takes them too."""
    return lookup_key(folder) in map(lookup_key, _table()[kind].by_language.values())


def users_language(documents: Iterable[Document]) -> str:
    spoken = Counter(document.language for document in documents if document.language)
    language, count = max(spoken.items(), key=lambda entry: entry[1], default=("english", 0))
    return language if count >= OWN_LANGUAGE_SHARE * spoken.total() else "english"


@cache
def _table() -> dict[str, _Names]:
    table = {}
    for entry in entries("kinds.txt"):
        kind, _, names = entry.partition(":")
        usual, *more = ([n.strip() for n in part.split(",") if n.strip()] for part in names.split("|"))
        table[kind] = _Names(dict(zip(_LANGUAGES, usual, strict=True)), *more)
    return table


@cache
def _kinds_by_key() -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = {}
    for kind, names in _table().items():
        for name in (*names.by_language.values(), *names.runners_up, *names.others):
            kinds.setdefault(lookup_key(name), set()).add(kind)
    return kinds
