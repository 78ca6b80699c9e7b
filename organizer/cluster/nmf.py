"""Non-negative matrix factorization by Lee and Seung's multiplicative updates.

With documents as rows, `documents` ~ `loadings @ topics.T`: `topics` is W and `loadings` is H.T.
"""

import numpy as np

from organizer.cluster.arrays import TINY, Floats
from organizer.cluster.blocks import Blocks

EPSILON = 1e-9
# A multiplicative update cannot move a zero, so every loading starts at least here.
LEAST_SHARE = 0.001


def factors_of(documents: Blocks, shares: Floats) -> tuple[Floats, Floats]:
    """The topics (terms x groups) and loadings that stand for documents x groups `shares`."""
    totals = documents.transposed_times(shares)
    lengths = np.maximum(np.linalg.norm(totals, axis=0), TINY)
    return totals / lengths, (shares + LEAST_SHARE) * (lengths / np.maximum(shares.sum(axis=0), 1))


def factorize(
    documents: Blocks, topics: Floats, loadings: Floats, updates: int, tolerance: float = 0
) -> tuple[Floats, Floats]:
    """Update both factors, until the Frobenius error changes by less than `tolerance`.

    The topics come back with unit length, and the loadings scaled to match.
    """
    error = np.inf
    for _ in range(updates):
        topics = topics * documents.transposed_times(loadings) / (topics @ (loadings.T @ loadings) + EPSILON)
        projected, overlap = documents.times(topics), topics.T @ topics
        loadings = loadings * projected / (loadings @ overlap + EPSILON)
        # |V - WH|^2 = |V|^2 - 2 <V, WH> + |WH|^2, none of which needs WH itself.
        explained = (loadings * (2 * projected - loadings @ overlap)).sum(dtype=np.float64)
        previous, error = error, np.sqrt(max(documents.squared_lengths.sum() - explained, 0))
        if abs(previous - error) < tolerance:
            break
    lengths = np.maximum(np.linalg.norm(topics, axis=0), TINY)
    return topics / lengths, loadings * lengths
