"""Which few of very many folders are worth considering for each document."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers, heaviest, unit_sparse_rows
from organizer.cluster.terms import Terms
from organizer.cluster.weights import rarity, tf_idf
from organizer.learn.kernel import averaging

FOLDERS_PER_DOCUMENT = 4
# A document asks with its heaviest terms; the common ones would touch every folder.
QUERY_TERMS = 40
# Beside its files, which weigh 1.
NAME_WEIGHT = 0.3
# Rows compared at once, which bounds the memory.
ROWS_AT_ONCE = 500


def nearest_folders(terms: Terms, folders: Integers, names: list[list[str]]) -> list[list[int]]:
    """For each row that is in none of the `folders`, the nearest of them. `names` has each one's stems."""
    weights = tf_idf(terms.counts, rarity(terms.counts))
    columns = {stem: column for column, stem in enumerate(terms.stems)}
    cells = [
        (number, columns[stem]) for number, stems in enumerate(names) for stem in stems if stem in columns
    ]
    places = tuple(np.array(cells, np.int32).reshape(-1, 2).T)
    named = csr_array((np.full(len(cells), NAME_WEIGHT, np.float32), places), (len(names), len(columns)))
    centres = (unit_sparse_rows(averaging(folders, len(names)) @ weights) + named).T.tocsr()
    queries, found = heaviest(weights[np.flatnonzero(folders < 0)], QUERY_TERMS), []
    for first in range(0, queries.shape[0], ROWS_AT_ONCE):
        nearest = heaviest(queries[first : first + ROWS_AT_ONCE] @ centres, FOLDERS_PER_DOCUMENT)
        found += [nearest.indices[start:end].tolist() for start, end in pairwise(nearest.indptr)]
    return found
