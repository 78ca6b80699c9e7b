"""The terms that speak for a document's folder, and those that describe the folder."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers, heaviest
from organizer.learn.cohesion import MOST_MEMBERS
from organizer.learn.kernel import averaging, ranks_within

REASONS = 5
FOLDER_TERMS = 10
# Terms of a folder among which a document's reasons are sought.
CANDIDATE_TERMS = 200


def reasons(weights: csr_array, places: Integers, rows: Integers) -> tuple[list[list[int]], list[list[int]]]:
    """Columns of `weights`, heaviest first: for each of `rows`, and for each of their folders."""
    members = np.where(np.isin(places, places[rows]) & (ranks_within(places) < MOST_MEMBERS), places, -1)
    means = heaviest(averaging(members, int(places.max(initial=0)) + 1) @ weights, CANDIDATE_TERMS)
    shared = csr_array(weights[rows].multiply(means[places[rows]]))
    return _columns(heaviest(shared, REASONS)), _columns(heaviest(means, FOLDER_TERMS))


def _columns(matrix: csr_array) -> list[list[int]]:
    columns = matrix.indices.tolist()
    return [columns[start:end] for start, end in pairwise(matrix.indptr.tolist())]
