"""Searching the full-text index."""

import shutil
from pathlib import Path

from organizer.errors import DocorgError, IndexDamaged
from organizer.index.fulltext.conditions import Condition, Match
from organizer.index.fulltext.lexicon import LISTED_FIELDS, Lexicon
from organizer.index.fulltext.ranking import Ranking
from organizer.index.fulltext.schema import guarded, open_index
from organizer.index.fulltext.writing import Writer


class FullText:
    def __init__(self, directory: Path, fresh: bool = False) -> None:
        if fresh:
            shutil.rmtree(directory, ignore_errors=True)
        self._directory = directory
        with guarded(IndexDamaged):
            self._index = open_index(directory)
            self._searcher = self._index.searcher()
        self._ranking = Ranking(self._searcher)
        self._lexicon = Lexicon(directory, self._searcher)

    def writer(self, threads: int) -> Writer:
        with guarded(DocorgError):
            return Writer(self._index, self._directory, threads)

    def completions(self, prefix: str) -> set[str]:
        """The terms that start so."""
        with guarded(IndexDamaged):
            return {
                term for field in LISTED_FIELDS for term, _ in self._searcher.terms_with_prefix(field, prefix)
            }

    def holding(self, fragment: str, at_end: bool = False) -> set[str]:
        """The terms that have the fragment in them."""
        with guarded(IndexDamaged):
            return self._lexicon.holding(fragment, at_end)

    def accented(self, prefix: str) -> dict[str, list[str]]:
        """How documents that are not in English spell the terms that start so."""
        with guarded(IndexDamaged):
            return self._lexicon.accented(prefix)

    def spread(self, term: str) -> int:
        """About how many documents have the term. It is quick, but still counts deleted ones."""
        with guarded(IndexDamaged):
            return self._ranking.spread(term)

    def rarity(self, match: Match) -> float:
        with guarded(IndexDamaged):
            return self._ranking.rarity(match)

    def occurs(self, *terms: str) -> bool:
        """Whether any document has these terms in a row."""
        with guarded(IndexDamaged):
            return bool(self._searcher.search(self._ranking.row(terms), 1, count=False).hits)

    def count(self, condition: Condition) -> int:
        with guarded(IndexDamaged):
            found = self._searcher.search(self._ranking.query(condition), 1)
            total: int = found.count  # type: ignore[attr-defined]
            return total

    def search(self, condition: Condition, limit: int) -> tuple[int, dict[int, float]]:
        """How many documents match, and the scores of the best, by id."""
        with guarded(IndexDamaged):
            query = self._ranking.query(condition)
            found = self._searcher.search(query, max(1, min(limit, self._searcher.num_docs)))
            hits = found.hits[:limit]
            ids = self._searcher.fast_field_values("id", [address for _, address in hits])
            total: int = found.count  # type: ignore[attr-defined]
            return total, {int(id or 0): score for id, (score, _) in zip(ids, hits, strict=True)}
