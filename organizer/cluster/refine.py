"""Soft reassignment under a multinomial model of each group's terms.

Unlike cosine, it counts a term that a group lacks against the group, which parts close subjects.
"""

import numpy as np

from organizer.cluster.arrays import TINY, Floats, Integers, softmax
from organizer.cluster.blocks import Blocks

ROUNDS = 8
# Lower settles at once on the start; higher blurs the groups into one.
TEMPERATURE = 0.15
# The share of a group's model that is the whole collection's, so that no term is impossible.
BACKGROUND_SHARE = 0.1


def refine(documents: Blocks, shares: Floats, free: Integers) -> Floats:
    """Better documents x groups `shares`. Only the `free` rows change."""
    shares = shares.copy()
    inverse_mass = 1 / np.maximum(documents.matrix.sum(axis=1), TINY)[:, None]
    background = documents.transposed_times(inverse_mass) * (BACKGROUND_SHARE / len(documents)) + TINY
    for _ in range(ROUNDS):
        sizes = np.maximum(shares.sum(axis=0), TINY)
        models = documents.transposed_times(shares * inverse_mass * ((1 - BACKGROUND_SHARE) / sizes))
        models += background
        likelihood = documents.times(np.log(models, out=models)) * inverse_mass
        shares[free] = softmax(likelihood[free] / TEMPERATURE)
    return shares
