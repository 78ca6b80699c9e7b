"""The partition that the factorization starts from, which decides its quality."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, memberships, renumber, unit_rows
from organizer.cluster.balance import rebalance
from organizer.cluster.blocks import Blocks
from organizer.cluster.group_count import candidate_counts, choose_count
from organizer.cluster.kmeans import k_means
from organizer.cluster.neighbours import find_neighbours, link, smoother
from organizer.cluster.spectrum import principal_components, spectral_coordinates

# No one rank or amount of smoothing suits every collection, so several vote.
RANKS_PER_GROUP = (2, 3, 4)
SMOOTHING_STEPS = (0, 2, 3)
REPEATS = 1
# Further dimensions cost time and add little, unless there are more groups than this.
HIGHEST_RANK = 80
CONSENSUS_STARTS = 4


def partition(documents: Blocks, embeddings: Floats | None, k: int | None, seed: int) -> Integers:
    """Labels for `k` groups, or as many as the documents suggest. None is empty."""
    size, compute = len(documents), documents.compute
    most = k or max(candidate_counts(size), default=1)
    if most == 1 or most >= size:
        return np.arange(size) % most
    rng = np.random.default_rng(seed)
    neighbours = find_neighbours(documents)
    compute.progress.report("Grouping", 2, 10)
    coordinates = spectral_coordinates(documents, _ranks(most)[-1], rng)
    compute.progress.report("Grouping", 5, 10)
    k = k or choose_count(coordinates, neighbours, compute, seed)
    coordinates = coordinates[:, : _ranks(k)[-1]]
    smooth = smoother(link(neighbours, k))

    ballots = compute.map(_vote, enumerate(_ranks(k) * REPEATS), coordinates, smooth, k, seed)
    votes = np.hstack([memberships(labels, k) for ballot in ballots for labels in ballot])
    labels = k_means(unit_rows(principal_components(votes, k)), k, rng, starts=CONSENSUS_STARTS)
    labels = rebalance(documents, unit_rows(smooth @ unit_rows(coordinates)), labels, k, rng)
    return _fill_empty_groups(renumber(labels), k)


def _ranks(k: int) -> list[int]:
    return [min(int(multiple * k), max(HIGHEST_RANK, k)) for multiple in RANKS_PER_GROUP]


def _vote(
    voter: tuple[int, int], coordinates: Floats, smooth: csr_array, k: int, seed: int
) -> list[Integers]:
    number, rank = voter
    rng = np.random.default_rng([seed, number])
    rows = unit_rows(coordinates[:, :rank])
    ballot = []
    for step in range(max(SMOOTHING_STEPS) + 1):
        rows = smooth @ rows if step else rows
        if step in SMOOTHING_STEPS:
            ballot.append(k_means(unit_rows(rows), k, rng))
    return ballot


def _fill_empty_groups(labels: Integers, k: int) -> Integers:
    """Documents that nothing tells apart leave groups empty: each takes one from the largest."""
    for group in range(labels.max() + 1, k):
        labels[np.argmax(labels == np.bincount(labels).argmax())] = group
    return labels
