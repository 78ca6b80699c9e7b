"""Which of very many existing folders are worth considering at all."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers, heaviest, unit_sparse_rows
from organizer.cluster.weights import rarity, tf_idf

# Every folder is a dense topic, so thousands of them would cost seconds and gigabytes.
MOST_WITHOUT_SHORTLIST = 150
FOLDERS_PER_DOCUMENT = 3
# Rows compared at once, which bounds the memory.
ROWS_AT_ONCE = 500


def shortlist(counts: csr_array, filed: Integers) -> Integers:
    """The folders, in order, that are among the nearest to some loose row (-1 in `filed`)."""
    folders = int(filed.max(initial=-1)) + 1
    if folders <= MOST_WITHOUT_SHORTLIST:
        return np.arange(folders)
    weights, examples, loose = (
        tf_idf(counts, rarity(counts)),
        np.flatnonzero(filed >= 0),
        np.flatnonzero(filed < 0),
    )
    members = csr_array(
        (np.ones(len(examples), np.float32), (filed[examples], examples)), (folders, len(filed))
    )
    centroids = unit_sparse_rows(members @ weights).T.tocsr()
    nearest = [
        heaviest(weights[loose[start : start + ROWS_AT_ONCE]] @ centroids, FOLDERS_PER_DOCUMENT).indices
        for start in range(0, len(loose), ROWS_AT_ONCE)
    ]
    return np.unique(np.concatenate(nearest))
