"""Numbering the words, so that a document's counts are two arrays."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice

from organizer.index.catalog import Catalog


class Vocabulary:
    def __init__(self, known: list[str]) -> None:
        self._numbers = defaultdict(count(len(known)).__next__, zip(known, count()))
        self._saved = len(known)

    def number(self, words: Iterable[str]) -> bytes:
        return array("i", list(map(self._numbers.__getitem__, words))).tobytes()

    def save(self, catalog: Catalog) -> None:
        catalog.extend_vocabulary(list(islice(self._numbers, self._saved, None)))
        self._saved = len(self._numbers)


def drop_unused_words(catalog: Catalog, ids: list[int]) -> None:
    old, fresh = catalog.vocabulary(), Vocabulary([])
    for id, bag in zip(ids, catalog.bags(ids), strict=True):
        catalog.save_bag(id, bag._replace(words=fresh.number(map(old.__getitem__, array("i", bag.words)))))
    catalog.clear_vocabulary()
    fresh.save(catalog)
