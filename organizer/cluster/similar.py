"""Documents that resemble one another."""

import numpy as np

from organizer.cluster.arrays import Floats
from organizer.cluster.copies import first_copies
from organizer.cluster.similarity import similarity_of
from organizer.cluster.terms import Terms
from organizer.cluster.weights import rarity, tf_idf


def nearest(terms: Terms, row: int, limit: int, embeddings: Floats | None = None) -> list[tuple[int, float]]:
    """Up to `limit` other rows that have something in common with `row`, and their cosines, best first."""
    if embeddings is not None and embeddings[row].any():
        blend = similarity_of(terms, embeddings)
        weights, by_meaning = blend.uncentred, blend.meaning @ blend.meaning[row]
    else:
        weights, by_meaning = tf_idf(terms.counts, rarity(terms.counts)), 0
    # Terms are not centred as for grouping, which would find nothing alike in a folder on one subject.
    scores = weights @ weights[[row]].toarray()[0] + by_meaning
    scores[row] = 0
    best = np.argsort(-scores, kind="stable")[:limit]
    return [(int(other), min(float(scores[other]), 1.0)) for other in best if scores[other] > 0]


def near_copies(terms: Terms) -> list[list[int]]:
    """Sets of rows with nearly the same terms, such as two versions of a paper. Numbers are not terms."""
    first = first_copies(terms.counts)
    sets: dict[int, list[int]] = {}
    for row in np.flatnonzero(np.bincount(first)[first] > 1).tolist():
        sets.setdefault(int(first[row]), []).append(row)
    return list(sets.values())
