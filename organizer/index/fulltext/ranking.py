"""Conditions as Tantivy's queries, which score by BM25."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import tantivy
from tantivy import Occur, Query

from organizer.index.fulltext.conditions import (
    AllOf,
    AnyOf,
    Condition,
    Ids,
    Inside,
    Languages,
    Match,
    Near,
    Spelling,
)
from organizer.index.fulltext.lexicon import LISTED_FIELDS
from organizer.index.fulltext.schema import LONGEST_TERM_BYTES, SCHEMA, UNKNOWN_LANGUAGE

# Chosen on the tuning part of the known-item benchmark.
FIELD_WEIGHTS = {"body": 1.0, "head": 0.7, "title": 1.0, "name": 1.0, "author": 1.0, "year": 1.0}
NEAR_WEIGHTS = {"body": 0.3, "head": 0.3, "title": 0.3}
# BM25 takes a field that most documents leave empty to be very long in the others, so these score flat.
FLAT_FIELDS = ("author", "year")
INSIDE_FIELDS = ("body", "title", "name")
WORDS_BETWEEN_NEAR = 2
# What a second spelling in the same field adds.
FURTHER_SPELLING_SHARE = 0.2
# A prefix matches every completion; the commonest of them decide the order.
SCORED_COMPLETIONS = 24
COMPLETION_WEIGHT = 0.8
# The commonest completions of a letter or two are stop words, slow to score and of no help.
SHORTEST_SCORED_PREFIX = 3
# Tantivy refuses a phrase whose patterns stand for more than 16,384 terms.
MOST_PHRASE_ENDINGS = 16_000
REMEMBERED_COUNTS, REMEMBERED_SETS = 20_000, 200


class Ranking:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        self._count = lru_cache(REMEMBERED_COUNTS)(searcher.doc_freq)
        self.spread = lru_cache(REMEMBERED_COUNTS)(self._spread)
        self._having = lru_cache(REMEMBERED_SETS)(self._having_any)

    def query(self, condition: Condition) -> Query:
        match condition:
            case Match():
                return self._match(condition)
            case Near():
                return self._near(condition)
            case Ids(ids, score):
                return Query.const_score_query(Query.term_set_query(SCHEMA, "id", sorted(ids)), score)
            case AnyOf(options):
                return _either(map(self.query, options))
            case AllOf(required, excluded, preferred):
                needed = list(map(self.query, required)) or [Query.const_score_query(Query.all_query(), 0.0)]
                return Query.boolean_query(
                    [(Occur.Must, query) for query in needed]
                    + [(Occur.MustNot, self.query(part)) for part in excluded]
                    + [(Occur.Should, self.query(part)) for part in preferred]
                )

    def row(self, terms: tuple[str, ...]) -> Query:
        """The terms in a row, unscored: the quickest way to ask whether they occur."""
        rows = (self._spelling(Spelling(terms), field, 1.0) for field in LISTED_FIELDS)
        return Query.const_score_query(_either(filter(None, rows)), 0.0)

    def _spread(self, term: str) -> int:
        return max([self._count(field, term) for field in LISTED_FIELDS])

    def rarity(self, match: Match) -> float:
        """All spellings are one word, as rare as the commonest: an odd form earns nothing by being odd."""
        counts = [[self.spread(term) for term in spelling.terms] for spelling in match.spellings]
        known = [sum(map(self._rarity, terms)) for terms in counts if all(terms)]
        return min(known, default=self._rarity(1))

    def _rarity(self, count: int) -> float:
        """BM25's inverse document frequency."""
        return math.log(1 + (max(self._searcher.num_docs - count, 0) + 0.5) / (count + 0.5))

    def _match(self, match: Match) -> Query:
        match = match._replace(
            spellings=tuple(s for typed in match.spellings for s in self._completed(typed))
        )
        rarity, fields = self.rarity(match), []
        for field in [match.field] if match.field else FIELD_WEIGHTS:
            options: dict[Languages, list[Query]] = defaultdict(list)
            for spelling in match.spellings:
                if query := self._spelling(spelling, field, rarity):
                    options[spelling.languages].append(query)
            for inside in match.insides if match.field or field in INSIDE_FIELDS else ():
                options[None].append(
                    Query.const_score_query(self._having(inside, field), inside.weight * rarity)
                )
            if options:
                best = _best([_only_in(languages, _best(some)) for languages, some in options.items()])
                fields.append(Query.boost_query(best, FIELD_WEIGHTS[field]))
        return _either(fields)

    def _completed(self, spelling: Spelling) -> list[Spelling]:
        """A prefix of one word becomes its commonest completions, and stays as well if there are more."""
        if not spelling.prefix or len(spelling.terms) > 1:
            return [spelling]
        (start,) = spelling.terms
        if len(start) < SHORTEST_SCORED_PREFIX:
            return [Spelling((start,)), spelling]
        lists = [self._searcher.terms_with_prefix(f, start, limit=SCORED_COMPLETIONS) for f in LISTED_FIELDS]
        longer = sorted({term for found in lists for term, _ in found} - {start})
        rest = [spelling] if max(map(len, lists)) == SCORED_COMPLETIONS else []
        return [Spelling((start,)), *(Spelling((term,), COMPLETION_WEIGHT) for term in longer), *rest]

    def _spelling(self, spelling: Spelling, field: str, rarity: float) -> Query | None:
        terms = spelling.terms
        whole = terms[:-1] if spelling.prefix else terms
        counts = [self._count(field, term) for term in whole]
        if not all(counts) or len(terms[-1].encode()) >= LONGEST_TERM_BYTES:
            return None
        if spelling.prefix and field == "head":
            return None  # it would find nothing that the body does not
        if not whole:
            return Query.const_score_query(Query.regex_query(SCHEMA, field, f"{_literal(terms[0])}.*"), 0.001)
        if spelling.prefix:
            query = self._unfinished_phrase(field, whole, terms[-1])
        elif len(terms) > 1:
            query = Query.phrase_query(SCHEMA, field, list(terms))
        else:
            query = Query.term_query(SCHEMA, field, terms[0], "freq")
        own_rarity = sum(map(self._rarity, counts))
        if field in FLAT_FIELDS:
            return Query.const_score_query(query, spelling.weight * own_rarity)
        # A word is as telling in a title as it is rare in all text, though few titles have it.
        return Query.boost_query(query, spelling.weight * rarity / own_rarity)

    def _having_any(self, inside: Inside, field: str) -> Query:
        """Each term costs time at every search, and a rare language has fewer documents than terms."""
        query = _only_in(inside.languages, Query.term_set_query(SCHEMA, field, sorted(inside.terms)))
        if inside.languages is None:
            return query
        hits = self._searcher.search(query, len(inside.terms), count=False).hits
        ids = self._searcher.fast_field_values("id", [address for _, address in hits])
        return query if len(ids) == len(inside.terms) else Query.term_set_query(SCHEMA, "id", ids)

    def _unfinished_phrase(self, field: str, whole: tuple[str, ...], start: str) -> Query:
        """Tantivy's own query for this tries only the first 50 words that start so."""
        endings = [term for term, _ in self._searcher.terms_with_prefix(field, start)]
        return _either(
            Query.regex_phrase_query(SCHEMA, field, [*map(_literal, whole), pattern])
            for pattern in _covering(start, endings)
        )

    def _near(self, near: Near) -> Query:
        return _either(
            Query.boost_query(Query.phrase_query(SCHEMA, field, list(near), WORDS_BETWEEN_NEAR), weight)
            for field, weight in NEAR_WEIGHTS.items()
        )


def _covering(start: str, terms: list[str]) -> list[str]:
    """Patterns for the terms that start so, none of which stands for too many."""
    if len(terms) <= MOST_PHRASE_ENDINGS:
        return [f"{_literal(start)}.*"] if terms else []
    groups = defaultdict(list)
    for term in terms:
        groups[term[: len(start) + 1]].append(term)
    patterns = [_literal(start)] if groups.pop(start, None) else []
    return patterns + [pattern for longer, some in groups.items() for pattern in _covering(longer, some)]


def _literal(term: str) -> str:
    """Terms hold letters, digits and marks, and the signs of C++ and C#."""
    return term.replace("+", r"\+")


def _only_in(languages: Languages, query: Query) -> Query:
    if languages is None:
        return query
    names = (Query.term_query(SCHEMA, "language", name or UNKNOWN_LANGUAGE, "basic") for name in languages)
    return Query.boolean_query(
        [(Occur.Must, query), (Occur.Must, Query.const_score_query(_either(names), 0.0))]
    )


def _best(queries: list[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries, FURTHER_SPELLING_SHARE)


def _either(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])
