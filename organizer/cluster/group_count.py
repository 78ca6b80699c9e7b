"""How many groups a collection has."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import TINY, Floats, Integers, entry_rows, unit_rows
from organizer.cluster.kmeans import k_means
from organizer.cluster.neighbours import link, smoother
from organizer.workers.compute import Compute

# More folders than the last are too many to review; the user can still ask for them.
CANDIDATES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 24, 30)
# Modularity keeps creeping up as subjects are cut finer, so the fewest groups near the best win.
TOLERANCE = 0.04
# In a large collection that share is many documents, which deserve folders of their own.
TOLERATED_DOCUMENTS = 120
# Below this, no partition keeps neighbours together better than chance.
LEAST_MODULARITY = 0.05
# The graph is the same for every candidate: the one that suits this many groups.
TYPICAL_COUNT = 4
RANK_PER_GROUP = 2
STARTS = 3


def candidate_counts(documents: int) -> list[int]:
    """The counts worth trying: those that leave two documents a group."""
    return [k for k in CANDIDATES if 2 * k <= documents]


def choose_count(coordinates: Floats, neighbours: csr_array, compute: Compute, seed: int) -> int:
    counts = candidate_counts(len(coordinates))
    graph = link(neighbours, TYPICAL_COUNT)
    smooth = smoother(graph)
    smoothed = smooth @ (smooth @ unit_rows(coordinates))
    scores = np.array(compute.map(_score, counts, smoothed, graph, seed))
    if scores.max(initial=0) < LEAST_MODULARITY:
        return 1
    tolerance = min(TOLERANCE, TOLERATED_DOCUMENTS / len(coordinates))
    return counts[int(np.argmax(scores >= (1 - tolerance) * scores.max()))]


def _score(k: int, coordinates: Floats, graph: csr_array, seed: int) -> float:
    rows = unit_rows(coordinates[:, : RANK_PER_GROUP * k])
    return modularity(graph, k_means(rows, k, np.random.default_rng([seed, k]), starts=STARTS))


def modularity(graph: csr_array, labels: Integers) -> float:
    """The share of the links that stay inside groups, less the share that would by chance."""
    total = max(float(graph.data.sum()), TINY)
    sources = labels[entry_rows(graph)]
    inside = graph.data[sources == labels[graph.indices]].sum() / total
    return float(inside - ((np.bincount(sources, graph.data) / total) ** 2).sum())
