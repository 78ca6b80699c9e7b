"""How sure each assignment is, what else was possible, and which terms decided it."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    TINY,
    Floats,
    Integers,
    entry_rows,
    heaviest,
    memberships,
    softmax,
    with_values,
)

ALTERNATIVES = 3
REASONS = 5
SHARPNESS = 8
HALF_RESEMBLANCE = 0.02


def chances(cosines: Floats, coverage: Floats) -> Floats:
    """Documents x groups: roughly the probability that each group is the right one."""
    best = cosines.max(axis=1, keepdims=True)
    resemblance = (best * coverage[:, None]) ** 2
    return (
        softmax(SHARPNESS * cosines / np.maximum(best, TINY))
        * resemblance
        / (resemblance + HALF_RESEMBLANCE**2)
    )


def next_best(chance: Floats, labels: Integers) -> tuple[Integers, Floats]:
    """Each document's likeliest other groups, padded with -1, and their chances."""
    others = chance.astype(np.float32) * (1 - memberships(labels, chance.shape[1]))
    return _top_columns(csr_array(others), ALTERNATIVES)


def reasons(weights: csr_array, topics: Floats, labels: Integers) -> Integers:
    """The terms that add most to each document's cosine with its topic (terms x groups), padded with -1."""
    # The added column of zeros serves the label -1.
    contributions = (
        weights.data * np.pad(topics, ((0, 0), (0, 1)))[weights.indices, labels[entry_rows(weights)]]
    )
    return _top_columns(with_values(weights, contributions), REASONS)[0]


def _top_columns(matrix: csr_array, limit: int) -> tuple[Integers, Floats]:
    top = heaviest(matrix, limit)
    rows = entry_rows(top)
    places = rows, np.arange(top.nnz) - top.indptr[rows]
    columns = np.full((matrix.shape[0], limit), -1)
    values = np.zeros(columns.shape, np.float32)
    columns[places], values[places] = np.where(top.data > 0, top.indices, -1), top.data
    return columns, values
