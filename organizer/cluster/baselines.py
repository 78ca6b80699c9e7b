"""The published methods, to compare with."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, unit_rows
from organizer.cluster.blocks import Blocks
from organizer.cluster.kmeans import k_means
from organizer.cluster.nmf import factorize
from organizer.cluster.spectrum import leading_eigenvectors

# Gautam and Shrestha's KNMF stops after this many updates, or at a change smaller than this.
PAPER_UPDATES = 10
PAPER_TOLERANCE = 0.001
# Enough for Lloyd's algorithm to settle.
K_MEANS_ROUNDS = 100
K_MEANS_STARTS = 3
# Latent dimensions: a few for each group, up to the customary hundred.
LSI_RANK_PER_GROUP = 3
LSI_HIGHEST_RANK = 100


def paper_factors(documents: Blocks, k: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Topics (terms x k) and loadings (documents x k), from a uniformly random start."""
    rows, terms = documents.matrix.shape
    topics, loadings = rng.random((terms, k), np.float32), rng.random((rows, k), np.float32)
    return factorize(documents, topics, loadings, PAPER_UPDATES, PAPER_TOLERANCE)


def standard_k_means(rows: Floats | csr_array, k: int, rng: np.random.Generator) -> Integers:
    return k_means(rows, k, rng, starts=K_MEANS_STARTS, spherical=False, rounds=K_MEANS_ROUNDS)


def latent_rows(documents: Blocks, k: int, rng: np.random.Generator) -> Floats:
    """The documents under a truncated SVD, at unit length."""
    rank = min(LSI_RANK_PER_GROUP * k, LSI_HIGHEST_RANK)
    values, vectors = leading_eigenvectors(
        lambda columns: documents.times(documents.transposed_times(columns)), len(documents), rank, rng
    )
    return unit_rows(vectors * np.sqrt(values))
