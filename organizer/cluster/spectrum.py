"""Leading eigenvectors of the documents' similarity, which is never formed for a large collection."""

from collections.abc import Callable

import numpy as np

from organizer.cluster.arrays import TINY, Floats
from organizer.cluster.matrix import DocumentMatrix

# Up to this size, decomposing the whole matrix is as quick as iterating.
EXACT_SIZE = 400
# Subspace iteration need not converge: k-means wants the span of the vectors, not each one.
ITERATIONS = 5
SPARE_VECTORS = 8
# Eigenvalues below this share of the largest are rounding error.
NEGLIGIBLE = 1e-5
# This share of the mean degree is added to each, so that a few outliers do not take an eigenvector.
DEGREE_FLOOR = 0.1
LEAST_DEGREE = 0.01


def leading_eigenvectors(
    operator: Callable[[Floats], Floats], size: int, rank: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Up to `rank` eigenvalues of a symmetric operator, falling, and their size x rank vectors."""
    if size <= EXACT_SIZE:
        basis: Floats = np.eye(size, dtype=np.float32)
    else:
        basis = rng.standard_normal((size, min(size, rank + SPARE_VECTORS)), dtype=np.float32)
        for _ in range(ITERATIONS - 1):
            basis = _orthonormal(operator(basis))
    image = operator(basis)
    values, rotation = _positive_eigenvectors(basis.T @ image)
    return values[:rank], image @ (rotation[:, :rank] / values[:rank])


def _orthonormal(columns: Floats) -> Floats:
    values, rotation = _positive_eigenvectors(columns.T @ columns, NEGLIGIBLE / 10)
    return columns @ (rotation / np.sqrt(values))


def _positive_eigenvectors(matrix: Floats, negligible: float = NEGLIGIBLE) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(matrix)
    kept = np.flatnonzero(values > max(negligible * values.max(initial=0), TINY))[::-1]
    return values[kept], vectors[:, kept]


def principal_components(rows: Floats, rank: int) -> Floats:
    """The rows in the basis of their `rank` leading singular vectors."""
    return rows @ _positive_eigenvectors(rows.T @ rows)[1][:, :rank]


def spectrum(documents: DocumentMatrix, rank: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Up to `rank` eigenvalues and eigenvectors of the degree-normalised similarity."""
    # A document's likeness to itself says nothing, and in a small collection outweighs all the rest.
    own = documents.self_products
    degree = documents.matrix @ documents.matrix.sum(axis=0) - documents.squared_lengths
    degree = np.maximum(degree, 0) + DEGREE_FLOOR * max(degree.mean(), LEAST_DEGREE)
    scale = 1 / np.sqrt(degree)[:, None]
    diagonal = own[:, None] * scale**2
    # Iteration finds the eigenvalues largest in size, so the shift keeps negative ones small.
    shift = np.median(diagonal) if len(documents) > EXACT_SIZE else 0

    # The leading eigenvector would only repeat the degrees, so it is projected out.
    trivial = np.sqrt(degree / degree.sum())[:, None]

    def similarity(columns: Floats) -> Floats:
        columns = columns - trivial * (trivial.T @ columns)
        image = documents.products_with(scale * columns)
        image *= scale
        image -= (diagonal - shift) * columns
        image -= trivial * (trivial.T @ image)
        return image

    values, vectors = leading_eigenvectors(similarity, len(documents), rank, rng)
    return np.maximum(values - shift, 0), vectors
