"""The start when the number of groups is given: what many runs of k-means on the spectrum agree on."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    Arrays,
    Floats,
    Integers,
    Remember,
    memberships,
    packed,
    unit_rows,
    unpacked,
)
from organizer.cluster.kmeans import k_means
from organizer.cluster.matrix import DocumentMatrix
from organizer.cluster.neighbours import find_neighbours, link, smoother
from organizer.cluster.recipes import HIGHEST_RANK, recipe_for, repeats_for
from organizer.cluster.spectrum import principal_components, spectrum
from organizer.workers.progress import Stage

# The votes have few dimensions, so several starts cost little.
CONSENSUS_STARTS = 6


def consensus(documents: DocumentMatrix, k: int, seed: int, remember: Remember) -> tuple[Integers, Floats]:
    """Labels for at most `k` groups, and the coordinates in which they were found."""
    rank = max(HIGHEST_RANK, k)
    survey = remember(f"spectrum {rank} {seed}", lambda: _survey(documents, rank, seed))
    documents.compute.progress.report(Stage.GROUPING, 5, 10)
    recipe = recipe_for(len(documents), k)
    ranks = recipe.ranks(k)
    coordinates = (survey["vectors"] * survey["values"] ** recipe.eigenvalue_power)[:, : max(ranks)]
    smooth = smoother(link(unpacked(survey, "neighbours"), k))
    voters = enumerate(ranks * repeats_for(len(documents), k))
    ballots = documents.compute.map(_vote, voters, coordinates, smooth, recipe.smoothing_steps, k, seed)
    votes = np.hstack([memberships(labels, k) for ballot in ballots for labels in ballot])
    agreed = unit_rows(principal_components(votes, k))
    labels = k_means(agreed, k, np.random.default_rng(seed), starts=CONSENSUS_STARTS)
    return labels, unit_rows(smooth @ unit_rows(coordinates))


def _survey(documents: DocumentMatrix, rank: int, seed: int) -> Arrays:
    """The slow part, which is the same for any number of groups up to `rank`."""
    neighbours = find_neighbours(documents)
    documents.compute.progress.report(Stage.GROUPING, 2, 10)
    values, vectors = spectrum(documents, rank, np.random.default_rng(seed))
    return {"values": values, "vectors": vectors, **packed(neighbours, "neighbours")}


def _vote(
    voter: tuple[int, int], coordinates: Floats, smooth: csr_array, steps: tuple[int, ...], k: int, seed: int
) -> list[Integers]:
    """A partition at the voter's rank for each number of smoothing steps."""
    number, rank = voter
    rng = np.random.default_rng([seed, number])
    rows = unit_rows(coordinates[:, :rank])
    ballot = []
    for step in range(max(steps) + 1):
        rows = smooth @ rows if step else rows
        if step in steps:
            ballot.append(k_means(unit_rows(rows), k, rng))
    return ballot
