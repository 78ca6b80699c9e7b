"""Documents that answer part of a query, or its meaning. Quotes, exclusions and filters stay strict."""

from collections.abc import Collection, Mapping

from organizer.index.fulltext import FullText
from organizer.index.fulltext.conditions import AllOf, AnyOf, Ids
from organizer.search.resolving import Resolved, Wanted

Scores = Mapping[int, float]

# Further down, partial matches are noise.
MOST_CLOSE = 30
# The weight of the model's cosine, beside scores by words that are scaled to make the best one 1.
MEANING_WEIGHT = 3.0
# Under these cosines the model sees no relation. Any two texts share more than a text and a stray word.
LEAST_MEANING, LEAST_MEANING_OF_DESCRIPTION = 0.3, 0.2


def partial_scores(query: Resolved, fulltext: FullText) -> Scores:
    """The best documents that have some of the loose words."""
    some = AnyOf(tuple(wanted.condition for wanted in query.telling))
    # A phrase or an author is enough to go by; a filter or an exclusion alone is not.
    if any(wanted.marks for wanted in query.wanted if not wanted.is_loose):
        condition = AllOf(query.binding, preferred=(some, *query.near))
    else:
        condition = AllOf((*query.binding, some), preferred=query.near)
    return fulltext.search(condition, 2 * MOST_CLOSE)[1]


def with_meaning(by_words: Scores, cosines: Scores, unit: float) -> dict[int, float]:
    """On the scale of the scores by words, of which `unit` is the best."""
    return {
        id: score + (unit or 1.0) * MEANING_WEIGHT * max(cosines.get(id, 0.0), 0.0)
        for id, score in by_words.items()
    }


def closest(query: Resolved, partial: Scores, cosines: Scores, hits: Collection[int]) -> Scores:
    """Beside hits, only documents that beat them all, in score or in meaning, are worth showing."""
    least = LEAST_MEANING_OF_DESCRIPTION if query.is_description else LEAST_MEANING
    related = {id: 0.0 for id, cosine in cosines.items() if cosine >= least}
    scores = with_meaning({**related, **partial}, cosines, max(partial.values(), default=0.0))
    best_score = max((scores.get(id, 0.0) for id in hits), default=-1.0)
    best_cosine = max([least, *(cosines.get(id, 0.0) for id in hits)])
    better = [id for id in scores if scores[id] > best_score or cosines.get(id, 0.0) > best_cosine]
    ranked = sorted((id for id in better if id not in hits), key=lambda id: (-scores[id], id))
    return {id: scores[id] for id in ranked[:MOST_CLOSE]}


def dropped_words(query: Resolved, ids: Collection[int], fulltext: FullText) -> dict[int, tuple[str, ...]]:
    """The words of the query that each document lacks. Stop words are named only if it lacks no others."""
    dropped = _lacking(query.telling, ids, fulltext)
    slight = [wanted for wanted in query.wanted if wanted.is_slight]
    return dropped | _lacking(slight, [id for id in ids if not dropped[id]], fulltext)


def _lacking(words: list[Wanted], ids: Collection[int], fulltext: FullText) -> dict[int, tuple[str, ...]]:
    conditions = {wanted.written: AllOf((Ids(ids), wanted.condition)) for wanted in words if ids}
    holders = {word: fulltext.search(condition, len(ids))[1] for word, condition in conditions.items()}
    return {id: tuple(word for word in holders if id not in holders[word]) for id in ids}
