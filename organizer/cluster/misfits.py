"""Documents that belong in none of the groups: the nearest group of a lone document is still far."""

import math

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Flags, Floats, Integers, scale_rows, spread_over
from organizer.cluster.similarity import LANGUAGE_COSINE, Similarity
from organizer.cluster.tree import SMALLEST_GROUP

# A document belongs with a group if its mean cosine with the closest few members is this many times
# that of documents in different groups.
CLOSEST = 3
ABOVE_CHANCE = 1.6
# Texts that merely share a few words reach a cosine in this range: about this many times that of
# different groups, which is low where terms are many, as in Chinese.
LEAST_COSINES = 0.025, 0.04
FEW_WORDS = 2.5
# Members that each document is compared with, which keeps the time linear.
MOST_COMPARED = 60


def misfits(similarity: Similarity, labels: Integers) -> Flags:
    """Those labelled -1 are among them.

    The cosines are not centred, which would make alike any two documents that are unlike the rest. They
    count the terms that nobody shares, or one common word would be all there is to two documents.
    """
    terms, meaning = scale_rows(similarity.uncentred, similarity.coverage), similarity.meaning
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]
    between = _mean_between(terms, groups) if len(groups) > 1 else similarity.mean_cosine
    chance = np.maximum(between, LANGUAGE_COSINE * similarity.foreign)
    needed = np.maximum(ABOVE_CHANCE * chance, np.clip(FEW_WORDS * between, *LEAST_COSINES))
    unfit = np.ones(len(labels), bool)
    for members in groups:
        if len(members) >= SMALLEST_GROUP:
            places = spread_over(np.arange(len(members)), MOST_COMPARED)
            some = members[places]
            cosines = (terms[members] @ terms[some].T).toarray() + meaning[members] @ meaning[some].T
            cosines[places, np.arange(len(places))] = -1
            # The closest few of a large group are the closest one of a sample.
            few = min(math.ceil(CLOSEST * len(some) / len(members)), len(members) - 1)
            closest = np.sort(cosines, axis=1)[:, -few:]
            unfit[members] = closest.mean(axis=1) < needed[members]
    return unfit


def _mean_between(terms: csr_array, groups: list[Integers]) -> float:
    """The mean product of two rows of different groups."""
    sums: Floats = np.array([terms[members].sum(axis=0) for members in groups], np.float64)
    sizes = np.array([len(members) for members in groups], np.float64)
    return float(((sums.sum(axis=0) ** 2).sum() - (sums**2).sum()) / (sizes.sum() ** 2 - sizes @ sizes))
