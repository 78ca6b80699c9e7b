"""Two kinds of soft reassignment, which mend the borders of a partition."""

import numpy as np

from organizer.cluster.arrays import TINY, Floats, Integers, memberships, softmax
from organizer.cluster.cohesion import leave_one_out
from organizer.cluster.documents import Documents

# Each round gains less than the one before.
ROUNDS = 10
# Lower settles at once on the start; higher blurs the groups into one.
TEMPERATURE = 0.2
# The share of a group's model that is the whole collection's, so that no term is impossible.
BACKGROUND_SHARE = 0.2

# Longer polishing lets large groups swallow small ones.
POLISH_ROUNDS = 3
POLISH_TEMPERATURE = 0.08


def polish(documents: Documents, labels: Integers, k: int) -> Integers:
    """Reassign by cosine with each document left out of its own group.

    In a small group, a document's own terms would hold it wherever it was first put.
    """
    shares = memberships(labels, k)
    for _ in range(POLISH_ROUNDS):
        cosines = leave_one_out(documents, shares)
        relative = cosines / np.maximum(cosines.max(axis=1, keepdims=True), TINY)
        # Half a step, or two documents that resemble each other would swap groups for ever.
        shares = (shares + softmax(relative / POLISH_TEMPERATURE)) / 2
    return np.asarray(shares.argmax(axis=1))


def refine(documents: Documents, shares: Floats, free: Integers) -> Floats:
    """Reassign the `free` rows of documents x groups `shares` by a multinomial model of each group.

    Unlike cosine, it counts a term that a group lacks against the group, which parts close subjects.
    """
    shares = shares.copy()
    # A folder that no free row starts in would be little but background, and attract whatever is vague.
    barred = np.where(shares[free].any(axis=0), 0, -np.inf).astype(np.float32)
    inverse_mass = 1 / np.maximum(documents.matrix.sum(axis=1), TINY)[:, None]
    background = documents.transposed_times(inverse_mass) * (BACKGROUND_SHARE / len(documents)) + TINY
    for _ in range(ROUNDS):
        sizes = np.maximum(shares.sum(axis=0), TINY)
        models = documents.transposed_times(shares * inverse_mass * ((1 - BACKGROUND_SHARE) / sizes))
        models += background
        likelihood = documents.times(np.log(models, out=models)) * inverse_mass
        shares[free] = softmax(likelihood[free] / TEMPERATURE + barred) * (barred == 0)
    return shares
