"""The matrix V that is factorized: a row of term weights for each document, and its embedding."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, memberships
from organizer.cluster.blocks import Blocks
from organizer.workers.compute import Compute

# A document alone in its group leaves a topic of rounding error when it is taken out.
_SHORTEST_TOPIC = 0.01


class DocumentMatrix(Blocks):
    """Each row of terms is followed by its row of `meaning`, which has no columns without the model."""

    def __init__(self, matrix: csr_array, compute: Compute, meaning: Floats | None = None) -> None:
        super().__init__(matrix, compute)
        self.meaning = np.zeros((matrix.shape[0], 0), np.float32) if meaning is None else meaning

    @cached_property
    def self_products(self) -> Floats:
        return np.asarray(self.squared_lengths + np.einsum("ij,ij->i", self.meaning, self.meaning))

    def products_with(self, shares: Floats) -> Floats:
        """Documents x m: each row's product with the m sums of rows that documents x m `shares` stand for."""
        products = self.times(self.transposed_times(shares))
        if self.meaning.size:
            products += self.meaning @ (self.meaning.T @ shares)
        return products

    def cosines_left_out(self, shares: Floats) -> Floats:
        """Documents x groups: the cosine with each group's sum of rows, the document itself taken out."""
        own = shares * self.self_products[:, None]
        products = self.products_with(shares)
        squared = np.einsum("ij,ij->j", shares, products) - shares * (2 * products - own)
        return np.asarray(np.maximum(products - own, 0) / np.sqrt(np.maximum(squared, _SHORTEST_TOPIC)))

    def summed_products(self, labels: Integers, groups: int) -> tuple[Floats, Floats]:
        """Groups x groups sums of the products of different documents, and the groups' sizes."""
        members = memberships(labels, groups)
        sums = members.T @ self.products_with(members) - np.diag(self.self_products @ members)
        return np.maximum(sums, 0, dtype=np.float64), members.sum(axis=0, dtype=np.float64)
