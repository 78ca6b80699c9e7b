"""How alike the documents of groups are, within each and between them."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, memberships
from organizer.cluster.blocks import Blocks


def summed_similarity(documents: Blocks, labels: Integers, groups: int) -> tuple[Floats, Floats]:
    """Groups x groups sums of the cosines between different documents, and the groups' sizes."""
    members = memberships(labels, groups)
    totals = documents.transposed_times(members)
    sums = totals.T @ totals - np.diag(documents.self_similarity @ members)
    return np.maximum(sums, 0, dtype=np.float64), members.sum(axis=0, dtype=np.float64)
