"""Term counts to TF-IDF rows of unit length."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, squared_lengths, unit_sparse_rows, with_values
from organizer.cluster.terms import Terms

# A term in more of the documents than this is boilerplate, or the subject of the whole collection.
COMMONEST_SHARE = 0.5
# In a handful of documents, even a term in most of them may be what tells two groups apart.
ALWAYS_DISTINCTIVE = 3
# Rarer terms than these link next to nothing, and make every topic longer.
MOST_TERMS = 40_000
# Writers name their subject first, so a term in the title or the first paragraphs counts this much more.
HEAD_WEIGHT = 0.5
# A document repeats the words of its subject, and says other rare words once. So a term counts by the
# root of how often the documents that have it say it, up to this many times.
MOST_REPEATS = 4
# Distinct terms of a typical document from which that holds. Short ones repeat names and quotations.
LONG_DOCUMENT = 200


def document_frequency(counts: csr_array) -> Integers:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def rarity(counts: csr_array) -> Floats:
    """Each term's inverse document frequency, ln((n + 1) / df)."""
    return np.asarray(np.log((counts.shape[0] + 1) / np.maximum(document_frequency(counts), 1)), np.float32)


def tf_idf(counts: csr_array, rarities: Floats) -> csr_array:
    """(1 + ln tf) x rarity, in rows of unit length."""
    return unit_sparse_rows(with_values(counts, _damped(counts.data) * rarities[counts.indices]))


def weigh(terms: Terms, rows: Integers) -> tuple[csr_array, Integers, Floats]:
    """The weights of all rows, by the statistics of `rows` alone.

    Also returns the columns kept, and the share of each row's length that lay in them.
    """
    counts = terms.counts
    counted = counts if len(rows) == counts.shape[0] else counts[rows]
    worth = rarity(counted)
    if len(rows) and np.median(np.diff(counted.indptr)) >= LONG_DOCUMENT:
        repeats = (counted.sum(axis=0) + 1) / (document_frequency(counted) + 1)
        worth *= np.sqrt(np.minimum(repeats, MOST_REPEATS))
    values = (_damped(counts.data) + HEAD_WEIGHT * _damped(terms.in_head)) * worth[counts.indices]
    columns = _linking_terms(counted)
    weights = unit_sparse_rows(with_values(counts, values))[:, columns]
    return unit_sparse_rows(weights), columns, np.sqrt(squared_lengths(weights))


def _damped(counts: Floats) -> Floats:
    """1 + ln count, or 0."""
    return np.asarray(np.log(np.maximum(counts, 1)) + (counts > 0))


def _linking_terms(counts: csr_array) -> Integers:
    """The columns that some documents share and others lack, and at least one of every document."""
    frequency = document_frequency(counts)
    kept = (frequency >= 2) & (frequency <= max(ALWAYS_DISTINCTIVE, COMMONEST_SHARE * counts.shape[0]))
    candidates = np.flatnonzero(kept)
    kept[candidates[np.argsort(-frequency[candidates], kind="stable")[MOST_TERMS:]]] = False
    isolated = np.flatnonzero(counts @ kept.astype(np.float32) == 0)
    kept[counts[isolated].indices] = True
    return np.flatnonzero(kept)
