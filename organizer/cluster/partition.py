"""The partition that the factorization starts from, which decides its quality."""

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, memberships, renumber, unit_rows
from organizer.cluster.balance import rebalance
from organizer.cluster.documents import Documents
from organizer.cluster.group_count import candidate_counts, choose_count
from organizer.cluster.kmeans import k_means
from organizer.cluster.neighbours import link, smoother
from organizer.cluster.recipes import FOR_LARGE_GROUPS, recipe_for, repeats_for
from organizer.cluster.refine import polish
from organizer.cluster.spectrum import principal_components, spectrum
from organizer.workers.progress import Stage

# The votes have few dimensions, so several starts cost little.
CONSENSUS_STARTS = 6


def partition(documents: Documents, k: int | None, seed: int) -> Integers:
    """Labels for `k` groups, or as many as the documents suggest. None is empty."""
    size, compute = len(documents), documents.compute
    most = k or max(candidate_counts(size), default=1)
    if most == 1 or most >= size:
        return np.arange(size) % most
    rng = np.random.default_rng(seed)
    neighbours = documents.neighbours
    compute.progress.report(Stage.GROUPING, 2, 10)
    strengths, vectors = spectrum(documents, max(FOR_LARGE_GROUPS.ranks(most)), rng)
    compute.progress.report(Stage.GROUPING, 5, 10)
    k = k or choose_count(documents, vectors * np.sqrt(strengths), seed)

    recipe = recipe_for(size, k)
    ranks = recipe.ranks(k)
    coordinates = (vectors * strengths**recipe.eigenvalue_power)[:, : max(ranks)]
    smooth = smoother(link(neighbours, k))
    voters = enumerate(ranks * repeats_for(size, k))
    ballots = compute.map(_vote, voters, coordinates, smooth, recipe.smoothing_steps, k, seed)
    labels = _consensus([labels for ballot in ballots for labels in ballot], k, rng)
    labels = polish(documents, labels, k)
    labels = rebalance(documents, unit_rows(smooth @ unit_rows(coordinates)), labels, k, recipe, rng)
    return _fill_empty_groups(renumber(labels), k)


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


def _consensus(partitions: list[Integers], k: int, rng: np.random.Generator) -> Integers:
    """The partition that puts together the documents that most of `partitions` do."""
    votes = np.hstack([memberships(labels, k) for labels in partitions])
    return k_means(unit_rows(principal_components(votes, k)), k, rng, starts=CONSENSUS_STARTS)


def _fill_empty_groups(labels: Integers, k: int) -> Integers:
    """Documents that nothing tells apart leave groups empty: each takes one from the largest."""
    for group in range(labels.max() + 1, k):
        labels[np.argmax(labels == np.bincount(labels).argmax())] = group
    return labels
