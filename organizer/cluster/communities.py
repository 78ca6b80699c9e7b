"""Groups of any number and size from a dense similarity, by the Louvain method's moves.

The partition sought has the largest sum of similarities within its groups (correlation clustering).
So groups merge while they are alike on average, and nothing else sets their number.
"""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, group_sums, renumber

# Bounds that real collections do not reach: they settle in three or four of each.
MOST_LEVELS = 8
MOST_SWEEPS = 12


def communities(similarity: Floats) -> Integers:
    labels: Integers = np.arange(len(similarity))
    for _ in range(MOST_LEVELS):
        labels = _move_singly(similarity, labels)
        between = group_sums(group_sums(similarity, labels).T, labels)
        merged = _move_singly(between, np.arange(len(between)))
        if len(np.unique(merged)) == len(merged):
            break
        labels = merged[labels]
    return labels


def _move_singly(similarity: Floats, labels: Integers) -> Integers:
    """Each node in turn joins the group that draws it most, or an empty one if all repel it."""
    labels = labels.copy()
    for _ in range(MOST_SWEEPS):
        before = labels.copy()
        for node, row in enumerate(similarity):
            pull = np.bincount(labels, row, len(labels))
            pull[labels[node]] -= row[node]
            if pull[best := pull.argmax()] > pull[labels[node]]:
                labels[node] = best
        if np.array_equal(before, labels):
            break
    return renumber(labels)
