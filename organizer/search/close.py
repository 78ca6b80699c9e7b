"""Documents that answer part of a query, or its meaning. Quotes, exclusions and filters stay strict."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from organizer.index.fulltext import FullText
from organizer.index.fulltext.conditions import AllOf, AnyOf, Condition, Ids
from organizer.search.resolving import Resolved, Wanted

# Further down, partial matches are noise.
MOST_CLOSE = 30
# The weight of the model's cosine, beside scores by words that are scaled to make the best one 1.
MEANING_WEIGHT = 3.0
# Under this cosine, the model sees no relation.
LEAST_MEANING = 0.3


class Close(NamedTuple):
    id: int
    score: float
    dropped: tuple[str, ...]


def strict_part(query: Resolved) -> tuple[Condition, ...]:
    return tuple(wanted.condition for wanted in query.wanted if not wanted.is_loose)


def partial_scores(query: Resolved, fulltext: FullText) -> dict[int, float]:
    """The best documents that have some of the loose words."""
    loose = [wanted for wanted in query.wanted if wanted.is_loose]
    telling = [wanted for wanted in loose if not wanted.is_slight]
    some = AnyOf(tuple(wanted.condition for wanted in telling))
    slight = tuple(wanted.condition for wanted in loose if wanted.is_slight)
    # A phrase or an author is enough to go by; a filter or an exclusion alone is not.
    if any(wanted.marks for wanted in query.wanted if not wanted.is_loose):
        condition = AllOf(strict_part(query), preferred=(some, *slight, *query.near))
    else:
        condition = AllOf((*strict_part(query), some), preferred=(*slight, *query.near))
    return fulltext.search(condition, 2 * MOST_CLOSE)[1]


def blended(by_words: Mapping[int, float], cosines: Mapping[int, float]) -> dict[int, float]:
    """On the scale of the scores by words."""
    unit = max(by_words.values(), default=0.0) or 1.0
    related = {id for id, cosine in cosines.items() if cosine >= LEAST_MEANING}
    return {
        id: by_words.get(id, 0.0) + unit * MEANING_WEIGHT * max(cosines.get(id, 0.0), 0.0)
        for id in related.union(by_words)
    }


def with_dropped(scores: Mapping[int, float], query: Resolved, fulltext: FullText) -> list[Close]:
    """Each document with the words of the query that it lacks."""
    loose = [wanted for wanted in query.wanted if wanted.is_loose] if scores else []
    holders = [(wanted.written, _holders(wanted, scores, fulltext)) for wanted in loose]
    return [
        Close(id, score, tuple(dict.fromkeys(written for written, ids in holders if id not in ids)))
        for id, score in scores.items()
    ]


def _holders(wanted: Wanted, ids: Collection[int], fulltext: FullText) -> Collection[int]:
    return fulltext.search(AllOf((Ids(ids), wanted.condition)), len(ids))[1]
