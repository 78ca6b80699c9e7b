"""Naming a topic as a person would: by the few words, or the phrase, that its documents are about.

A factor's heaviest terms are rare ones, such as `acceptors`, and people name a folder by what most of
it shares, such as `consensus`. So the candidates are the terms that the group uses most, as against
the other documents. A sample of its text then shows which of them are used in prose and titles, which
are people, and which pairs are really one phrase.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers
from organizer.cluster.grouping import Grouping
from organizer.cluster.terms import Terms
from organizer.index.corpus import Corpus
from organizer.model import Document
from organizer.plan.usage import OPENING, Usage
from organizer.text.filenames import portable
from organizer.text.words import is_unspaced

CANDIDATES = 50
TOP_TERMS = 10
SAMPLE = 30
# Keeps naming quick when there are hundreds of folders.
SAMPLE_IN_ALL, SMALLEST_SAMPLE = 500, 6
# Documents of a group that its word counts are taken from.
MOST_COUNTED = 400
MOST_WORDS = 3
LONGEST_NAME = 36
# A further word joins the name if it scores this share of the first.
SECOND_WORD, THIRD_WORD = 0.3, 0.75
# What a term is taken to weigh elsewhere at least, so that a word of one small group is not infinitely apt.
BACKGROUND = 0.002
# `game` names neither hockey nor baseball well, so a term's use in its strongest other group counts too.
RIVAL_WEIGHT = 0.2
# How much being particular to the group matters, beside being common in it.
CONTRAST = 1.3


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
    corpus: Corpus,
    terms: Terms,
    grouping: Grouping,
    documents: list[Document],
    labels: list[int],
    existing: int,
) -> dict[int, Naming]:
    """Labels below `existing` have names already, and need only their terms."""
    size = max(SMALLEST_SAMPLE, min(SAMPLE, SAMPLE_IN_ALL // max(len(labels), 1)))
    overall = _use(terms.counts[_spread(np.arange(len(documents)), 10 * MOST_COUNTED)])
    surest_first = np.argsort(-grouping.confidence, kind="stable")
    groups = [surest_first[grouping.labels[surest_first] == label] for label in labels]
    uses = [_use(terms.counts[_spread(members, MOST_COUNTED)]) for members in groups]
    top, second = np.zeros_like(overall), np.zeros_like(overall)
    for use in uses:
        top, second = np.maximum(top, use), np.maximum(second, np.minimum(top, use))
    namings = {}
    with corpus.view.catalog() as catalog:
        for label, members, inside in zip(labels, groups, uses, strict=True):
            share = len(members) / len(documents)
            outside = np.maximum(overall - share * inside, 0) / max(1 - share, 0.01)
            excess = np.maximum(inside - outside, 0.01 * inside)
            rival = np.where(inside < top, top, second)
            scores = inside * np.log1p(excess / (outside + RIVAL_WEIGHT * rival + BACKGROUND)) ** CONTRAST
            columns = np.flatnonzero(inside)
            columns = columns[np.argsort(-scores[columns], kind="stable")[:CANDIDATES]].tolist()
            weights = {terms.words[column]: float(scores[column]) for column in columns}
            wanted = SMALLEST_SAMPLE if label < existing else size
            rows = _spread(members[: max(wanted, 3 * len(members) // 4)], wanted).tolist()
            sample = [(documents[row].title, catalog.text(documents[row].id, OPENING)) for row in rows]
            namings[label] = _name(weights, Usage(sample, list(weights), corpus.stem))
    return namings


def _spread(rows: Integers, most: int) -> Integers:
    return rows.take(np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int))


def _use(counts: csr_array) -> Floats:
    """Each term's mean root share of a document: a little in many counts for more than much in one."""
    lengths = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    return (
        np.bincount(counts.indices, np.sqrt(counts.data / lengths), counts.shape[1]) / int(counts.shape[0])
    ).astype(np.float32)


def _name(weights: dict[str, float], usage: Usage) -> Naming:
    scores = {word: weight * usage.fitness(word) for word, weight in weights.items()}
    ranked = sorted((word for word in scores if scores[word]), key=lambda word: -scores[word])
    parts: list[str] = []
    strengths, used = [], set[str]()
    for word in ranked:
        if len(parts) < TOP_TERMS and not any(_overlap(word, other) for other in used):
            written, members = usage.phrase(word, [other for other in ranked if other not in used])
            parts.append(written)
            strengths.append(scores[word])
            used.update(members)
    length = 1
    for needed in (SECOND_WORD, THIRD_WORD)[: max(len(parts) - 1, 0)]:
        longer = "-".join(parts[: length + 1])
        # A key phrase says enough by itself, unless something else is nearly as strong.
        weak = strengths[length] < (THIRD_WORD if "-" in parts[0] else needed) * strengths[0]
        if weak or longer.count("-") >= MOST_WORDS or len(longer) > LONGEST_NAME:
            break
        length += 1
    terms = sorted(weights, key=lambda word: -scores[word])
    return Naming(tuple(parts or terms[:1]), length, tuple(terms[:TOP_TERMS]))


def _overlap(one: str, other: str) -> bool:
    """Whether two words would say the same thing twice, as `israel` and `israeli` do."""
    if is_unspaced(one):
        return not set(one).isdisjoint(other)
    shared = min(len(one), len(other), 6)
    return one == other or (shared >= 4 and one[:shared] == other[:shared])
