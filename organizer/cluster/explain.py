"""How sure each assignment is, what else was possible, and which terms decided it."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    TINY,
    Flags,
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
# A document is only as sure as its group is distinct, so the group's mean lead counts too.
GROUP_LEAD_SHARE = 0.7
# The lead that is right half the time, and how fast the odds grow with it; fitted to labelled news.
EVEN_LEAD = 0.245
ODDS_PER_LEAD = 7
# How strongly the nearest of the other groups takes the chance that is left.
SHARPNESS = 8
# A document with this cosine to its group, counting its unshared terms, has half the confidence.
FAINT_COSINE = 0.02


def chances(cosines: Floats, labels: Integers, loose: Flags, coverage: Floats) -> Floats:
    """Documents x groups: roughly the probability that each group is the right one.

    `coverage` is the share of each document's length that the cosines take account of.
    """
    members = memberships(labels, cosines.shape[1])
    best = cosines.max(axis=1)
    relative = cosines / np.maximum(best, TINY)[:, None]
    lead = (relative * members).sum(axis=1) - (relative * (1 - members)).max(axis=1)
    group_lead = (lead[loose] @ members[loose] / np.maximum(members[loose].sum(axis=0), 1))[labels]
    # A distinct group does not make up for a document that is torn between two.
    lead = np.minimum(lead + GROUP_LEAD_SHARE * (group_lead - lead), 2 * lead)
    sure = 1 / (1 + np.exp(ODDS_PER_LEAD * (EVEN_LEAD - lead)))[:, None]
    others = softmax(SHARPNESS * relative - 100 * members) * (1 - members) * (cosines > 0)
    resemblance = (best * coverage)[:, None] ** 2
    return np.asarray((sure * members + (1 - sure) * others) * resemblance / (resemblance + FAINT_COSINE**2))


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
