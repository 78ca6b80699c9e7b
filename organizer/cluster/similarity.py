"""How alike documents are: the one measure that grouping, learning and `similar` share.

It is the cosine of centred rows, so 0 means "no more alike than any two of these documents". The
documents x documents matrix is never formed, and time and memory grow with the number of stored terms.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    TINY,
    Floats,
    Integers,
    scale_rows,
    spread_over,
    squared_lengths,
    unit_rows,
)
from organizer.cluster.spectrum import leading_eigenvectors
from organizer.cluster.terms import Terms
from organizer.cluster.weights import weigh

# The embeddings' share of the variation between pairs. Cosines of terms vary far less than those of
# embeddings, and by an amount that depends on the documents' length, so no fixed weight would do.
EMBEDDING_SHARE = 0.4
# Embeddings must count even where no term is shared.
LEAST_TERM_SPREAD = 0.02
# Documents whose pairs are enough to measure a spread on.
SPREAD_SAMPLE = 300
# A row that centring leaves shorter than this is rounding error.
SHORTEST_ROW = 0.01


@dataclass(frozen=True)
class Similarity:
    """Documents x documents: `scaled @ scaled.T + left @ right.T + meaning @ meaning.T`."""

    weights: csr_array  # documents x terms: TF-IDF in rows of unit length, not centred
    words: list[str]  # the columns of `weights`, as they are most often spelled
    stems: list[str]
    coverage: Floats  # the share of each document's length that lay in terms which others have too
    embeddings: Floats | None  # as the model gave them; a row of zeros where there is none
    scales: Floats  # what each row of `weights` is multiplied by
    left: Floats  # with `right`, the few columns that centre the terms
    right: Floats
    meaning: Floats  # centred and scaled embeddings; no columns without the model

    def __len__(self) -> int:
        return int(self.weights.shape[0])

    @cached_property
    def scaled(self) -> csr_array:
        return scale_rows(self.weights, self.scales)

    @cached_property
    def diagonal(self) -> Floats:
        """1, or 0 for a document that nothing is known of."""
        dense = np.einsum("ij,ij->i", self.left, self.right) + np.einsum(
            "ij,ij->i", self.meaning, self.meaning
        )
        return np.asarray(squared_lengths(self.scaled) + dense)

    @cached_property
    def spread(self) -> float:
        """The standard deviation over pairs of different documents."""
        sample = spread_over(np.arange(len(self)), SPREAD_SAMPLE)
        return _spread(self.block(sample, sample))

    def times(self, columns: Floats) -> Floats:
        """The similarity times documents x m."""
        columns = np.asarray(columns, np.float32)
        return np.asarray(self.scaled @ (self.scaled.T @ columns) + self.dense_times(columns))

    def dense_times(self, columns: Floats) -> Floats:
        """The part of `times` that needs no sparse product."""
        return self.left @ (self.right.T @ columns) + self.meaning @ (self.meaning.T @ columns)

    def block(self, rows: ArrayLike, others: ArrayLike | None = None) -> Floats:
        """`rows` x `others`, which by default are all."""
        these, those = self.only(np.asarray(rows, np.intp)), self
        if others is not None:
            those = self.only(np.asarray(others, np.intp))
        terms = (those.scaled @ these.scaled.T).toarray().T
        return np.asarray(terms + these.left @ those.right.T + these.meaning @ those.meaning.T)

    def only(self, rows: Integers) -> "Similarity":
        """The same values, among `rows` alone."""
        return replace(
            self,
            weights=self.weights[rows],
            coverage=self.coverage[rows],
            embeddings=None if self.embeddings is None else self.embeddings[rows],
            scales=self.scales[rows],
            left=self.left[rows],
            right=self.right[rows],
            meaning=self.meaning[rows],
        )

    def eigenvectors(self, rank: int) -> tuple[Floats, Floats]:
        """Up to `rank` leading eigenvalues, falling, and their documents x rank vectors."""
        return leading_eigenvectors(self.times, len(self), rank, np.random.default_rng(0))


def similarity_of(terms: Terms, embeddings: Floats | None = None) -> Similarity:
    weights, columns, coverage = weigh(terms.counts, np.arange(terms.counts.shape[0]), published=False)
    scales, left, right = _centring(weights)
    by_terms = Similarity(
        weights=weights,
        words=[terms.words[column] for column in columns.tolist()],
        stems=[terms.stems[column] for column in columns.tolist()],
        coverage=coverage,
        embeddings=embeddings,
        scales=scales,
        left=left,
        right=right,
        meaning=np.zeros((len(scales), 0), np.float32),
    )
    return by_terms if embeddings is None else _blended(by_terms, embeddings)


def _centring(weights: csr_array) -> tuple[Floats, Floats, Floats]:
    """The scales and dense columns that turn cosines of rows into cosines of rows less their mean."""
    present = np.diff(weights.indptr) > 0
    mean = weights.sum(axis=0) / np.float32(max(present.sum(), 1))
    # (a - m).(b - m) = a.b - (a.m - m.m / 2) - (b.m - m.m / 2)
    offsets = weights @ mean - (mean @ mean) / 2
    lengths = np.sqrt(np.maximum(1 - 2 * offsets, 0))
    scales = np.where(present & (lengths > SHORTEST_ROW), 1 / np.maximum(lengths, TINY), 0).astype(np.float32)
    left = np.stack([scales, scales * offsets], axis=1)
    return scales, left, -left[:, ::-1]


def _blended(by_terms: Similarity, embeddings: Floats) -> Similarity:
    present = np.count_nonzero(embeddings, axis=1) > 0
    if present.sum() < 2:
        return by_terms
    centred = unit_rows((embeddings - embeddings[present].mean(axis=0)) * present[:, None])
    sample = centred[spread_over(np.flatnonzero(present), SPREAD_SAMPLE)]
    odds = EMBEDDING_SHARE / (1 - EMBEDDING_SHARE)
    weight = (
        odds * max(by_terms.spread, LEAST_TERM_SPREAD) / max(_spread(sample @ sample.T), LEAST_TERM_SPREAD)
    )
    lengths = np.sqrt(np.maximum(by_terms.diagonal + weight * present, TINY)).astype(np.float32)[:, None]
    return replace(
        by_terms,
        scales=by_terms.scales / lengths[:, 0],
        left=by_terms.left / lengths,
        right=by_terms.right / lengths,
        meaning=np.asarray(centred * np.sqrt(weight) / lengths, np.float32),
    )


def _spread(block: Floats) -> float:
    pairs = block[np.triu_indices(len(block), 1)]
    return float(pairs.std()) if len(pairs) else 0.0
