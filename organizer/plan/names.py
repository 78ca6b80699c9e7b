"""Naming a topic as a person would: by the few words, or the phrase, that its documents are about.

A topic's heaviest terms are the candidates. A sample of its documents then shows which of them are
used in prose and titles, which are people, and which pairs are really one phrase.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from organizer.cluster.grouping import Grouping
from organizer.index.corpus import Corpus
from organizer.model import Document
from organizer.plan.usage import OPENING, Usage
from organizer.text.filenames import portable
from organizer.text.words import is_unspaced

CANDIDATES = 40
TOP_TERMS = 10
SAMPLE = 24
# Keeps naming quick when there are hundreds of folders.
SAMPLE_IN_ALL, SMALLEST_SAMPLE = 400, 6
MOST_WORDS = 3
LONGEST_NAME = 36
# A further word joins the name if it scores this share of the first.
SECOND_WORD, THIRD_WORD = 0.35, 0.7


class Naming(NamedTuple):
    """`parts` are words and phrases, best first, of which the name takes `length`."""

    parts: tuple[str, ...]
    length: int
    terms: tuple[str, ...]

    def options(self) -> Iterator[str]:
        """The name, and then ever less likely ones in case it is taken."""
        best = self.parts[: self.length]
        yield portable("-".join(best))
        for part in self.parts[self.length :]:
            yield portable("-".join([*(best[:-1] or best), part]))
        for number in count(2):
            yield f"{portable('-'.join(best))}-{number}"


def name_topics(
    corpus: Corpus, grouping: Grouping, documents: list[Document], labels: list[int]
) -> dict[int, Naming]:
    totals = grouping.topics.sum(axis=0)
    size = max(SMALLEST_SAMPLE, min(SAMPLE, SAMPLE_IN_ALL // max(len(labels), 1)))
    namings = {}
    with corpus.view.catalog() as catalog:
        for label in labels:
            topic = grouping.topics[label]
            columns = np.flatnonzero(topic > 0)
            columns = columns[np.argsort(-topic[columns], kind="stable")[:CANDIDATES]]
            # A term that other topics share says less about this one.
            scores = topic[columns] * np.sqrt(topic[columns] / totals[columns])
            weights = {grouping.words[c]: s for c, s in zip(columns.tolist(), scores.tolist(), strict=True)}
            members = np.flatnonzero(grouping.labels == label)
            surest = members[np.argsort(-grouping.confidence[members], kind="stable")]
            # Spread over the surer half, so that the name fits the folder and not just its core.
            rows = surest[:: max(1, len(surest) // (2 * size))][:size].tolist()
            sample = [(documents[row].title, catalog.text(documents[row].id, OPENING)) for row in rows]
            namings[label] = _name(weights, Usage(sample, list(weights), corpus.stem))
    return namings


def _name(weights: dict[str, float], usage: Usage) -> Naming:
    scores = {word: weight * usage.fitness(word) for word, weight in weights.items()}
    ranked = sorted((word for word in scores if scores[word]), key=lambda word: -scores[word])
    parts: list[tuple[str, ...]] = []
    strengths = []
    for word in ranked:
        if not any(_overlap(word, used) for part in parts for used in part):
            phrase = usage.phrase(
                word, [other for other in ranked if all(other not in part for part in parts)]
            )
            parts.append(phrase)
            strengths.append(scores[word])
        if len(parts) == TOP_TERMS:
            break
    written = tuple(usage.written(part) for part in parts)
    length = 1
    for needed in (SECOND_WORD, THIRD_WORD)[: max(len(parts) - 1, 0)]:
        longer = "-".join(written[: length + 1])
        if (
            strengths[length] < needed * strengths[0]
            or longer.count("-") >= MOST_WORDS
            or len(longer) > LONGEST_NAME
        ):
            break
        length += 1
    terms = [word for word in weights if scores[word]] + [word for word in weights if not scores[word]]
    return Naming(written or tuple(weights)[:1], length, tuple(terms[:TOP_TERMS]))


def _overlap(one: str, other: str) -> bool:
    """Whether two words would say the same thing twice, as `israel` and `israeli` do."""
    if is_unspaced(one):
        return one[0] == other[-1] or one[-1] == other[0]
    shared = min(len(one), len(other), 6)
    return one == other or (shared >= 4 and one[:shared] == other[:shared])
