"""How alike the documents of groups are, within each and between them."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, memberships
from organizer.cluster.documents import Documents


def summed_similarity(documents: Documents, labels: Integers, groups: int) -> tuple[Floats, Floats]:
    """Groups x groups sums of the cosines between different documents, and the groups' sizes."""
    members = memberships(labels, groups)
    sums = members.T @ documents.similarity_times(members) - np.diag(documents.self_similarity @ members)
    return np.maximum(sums, 0, dtype=np.float64), members.sum(axis=0, dtype=np.float64)


def mean_similarity(documents: Documents, labels: Integers, groups: int) -> Floats:
    """Groups x groups mean cosines between different documents; 0 within a group of one."""
    sums, sizes = summed_similarity(documents, labels, groups)
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    return np.asarray(np.where(pairs > 0, sums / np.maximum(pairs, 1), 0))


def leave_one_out(documents: Documents, shares: Floats) -> Floats:
    """Documents x groups: the cosine with each group's centroid, the document itself taken out."""
    own = shares * documents.self_similarity[:, None]
    products = documents.similarity_times(shares)
    squared = (shares * products).sum(axis=0) - shares * (2 * products - own)
    # The floor is for a document alone in its group, where both sides are rounding error.
    return np.asarray(np.maximum(products - own, 0) / np.sqrt(np.maximum(squared, 0.01)))
