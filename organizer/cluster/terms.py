"""Counts of words as written, folded into counts of terms."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from organizer.text.words import is_topical


@dataclass(frozen=True)
class Terms:
    counts: csr_array  # documents x terms, float32, with sorted indices
    words: list[str]  # the commonest real spelling of each term


def fold_terms(
    counts: csr_array,
    vocabulary: list[str],
    stop_words: frozenset[str],
    stem: Callable[[list[str]], list[str]],
) -> Terms:
    """Drop the words that say nothing of a topic, and add up those that share a stem.

    `counts` is documents x `vocabulary`. Neither the order of the vocabulary nor its unused words
    have any effect on the result.
    """
    totals = counts.sum(axis=0)
    columns = [
        column
        for column in np.flatnonzero(totals).tolist()
        if (word := vocabulary[column]) not in stop_words and is_topical(word)
    ]
    columns.sort(key=vocabulary.__getitem__)
    spellings = [vocabulary[column] for column in columns]
    numbers: dict[str, int] = {}
    term_of = np.array([numbers.setdefault(root, len(numbers)) for root in stem(spellings)], np.int32)

    commonest_first = np.lexsort((-totals[columns], term_of))
    commonest = commonest_first[np.searchsorted(term_of[commonest_first], np.arange(len(numbers)))]

    folding = csr_array(
        (np.ones(len(columns), np.float32), (np.array(columns, np.int32), term_of)),
        shape=(counts.shape[1], len(numbers)),
    )
    folded = csr_array(counts @ folding, dtype=np.float32)
    # Transposing twice sorts the indices in linear time.
    return Terms(folded.tocsc().tocsr(), [spellings[index] for index in commonest.tolist()])
