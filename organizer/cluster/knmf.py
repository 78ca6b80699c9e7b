"""KNMF: the factorization that refines a start, and the cosine that assigns each document.

With documents as rows, V ~ `loadings @ topics.T`: `topics` is W and `loadings` is H.T. Plain Frobenius
updates lower the error by mixing subjects, so each document's loadings are pressed towards one topic.
The rows of H are then nearly orthogonal, and Lee and Seung's update of W comes to V H.T, rescaled.
"""

from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import TINY, Floats, Integers, memberships, softmax
from organizer.cluster.blocks import Blocks
from organizer.cluster.matrix import DocumentMatrix
from organizer.cluster.recipes import LARGE_GROUP

# Further updates let large groups swallow small ones.
UPDATES = 4
# The power of the update's ratio. Lower blurs the topics into one; higher settles on the start.
SHARPNESS = 8
# The power that a loading keeps of its last value, or two like documents would swap topics for ever.
MEMORY = 0.5
# A multiplicative update cannot move a zero.
LEAST_LOADING = 0.02
# Keeps the powers far above float32's denormals, which are slow.
LEAST_RATIO = 0.05

DIVERGENCE_UPDATES = 7
# Lower settles at once on the start; higher blurs the topics into one.
TEMPERATURE = 0.2
# The share of a topic that is the whole collection's, so that no term is impossible.
BACKGROUND_SHARE = 0.2


class Fit(NamedTuple):
    labels: Integers
    shares: Floats  # documents x groups: H transposed, in rows that add up to 1
    cosines: Floats  # documents x groups


def factorize(
    documents: DocumentMatrix,
    start: Integers,
    *,
    leaning: Floats | float = 1,
    close_subjects: bool = False,
    updates: int = UPDATES,
) -> Fit:
    """Refine the groups of `start`, where -1 stands for a document that has none yet.

    `leaning` (documents x groups) scales the cosines. With `close_subjects`, large groups are updated by
    divergence instead.
    """
    groups = int(start.max(initial=-1)) + 1
    shares = memberships(start, groups)
    if not groups:
        return Fit(start, shares, shares)
    # The divergence sees only terms, so it would undo what embeddings add.
    if close_subjects and len(documents) >= LARGE_GROUP * groups and not documents.meaning.size:
        shares = _update_by_divergence(documents, shares)
    else:
        shares = _update_by_cosine(documents, shares, leaning, updates)
    cosines = documents.cosines_left_out(shares) * leaning
    return Fit(np.where(cosines.any(axis=1), cosines.argmax(axis=1), start), shares, cosines)


def _update_by_cosine(
    documents: DocumentMatrix, shares: Floats, leaning: Floats | float, updates: int
) -> Floats:
    """Each document is left out of the topics, or its own terms would hold it wherever it was first put."""
    for _ in range(updates):
        cosines = documents.cosines_left_out(shares) * leaning
        best = cosines.max(axis=1, keepdims=True)
        ratios = np.maximum(cosines / np.maximum(best, TINY), LEAST_RATIO)
        updated = (shares + LEAST_LOADING) ** MEMORY * ratios**SHARPNESS
        shares = np.where(best > 0, updated / updated.sum(axis=1, keepdims=True), shares)
    return shares


def _update_by_divergence(documents: DocumentMatrix, shares: Floats) -> Floats:
    """Kullback-Leibler divergence counts a term that a topic lacks against it, which parts close subjects."""
    inverse_mass = 1 / np.maximum(documents.matrix.sum(axis=1), TINY)[:, None]
    background = documents.transposed_times(inverse_mass) * (BACKGROUND_SHARE / len(documents)) + TINY
    for _ in range(DIVERGENCE_UPDATES):
        sizes = np.maximum(shares.sum(axis=0), TINY)
        topics = documents.transposed_times(shares * inverse_mass * ((1 - BACKGROUND_SHARE) / sizes))
        topics += background
        shares = softmax(documents.times(np.log(topics, out=topics)) * inverse_mass / TEMPERATURE)
    return shares


def factors_of(documents: Blocks, shares: Floats) -> tuple[Floats, Floats]:
    """The topics (terms x groups, of unit length) and the loadings that `shares` stand for."""
    totals = documents.transposed_times(shares)
    lengths = np.maximum(np.linalg.norm(totals, axis=0), TINY)
    return totals / lengths, shares * (lengths / np.maximum(shares.sum(axis=0), 1))
