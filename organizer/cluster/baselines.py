"""The published methods, to compare with. They neither merge copies nor use embeddings."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    TINY,
    Floats,
    Integers,
    memberships,
    renumber,
    unit_rows,
    unit_sparse_rows,
    with_values,
)
from organizer.cluster.blocks import Blocks
from organizer.cluster.grouping import Grouping, Stopwatch
from organizer.cluster.kmeans import k_means
from organizer.cluster.knmf import factors_of
from organizer.cluster.spectrum import leading_eigenvectors
from organizer.cluster.terms import Terms
from organizer.cluster.weights import document_frequency, weigh
from organizer.workers.compute import Compute

# Gautam and Shrestha's KNMF stops after this many updates, or at a change smaller than this.
PAPER_UPDATES = 10
PAPER_TOLERANCE = 0.001
PAPER_EPSILON = 1e-9
# Enough for Lloyd's algorithm to settle.
K_MEANS_ROUNDS = 100
K_MEANS_STARTS = 3
# Latent dimensions: a few for each group, up to the customary hundred.
LSI_RANK_PER_GROUP = 3
LSI_HIGHEST_RANK = 100


def group_by(method: str, terms: Terms, compute: Compute, k: int, seed: int = 0) -> Grouping:
    """At most `k` groups, by "paper", "kmeans" or "lsi"."""
    watch, rng = Stopwatch(), np.random.default_rng(seed)
    with watch.stage("start"):
        rows = np.flatnonzero(np.diff(terms.counts.indptr))
        if method == "paper":
            weights, words = published_weights(terms.counts), terms.words
        else:
            weights, columns, _ = weigh(terms, rows)
            words = [terms.words[column] for column in columns.tolist()]
        documents, k = Blocks(weights, compute), min(k, len(rows))
    labels = np.full(len(documents), -1)
    if k and method == "paper":
        with watch.stage("factorization"):
            start = rng.random((len(words), k), np.float32), rng.random((len(documents), k), np.float32)
            topics, loadings = frobenius_updates(documents, *start, PAPER_UPDATES, PAPER_TOLERANCE)
        with watch.stage("assignment"):
            used, labels[rows] = np.unique(documents.times(topics)[rows].argmax(axis=1), return_inverse=True)
            topics, loadings = topics[:, used], loadings[:, used]
    else:
        if k:
            labels[rows] = renumber(_k_means_labels(method, Blocks(weights[rows], compute), k, rng, watch))
        topics, loadings = factors_of(documents, memberships(labels, int(labels.max(initial=-1)) + 1))
    parents, cosines = np.full(topics.shape[1], -1), documents.times(topics)
    return Grouping(labels, parents, cosines, weights, words, topics.T, loadings, watch.seconds)


def published_weights(counts: csr_array) -> csr_array:
    """tf x ln(n / df), in rows of unit length."""
    size = max(np.count_nonzero(np.diff(counts.indptr)), 1)
    rarities = np.log(size / np.maximum(document_frequency(counts), 1), dtype=np.float32)
    return unit_sparse_rows(with_values(counts, counts.data * rarities[counts.indices]))


def frobenius_updates(
    documents: Blocks, topics: Floats, loadings: Floats, updates: int, tolerance: float = 0
) -> tuple[Floats, Floats]:
    """Lee and Seung's updates of both factors, until the error changes by less than `tolerance`.

    The topics (terms x k) come back with unit length, and the loadings (documents x k) scaled to match.
    """
    error = np.inf
    for _ in range(updates):
        rebuilt = topics @ (loadings.T @ loadings)
        topics = topics * documents.transposed_times(loadings) / (rebuilt + PAPER_EPSILON)
        projected, overlap = documents.times(topics), topics.T @ topics
        loadings = loadings * projected / (loadings @ overlap + PAPER_EPSILON)
        # |V - WH|^2 = |V|^2 - 2 <V, WH> + |WH|^2, none of which needs WH itself.
        explained = (loadings * (2 * projected - loadings @ overlap)).sum(dtype=np.float64)
        previous, error = error, np.sqrt(max(documents.squared_lengths.sum() - explained, 0))
        if abs(previous - error) < tolerance:
            break
    lengths = np.maximum(np.linalg.norm(topics, axis=0), TINY)
    return topics / lengths, loadings * lengths


def _k_means_labels(
    method: str, documents: Blocks, k: int, rng: np.random.Generator, watch: Stopwatch
) -> Integers:
    with watch.stage("factorization"):
        rows = _latent_rows(documents, k, rng) if method == "lsi" else documents.matrix
    with watch.stage("assignment"):
        return k_means(rows, k, rng, starts=K_MEANS_STARTS, spherical=False, rounds=K_MEANS_ROUNDS)


def _latent_rows(documents: Blocks, k: int, rng: np.random.Generator) -> Floats:
    """The documents under a truncated SVD, at unit length."""
    rank = min(LSI_RANK_PER_GROUP * k, LSI_HIGHEST_RANK)
    values, vectors = leading_eigenvectors(
        lambda columns: documents.times(documents.transposed_times(columns)), len(documents), rank, rng
    )
    return unit_rows(vectors * np.sqrt(values))
