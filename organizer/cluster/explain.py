"""What the factors say of each group and document: terms, reasons and second choices."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers, entry_rows, heaviest, with_values
from organizer.cluster.grouping import Grouping

REASONS = 5
TOP_TERMS = 20


def top_terms(grouping: Grouping) -> list[list[str]]:
    """Each topic's heaviest terms, less their weight in the other topics."""
    topics = grouping.topics
    distinct = topics - (topics.sum(axis=0) - topics) / max(len(topics) - 1, 1)
    return _top_words(csr_array(np.maximum(distinct, 0)), grouping.words, TOP_TERMS)


def reasons(grouping: Grouping) -> list[list[str]]:
    """The terms that add most to each document's cosine with its topic."""
    weights = grouping.weights
    # The added row of zeros serves the label -1.
    topics = np.pad(grouping.topics, ((0, 1), (0, 0)))
    labels: Integers = grouping.labels[entry_rows(weights)]
    return _top_words(
        with_values(weights, weights.data * topics[labels, weights.indices]), grouping.words, REASONS
    )


def _top_words(matrix: csr_array, words: list[str], limit: int) -> list[list[str]]:
    top = heaviest(matrix, limit)
    top.eliminate_zeros()
    found = np.array(words, object)[top.indices].tolist()
    return [found[start:stop] for start, stop in pairwise(top.indptr.tolist())]
