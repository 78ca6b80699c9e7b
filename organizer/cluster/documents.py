"""The documents' two views, terms and embeddings, as one similarity."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, unit_rows
from organizer.cluster.blocks import Blocks
from organizer.cluster.neighbours import find_neighbours
from organizer.workers.compute import Compute

# The embeddings' weight, in mean cosines between documents' terms. Long documents share many more
# terms than short ones, so no fixed weight would suit both.
EMBEDDING_WEIGHT = 9
# Embeddings must count even where no term is shared.
LEAST_MEAN_COSINE = 0.005


class Documents(Blocks):
    """Each document is its row of term weights followed by its row of `meaning`, which has no
    columns when there are no embeddings."""

    def __init__(self, matrix: csr_array, meaning: Floats, compute: Compute) -> None:
        super().__init__(matrix, compute)
        self.meaning = meaning

    @cached_property
    def self_similarity(self) -> Floats:
        return np.asarray(self.squared_lengths + np.einsum("ij,ij->i", self.meaning, self.meaning))

    @cached_property
    def neighbours(self) -> csr_array:
        return find_neighbours(self, self.meaning)

    def similarity_times(self, columns: Floats) -> Floats:
        """The documents x documents similarity, which is never formed, times documents x m."""
        product = self.times(self.transposed_times(columns))
        if self.meaning.size:
            product += self.meaning @ (self.meaning.T @ columns)
        return product

    def only(self, rows: Integers) -> "Documents":
        """The documents in `rows`, which are distinct and in order."""
        if len(rows) == len(self):
            return self
        return Documents(self.matrix[rows], self.meaning[rows], self.compute)


def meaning_of(embeddings: Floats | None, weights: csr_array) -> Floats:
    """Embeddings without what they all share, scaled to count about as much as the terms."""
    size = weights.shape[0]
    if embeddings is None or np.count_nonzero(present := np.count_nonzero(embeddings, axis=1) > 0) < 2:
        return np.zeros((size, 0), np.float32)
    centred = unit_rows((embeddings - embeddings[present].mean(axis=0)) * present[:, None])
    mean_cosine = ((weights.sum(axis=0) ** 2).sum() - size) / (size * (size - 1))
    return np.asarray(centred * np.sqrt(EMBEDDING_WEIGHT * max(mean_cosine, LEAST_MEAN_COSINE)), np.float32)
