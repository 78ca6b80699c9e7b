"""The start when the number of groups is left open: broad subjects, and the narrower ones within each."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import TINY, Floats, Integers, spread_over, without_small_groups
from organizer.cluster.communities import communities
from organizer.cluster.knmf import factorize
from organizer.cluster.matrix import DocumentMatrix
from organizer.cluster.neighbours import smoother
from organizer.cluster.similarity import Similarity

# Subjects are sought among this many documents, pair by pair. The factorization places the others.
SAMPLE = 2000
# The documents of a broad subject are more alike than any two by this share of the similarity's spread.
BROAD_HEIGHT = 0.15
# Among many documents some pair is alike by chance, and a folder of two is not worth opening.
SMALLEST_GROUP = 3
# Documents on a subject may share few words, but they have neighbours in common. A document is mixed
# with this many of them for each root of the sample's size, and this often.
NEIGHBOURS_PER_ROOT = 0.4
SMOOTHING_STEPS = 2
# A sparser graph falls into cliques of its own accord.
FEWEST_NEIGHBOURS = 4
# A subfolder's documents are this much alike after that. Neighbourhoods overlap less in a sample of
# more than the given size, so there the height falls with its root.
HEIGHT = 0.3
HEIGHT_HOLDS_TO = 160

# Gives labels for a number of groups.
Start = Callable[[int], Integers]


class Tree(NamedTuple):
    broad: Integers  # each document's broad subject, or -1
    narrow: Integers  # each document's narrow subject, or -1 where the factorization is to choose
    parents: Integers  # each narrow subject's broad one


def subjects(similarity: Similarity, documents: DocumentMatrix, start_of: Start) -> Tree:
    """A sample shows how many broad subjects there are, but `start_of` that number parts them better."""
    if not len(similarity):
        return Tree(*np.zeros((3, 0), np.intp))
    sample = spread_over(np.arange(len(similarity)), SAMPLE)
    pairs = similarity.block(sample, sample)
    # Each row is part of the centre, which makes every pair of a few documents seem unlike.
    pairs -= min((pairs.sum() - pairs.trace()) / max(pairs.size - len(pairs), 1), 0)
    broad = np.full(len(similarity), -1)
    broad[sample] = without_small_groups(
        communities(pairs - BROAD_HEIGHT * similarity.spread), SMALLEST_GROUP
    )
    if broad.max() < 0:
        return Tree(broad, broad, broad[:0])
    if len(sample) < len(similarity):
        broad = start_of(int(broad.max()) + 1)
    broad = factorize(documents, broad).labels
    smoothed = _smoothed(pairs) - HEIGHT * min(1, (HEIGHT_HOLDS_TO / len(sample)) ** 0.5)
    narrow = np.full(len(similarity), -1)
    parents: list[int] = []
    for parent in np.unique(broad[broad >= 0]).tolist():
        places = np.flatnonzero(broad[sample] == parent)
        parts = without_small_groups(communities(smoothed[np.ix_(places, places)]), SMALLEST_GROUP)
        count = int(parts.max(initial=0)) + 1
        if count == 1:
            narrow[broad == parent] = len(parents)
        else:
            narrow[sample[places[parts >= 0]]] = len(parents) + parts[parts >= 0]
        parents += [parent] * count
    return Tree(broad, narrow, np.array(parents, np.intp))


def _smoothed(pairs: Floats) -> Floats:
    others = np.maximum(pairs, 0)
    np.fill_diagonal(others, 0)
    wanted = min(max(FEWEST_NEIGHBOURS, round(NEIGHBOURS_PER_ROOT * len(pairs) ** 0.5)), len(pairs))
    nearest = csr_array(others * (others >= np.partition(others, -wanted, axis=1)[:, [-wanted]]))
    smooth = smoother(nearest + nearest.T)
    for _ in range(SMOOTHING_STEPS):
        pairs = smooth @ (smooth @ pairs).T
    lengths = np.sqrt(np.maximum(np.diag(pairs), TINY))
    return np.asarray(pairs / lengths / lengths[:, None])
