"""Row-wise operations on dense and sparse matrices."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]
# Returns what the function makes, or what it made earlier under that name for the same documents.
Remember = Callable[[str, Callable[[], Arrays]], Arrays]

# Guards divisions, and is far enough above float32's denormals that products stay fast.
TINY = 1e-12


def unit_rows(rows: Floats) -> Floats:
    """Rows scaled to length 1. Rows of zeros stay so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, TINY)[:, None])


def unit_sparse_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, 1 / np.maximum(np.sqrt(squared_lengths(matrix)), TINY))


def squared_lengths(matrix: csr_array) -> Floats:
    return np.asarray(with_values(matrix, matrix.data**2).sum(axis=1))


def scale_rows(matrix: csr_array, factors: Floats) -> csr_array:
    return with_values(matrix, matrix.data * np.repeat(factors.astype(np.float32), np.diff(matrix.indptr)))


def with_values(matrix: csr_array, values: NDArray[Any]) -> csr_array:
    """A matrix that shares the pattern of `matrix`, and holds `values`."""
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def entry_rows(matrix: csr_array) -> Integers:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def memberships(labels: Integers, groups: int) -> Floats:
    """Rows x groups, with a 1 at each row's label. A label of -1 gives a row of zeros."""
    return np.asarray(labels[:, None] == np.arange(groups), np.float32)


def renumber(labels: Integers) -> Integers:
    """The same partition, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def without_small_groups(labels: Integers, smallest: int) -> Integers:
    """The same partition without gaps, in which the members of smaller groups have -1."""
    kept = np.bincount(labels + 1, minlength=1) >= smallest
    kept[0] = False
    return np.where(kept, np.cumsum(kept) - 1, -1)[labels + 1]


def group_sums(rows: Floats, labels: Integers) -> Floats:
    """Groups x columns. Every row has a label."""
    members = (np.ones(len(labels), rows.dtype), (labels, np.arange(len(labels))))
    return np.asarray(csr_array(members, (labels.max(initial=-1) + 1, len(labels))) @ rows)


def softmax(scores: Floats) -> Floats:
    # The floor keeps denormals out of the products that follow.
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def heaviest(matrix: csr_array, limit: int) -> csr_array:
    """The `limit` largest entries of each row of a non-negative float32 matrix, largest first."""
    # One sort of integers does every row. From the top, a key holds the row, the value's leading
    # bits (inverted: they order as the values do) and the entry's position.
    lengths = np.diff(matrix.indptr)
    position_bits = int(lengths.max(initial=1)).bit_length()
    value_bits = min(31, 63 - position_bits - len(lengths).bit_length())
    rows = np.arange(len(lengths), dtype=np.int64) << (value_bits + position_bits)
    keys = ((0x7FFFFFFF - matrix.data.view(np.int32)) >> (31 - value_bits)).astype(np.int64)
    keys <<= position_bits
    keys += np.repeat(rows - matrix.indptr[:-1], lengths)
    keys += np.arange(matrix.nnz)
    keys.sort()

    kept = np.minimum(lengths, limit)
    bounds = np.concatenate([[0], np.cumsum(kept)]).astype(matrix.indices.dtype)
    starts = np.repeat(matrix.indptr[:-1], kept)
    ranks = np.arange(bounds[-1]) - np.repeat(bounds[:-1], kept)
    entries = starts + (keys[starts + ranks] & ((1 << position_bits) - 1))
    return csr_array((matrix.data[entries], matrix.indices[entries], bounds), shape=matrix.shape)


def components(size: int, left: Integers, right: Integers) -> Integers:
    """For each of `size` nodes, the lowest one that the edges `left` to `right` connect it to."""
    if not len(left):
        return np.arange(size)
    from scipy.sparse.csgraph import connected_components  # slow to import, and often not needed

    _, labels = connected_components(csr_array((np.ones(len(left)), (left, right)), (size, size)), False)
    return np.asarray(np.unique(labels, return_index=True)[1][labels])


def spread_over(rows: Integers, most: int) -> Integers:
    """At most `most` of `rows`, evenly spaced."""
    return rows.take(np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int))


def packed(matrix: csr_array, name: str) -> Arrays:
    parts = {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": matrix.shape}
    return {f"{name} {part}": np.asarray(values) for part, values in parts.items()}


def unpacked(arrays: Arrays, name: str) -> csr_array:
    data, indices, indptr, shape = (
        arrays[f"{name} {part}"] for part in ("data", "indices", "indptr", "shape")
    )
    return csr_array((data, indices, indptr), shape=tuple(shape))


def forgetful(_: str, make: Callable[[], Arrays]) -> Arrays:
    return make()
