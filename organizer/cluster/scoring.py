"""How well groups match known labels. A group of -1 means that the document was given none."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers


def confusion(truth: Integers, groups: Integers) -> Integers:
    """Labels x groups: how many documents have each pair of numbers. Ungrouped ones are left out."""
    grouped = groups >= 0
    table = np.zeros((truth.max(initial=-1) + 1, groups.max(initial=-1) + 1), np.int64)
    np.add.at(table, (truth[grouped], groups[grouped]), 1)
    return table


def accuracy(truth: Integers, groups: Integers) -> float:
    """The share of documents that are right under the best one-to-one match of groups to labels."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and only `evaluate` needs it

    table = confusion(truth, groups)
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / max(len(truth), 1))


def nmi(truth: Integers, groups: Integers) -> float:
    """Mutual information over the mean of the two entropies, times the share of documents grouped."""
    table = confusion(truth, groups)
    if not table.any():
        return 0.0
    joint = table / table.sum()
    apart = _entropy(joint.sum(axis=0)) + _entropy(joint.sum(axis=1))
    score = 2 * (apart - _entropy(joint)) / apart if np.count_nonzero(table) > 1 else 1.0
    return float(np.clip(score, 0, 1) * table.sum() / len(truth))


def _entropy(shares: Floats) -> float:
    present = shares[shares > 0]
    return float(-(present * np.log(present)).sum())
