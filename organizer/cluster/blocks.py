"""A sparse matrix cut into blocks that stay with the workers."""

from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, squared_lengths
from organizer.workers.compute import Compute

# Entries a block: a few milliseconds of work, and independent of the number of workers.
BLOCK_ENTRIES = 200_000


class Blocks:
    """Documents x terms. Every output row of a product is computed whole by one worker, so no
    partial sums travel and the result is the same for any number of workers."""

    def __init__(self, matrix: csr_array, compute: Compute) -> None:
        self.matrix = matrix
        self.compute = compute

    def __len__(self) -> int:
        return int(self.matrix.shape[0])

    @cached_property
    def transposed(self) -> csr_array:
        return self.matrix.T.tocsr()

    @cached_property
    def squared_lengths(self) -> Floats:
        return squared_lengths(self.matrix)

    @cached_property
    def document_blocks(self) -> list[Any]:
        return self._place(self.matrix)

    @cached_property
    def term_blocks(self) -> list[Any]:
        return self._place(self.transposed)

    def times(self, columns: Floats) -> Floats:
        """`matrix @ columns`: terms x m in, documents x m out."""
        return self._product(self.document_blocks, columns)

    def transposed_times(self, columns: Floats) -> Floats:
        """`matrix.T @ columns`: documents x m in, terms x m out."""
        return self._product(self.term_blocks, columns)

    def _product(self, blocks: list[Any], columns: Floats) -> Floats:
        return np.concatenate(self.compute.map(_multiply, blocks, np.ascontiguousarray(columns, np.float32)))

    def _place(self, matrix: csr_array) -> list[Any]:
        shares = np.linspace(0, matrix.nnz, matrix.nnz // BLOCK_ENTRIES + 2)[1:-1]
        cuts = [0, *np.searchsorted(matrix.indptr, shares).tolist(), matrix.shape[0]]
        return [self.compute.place(matrix[start:stop]) for start, stop in pairwise(cuts)]


def _multiply(block: csr_array, columns: Floats) -> Floats:
    return np.asarray(block @ columns)
