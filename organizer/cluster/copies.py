"""Documents that are nearly the same, found by MinHash."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers, components, entry_rows
from organizer.cluster.weights import rarity, tf_idf

# Two documents sharing four fifths of their terms agree on some band 99 times in 100.
BANDS = 8
BINS_PER_BAND = 4
# Candidates must agree on this share of their bins before their cosine is worth computing.
LEAST_AGREEMENT = 0.6
LEAST_COSINE = 0.88
# Pairs checked at once, which bounds the memory.
PAIRS_AT_ONCE = 5000

_EMPTY = np.iinfo(np.int32).max


def first_copies(counts: csr_array) -> Integers:
    """For each row, the first row that it is a near copy of; most often itself."""
    left, right = _candidates(_signatures(counts))
    # The added 1 keeps the terms of copies from weighing nothing when the copies are most of the rows.
    rarities = 1 + rarity(counts)
    alike = np.zeros(len(left), bool)
    for start in range(0, len(left), PAIRS_AT_ONCE):
        pairs = slice(start, start + PAIRS_AT_ONCE)
        products = tf_idf(counts[left[pairs]], rarities) * tf_idf(counts[right[pairs]], rarities)
        alike[pairs] = products.sum(axis=1) >= LEAST_COSINE
    return components(counts.shape[0], left[alike], right[alike])


def _signatures(counts: csr_array) -> Integers:
    """Rows x bins: terms are dealt into bins, and each row keeps its lowest-ranked term of each."""
    bins = BANDS * BINS_PER_BAND
    ranks = np.random.default_rng(0).permutation(counts.shape[1]).astype(np.int32)[counts.indices]
    signatures = np.full(counts.shape[0] * bins, _EMPTY, np.int32)
    np.minimum.at(signatures, entry_rows(counts) * bins + ranks % bins, ranks)
    return signatures.reshape(-1, bins)


def _candidates(signatures: Integers) -> tuple[Integers, Integers]:
    """Pairs of rows with a band in common. Only adjacent ones pair up, so there are never many."""
    mixer = np.random.default_rng(0).integers(1 << 62, size=signatures.shape[1])
    by_signature = np.argsort(signatures @ mixer, kind="stable")
    found = []
    for band in np.split(signatures[by_signature] * mixer, BANDS, axis=1):
        keys = band.sum(axis=1)
        order = np.argsort(keys, kind="stable")
        same = np.flatnonzero(np.diff(keys[order]) == 0)
        found.append(by_signature[order[same]] * len(signatures) + by_signature[order[same + 1]])
    left, right = np.divmod(np.unique(np.concatenate(found)), max(len(signatures), 1))
    used = np.minimum(signatures[left], signatures[right]) != _EMPTY
    agreeing = (used & (signatures[left] == signatures[right])).sum(axis=1)
    close = agreeing >= np.maximum(LEAST_AGREEMENT * used.sum(axis=1), 1)
    return left[close], right[close]
