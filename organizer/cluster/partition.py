"""The partition that the factorization starts from, which decides its quality."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, memberships, renumber, unit_rows
from organizer.cluster.balance import rebalance
from organizer.cluster.documents import Documents
from organizer.cluster.group_count import candidate_counts, choose_count
from organizer.cluster.kmeans import k_means
from organizer.cluster.neighbours import find_neighbours, link, smoother
from organizer.cluster.refine import polish
from organizer.cluster.spectrum import principal_components, spectrum


@dataclass(frozen=True)
class Election:
    """No one rank or amount of smoothing suits every collection, so k-means runs on several vote."""

    ranks_per_group: tuple[int, ...]
    smoothing_steps: tuple[int, ...]
    repeats: int
    eigenvalue_power: float  # how much more the leading dimensions count


# In small groups the later eigenvectors are mostly noise, and a few steps cross the whole graph.
FOR_SMALL_GROUPS = Election((1, 2, 4), (0, 2), repeats=3, eigenvalue_power=0.75)
FOR_LARGE_GROUPS = Election((2, 3, 4), (2, 5, 8), repeats=1, eigenvalue_power=0.5)
LARGE_GROUP = 200
# Further dimensions cost time and add little, unless there are more groups than this.
HIGHEST_RANK = 80
CONSENSUS_STARTS = 6
AFTER = 0


def partition(documents: Documents, k: int | None, seed: int) -> Integers:
    """Labels for `k` groups, or as many as the documents suggest. None is empty."""
    size, compute = len(documents), documents.compute
    most = k or max(candidate_counts(size), default=1)
    if most == 1 or most >= size:
        return np.arange(size) % most
    rng = np.random.default_rng(seed)
    neighbours = find_neighbours(documents)
    compute.progress.report("Grouping", 2, 10)
    strengths, vectors = spectrum(documents, _ranks(FOR_LARGE_GROUPS, most)[-1], rng)
    compute.progress.report("Grouping", 5, 10)
    k = k or choose_count(vectors * np.sqrt(strengths), neighbours, compute, seed)
    election = FOR_LARGE_GROUPS if size >= LARGE_GROUP * k else FOR_SMALL_GROUPS
    ranks = _ranks(election, k)
    coordinates = (vectors * strengths**election.eigenvalue_power)[:, : ranks[-1]]
    smooth = smoother(link(neighbours, k))

    voters = enumerate(ranks * election.repeats)
    ballots = compute.map(_vote, voters, coordinates, smooth, election.smoothing_steps, k, seed)
    votes = np.hstack([memberships(labels, k) for ballot in ballots for labels in ballot])
    labels = k_means(unit_rows(principal_components(votes, k)), k, rng, starts=CONSENSUS_STARTS)
    labels = polish(documents, labels, k)
    labels = rebalance(documents, unit_rows(smooth @ unit_rows(coordinates)), labels, k, rng)
    labels = polish(documents, labels, k) if AFTER else labels
    return _fill_empty_groups(renumber(labels), k)


def _ranks(election: Election, k: int) -> list[int]:
    return [min(multiple * k, max(HIGHEST_RANK, k)) for multiple in election.ranks_per_group]


def _vote(
    voter: tuple[int, int], coordinates: Floats, smooth: csr_array, steps: tuple[int, ...], k: int, seed: int
) -> list[Integers]:
    number, rank = voter
    rng = np.random.default_rng([seed, number])
    rows = unit_rows(coordinates[:, :rank])
    ballot = []
    for step in range(max(steps) + 1):
        rows = smooth @ rows if step else rows
        if step in steps:
            ballot.append(k_means(unit_rows(rows), k, rng))
    return ballot


def _fill_empty_groups(labels: Integers, k: int) -> Integers:
    """Documents that nothing tells apart leave groups empty: each takes one from the largest."""
    for group in range(labels.max() + 1, k):
        labels[np.argmax(labels == np.bincount(labels).argmax())] = group
    return labels
