"""How many groups a collection has."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import TINY, Floats, Integers, components, entry_rows, renumber, unit_rows
from organizer.cluster.cohesion import mean_similarity
from organizer.cluster.documents import Documents
from organizer.cluster.kmeans import k_means
from organizer.cluster.neighbours import link, smoother

# More folders than the last are too many to review; the user can still ask for them.
CANDIDATES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20, 24, 30)
# Modularity keeps creeping up as subjects are cut finer, so the fewest groups near the best win.
TOLERANCE = 0.04
# In a large collection that share is many documents, which deserve folders of their own.
TOLERATED_DOCUMENTS = 120
# Below this, no partition keeps neighbours together better than chance.
LEAST_MODULARITY = 0.05
# The graph is the same for every candidate: the one that suits this many groups.
TYPICAL_COUNT = 5
# A sparser graph falls into cliques of its own accord.
FEWEST_LINKS = 4
# Two groups are twins when they are this much as like each other as each is like itself.
TWINS = 0.7
# Two groups cannot score above a half, however plain they are. So a partition is ruled out when
# its share of its own highest possible score falls this far below the best.
LEAST_CLEANNESS = 0.9
# Documents with this many linking terms have neighbours sure enough for fine distinctions to be real.
# For them any partition that is clean enough counts, and one of the higher counts near the best wins.
LONG_DOCUMENT = 150
CLEAN_ENOUGH = 0.75
# The candidates need only be good enough to compare.
RANK_PER_GROUP = 2
STARTS = 3


def candidate_counts(documents: int) -> list[int]:
    """The counts worth trying: those that leave two documents a group."""
    return [k for k in CANDIDATES if 2 * k <= documents]


def choose_count(documents: Documents, coordinates: Floats, seed: int) -> int:
    counts = candidate_counts(len(documents))
    graph = link(documents.neighbours, TYPICAL_COUNT, FEWEST_LINKS)
    smooth = smoother(graph)
    smoothed = smooth @ (smooth @ unit_rows(coordinates))
    partitions = documents.compute.map(_partition, counts, smoothed, seed)
    inside, chance = np.array([_inside_shares(graph, labels) for labels in partitions]).T
    modularity = inside - chance
    cleanness = modularity / np.maximum(1 - chance, TINY)
    long = documents.matrix.nnz >= LONG_DOCUMENT * len(documents)
    least_clean = min(LEAST_CLEANNESS * cleanness.max(), CLEAN_ENOUGH if long else 1)
    scores = np.where(cleanness >= least_clean, modularity, 0)
    if scores.max() < LEAST_MODULARITY:
        return 1
    tolerance = min(TOLERANCE, TOLERATED_DOCUMENTS / len(documents))
    near_best = np.flatnonzero(scores >= (1 - tolerance) * scores.max())
    return _distinct_groups(
        documents, renumber(partitions[near_best[2 * len(near_best) // 3 if long else 0]])
    )


def _partition(k: int, coordinates: Floats, seed: int) -> Integers:
    rows = unit_rows(coordinates[:, : RANK_PER_GROUP * k])
    return k_means(rows, k, np.random.default_rng([seed, k]), starts=STARTS)


def _distinct_groups(documents: Documents, labels: Integers) -> int:
    """The number of groups, counting twins once: modularity rewards even a random cut of a subject."""
    means = mean_similarity(documents, labels, int(labels.max()) + 1)
    within = np.sqrt(np.outer(np.diag(means), np.diag(means)))
    twins = np.nonzero((means > TWINS * within) & (within > 0))
    return len(np.unique(components(len(means), *twins)))


def _inside_shares(graph: csr_array, labels: Integers) -> tuple[float, float]:
    """The share of the links that stay inside groups, and the share that would by chance."""
    total = max(float(graph.data.sum()), TINY)
    sources = labels[entry_rows(graph)]
    inside = graph.data[sources == labels[graph.indices]].sum() / total
    return float(inside), float(((np.bincount(sources, graph.data) / total) ** 2).sum())
