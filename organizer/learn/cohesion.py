"""How like each document is to those it was grouped with, and to a folder's examples."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, memberships, spread_over, squared_lengths
from organizer.cluster.similarity import LANGUAGE_COSINE
from organizer.learn.kernel import Kernel, averaging, paired_products, ranks_within

# This many members describe a group well enough.
MOST_MEMBERS = 150
# Before a folder's own pairs of examples are known, they are taken to be this much more alike than any two
# documents, with the weight of this many pairs.
USUAL_COHESION = 2.0
ASSUMED_PAIRS = 2
FAINTEST_COSINE = 0.002
# How familiar by its words paperwork must be to a folder without its kind; twice that for a folder of one.
OTHER_KIND_FAMILIARITY = 1.7
MOST_CHECKED = 600
# What rounding leaves of a lone example's likeness to itself.
NOISE = 1e-4
# The record that is taken on trust, and the number of examples that it weighs as.
ASSUMED_RECORD, ASSUMED_CHECKS = 0.6, 5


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


def centre_lengths(likeness: Floats, groups: Integers) -> Floats:
    """What turns `affinities` into cosines with each group's centre, which do not favour tight groups."""
    members, count = np.flatnonzero(groups >= 0), likeness.shape[1]
    sizes = np.maximum(np.bincount(groups[members], minlength=count), 1)
    within = np.maximum(np.bincount(groups[members], likeness[members, groups[members]], count) / sizes, 0)
    return np.asarray(np.sqrt(within * (1 - 1 / sizes) + 1 / np.minimum(sizes, MOST_MEMBERS)), np.float32)


def own_affinities(kernel: Kernel, groups: Integers, count: int, rows: Integers) -> Floats:
    """Of `affinities`, just that of each of `rows` with its own group."""
    sample, sizes = _sampled(np.where(np.isin(groups, groups[rows]), groups, -1), count)
    means = kernel.only(rows).paired(kernel.mixed(averaging(sample, count)), groups[rows])
    return np.where(
        sample[rows] >= 0, _without_self(means, kernel.diagonal[rows], sizes[groups[rows]]), means
    )


def track_record(kernel: Kernel, examples: Integers, count: int) -> float:
    """How often an example, itself left out, is nearest to the folder that it is in.

    It is low where the user's folders overlap, and where most hold one file and the next may need its own.
    """
    rows = spread_over(np.flatnonzero(examples >= 0), MOST_CHECKED)
    likeness = affinities(kernel.only(rows), examples[rows], count)
    right = (likeness.argmax(axis=1) == examples[rows]) & (likeness.max(axis=1) > NOISE)
    return float(right.sum() + ASSUMED_CHECKS * ASSUMED_RECORD) / (len(rows) + ASSUMED_CHECKS)


class Familiarity:
    """A document's mean cosine with a folder's examples, as a share of theirs with each other.

    The kernel only compares folders. This tells when even the best of them is strange to a document.
    """

    def __init__(self, kernel: Kernel, examples: Integers, count: int) -> None:
        examples, sizes = _sampled(examples, count)
        self._plain, self._sizes = kernel.plain, sizes
        self._usual = np.ones(count)
        shares = averaging(examples, count)
        self._means = shares @ self._plain
        self._kinds, self._paperwork, self._foreign = kernel.kinds, kernel.paperwork, kernel.foreign
        self._kind_shares = shares @ memberships(kernel.kinds, int(kernel.kinds.max(initial=0)) + 1)
        if sizes.any():
            squares, size = squared_lengths(self._plain), len(kernel)
            anyone = ((self._plain.sum(axis=0) ** 2).sum() - squares.sum()) / max(size * (size - 1), 1)
            pairs = np.maximum(sizes - 1, 0)
            within = sizes * squared_lengths(self._means) - shares @ squares
            self._usual = (within + ASSUMED_PAIRS * USUAL_COHESION * anyone) / (pairs + ASSUMED_PAIRS)

    def of(self, rows: Integers, folders: Integers) -> Floats:
        """That share for each row and its folder; 1 where the folder has no example."""
        shares, taught = np.ones(len(rows), np.float32), self._sizes[folders] > 0
        if taught.any():
            rows, folders = rows[taught], folders[taught]
            cosines = paired_products(self._plain[rows], self._means, folders)
            by_language = LANGUAGE_COSINE * self._foreign[rows]
            usual = np.maximum(self._usual[folders] - by_language, 0) + 2 * FAINTEST_COSINE
            by_words = (np.maximum(cosines - by_language, 0) + FAINTEST_COSINE) / usual
            # Two invoices need no word in common, and an invoice needs many to go where there is none.
            alike = self._kind_shares[folders, self._kinds[rows]]
            needed = OTHER_KIND_FAMILIARITY * (1 + 1 / self._sizes[folders])
            by_kind = np.where(alike > 0, np.maximum(by_words, alike), np.minimum(by_words / needed, 1) ** 2)
            shares[taught] = np.where(self._paperwork[rows], by_kind, by_words)
        return shares


def _sampled(groups: Integers, count: int) -> tuple[Integers, Integers]:
    sample = np.where(ranks_within(groups) < MOST_MEMBERS, groups, -1)
    return sample, np.bincount(sample[sample >= 0], minlength=count)


def _without_self(means: Floats, own: Floats, sizes: Integers) -> Floats:
    return np.asarray((means * sizes - own) / np.maximum(sizes - 1, 1), np.float32)
