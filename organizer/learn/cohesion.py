"""How like each document is to those it was grouped with, and to a folder's examples."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, squared_lengths
from organizer.learn.kernel import Kernel, averaging, paired_products, ranks_within

# This many members describe a group well enough.
MOST_MEMBERS = 150
# Before a folder's own pairs of examples are known, they are taken to be this much more alike than any two
# documents, with the weight of this many pairs.
USUAL_COHESION = 2.0
ASSUMED_PAIRS = 2
FAINTEST_COSINE = 0.002


def affinities(kernel: Kernel, groups: Integers, count: int) -> Floats:
    """Documents x groups: the mean likeness to a group's members, the document itself left out."""
    groups, sizes = _sampled(groups, count)
    means = np.zeros((len(kernel), count), np.float32)
    used, members = np.flatnonzero(sizes), np.flatnonzero(groups >= 0)
    if len(used):
        means[:, used] = kernel.times(kernel.mixed(averaging(groups, count)[used]), np.eye(len(used)))
        own = members, groups[members]
        means[own] = _without_self(means[own], kernel.diagonal[members], sizes[groups[members]])
    return means


def own_affinities(kernel: Kernel, groups: Integers, count: int, rows: Integers) -> Floats:
    """Of `affinities`, just that of each of `rows` with its own group."""
    sample, sizes = _sampled(np.where(np.isin(groups, groups[rows]), groups, -1), count)
    means = kernel.only(rows).paired(kernel.mixed(averaging(sample, count)), groups[rows])
    return np.where(
        sample[rows] >= 0, _without_self(means, kernel.diagonal[rows], sizes[groups[rows]]), means
    )


class Familiarity:
    """A document's mean cosine with a folder's examples, as a share of theirs with each other.

    The kernel only compares folders. This tells when even the best of them is strange to a document.
    """

    def __init__(self, kernel: Kernel, examples: Integers, count: int) -> None:
        examples, sizes = _sampled(examples, count)
        self._plain, self._taught = kernel.plain, sizes > 0
        self._usual = np.ones(count)
        shares = averaging(examples, count)
        self._means = shares @ self._plain
        if self._taught.any():
            squares, size = squared_lengths(self._plain), len(kernel)
            anyone = ((self._plain.sum(axis=0) ** 2).sum() - squares.sum()) / max(size * (size - 1), 1)
            pairs = np.maximum(sizes - 1, 0)
            within = sizes * squared_lengths(self._means) - shares @ squares
            self._usual = (within + ASSUMED_PAIRS * USUAL_COHESION * anyone) / (pairs + ASSUMED_PAIRS)

    def of(self, rows: Integers, folders: Integers) -> Floats:
        """The logarithm of that share for each row and its folder; 0 where the folder has no example."""
        logarithms, taught = np.zeros(len(rows), np.float32), self._taught[folders]
        if taught.any():
            cosines = paired_products(self._plain[rows[taught]], self._means, folders[taught])
            usual = np.maximum(self._usual[folders[taught]], 0)
            logarithms[taught] = np.log((cosines + FAINTEST_COSINE) / (usual + 2 * FAINTEST_COSINE))
        return logarithms


def _sampled(groups: Integers, count: int) -> tuple[Integers, Integers]:
    sample = np.where(ranks_within(groups) < MOST_MEMBERS, groups, -1)
    return sample, np.bincount(sample[sample >= 0], minlength=count)


def _without_self(means: Floats, own: Floats, sizes: Integers) -> Floats:
    return np.asarray((means * sizes - own) / np.maximum(sizes - 1, 1), np.float32)
