"""k-means with greedy k-means++ seeding, for dense or sparse rows of unit length."""

import numpy as np
from scipy.sparse import csr_array, issparse

from organizer.cluster.arrays import TINY, Floats, Integers, memberships, unit_rows

# Candidates for each seed; the one that brings the rows closest is kept.
SEED_TRIALS = 4
# Centres are fitted to a sample of this many rows a group, or of the fewest below.
SAMPLE_PER_GROUP = 150
SMALLEST_SAMPLE = 3000
# Votes and splits need not converge.
ROUNDS = 15


def k_means(
    rows: Floats | csr_array,
    k: int,
    rng: np.random.Generator,
    *,
    starts: int = 1,
    spherical: bool = True,
    rounds: int = ROUNDS,
) -> Integers:
    """Each row's group, by the best of `starts` runs. Groups may be empty when rows repeat.

    Spherical k-means compares by cosine; the standard kind by Euclidean distance.
    """
    size = max(SMALLEST_SAMPLE, SAMPLE_PER_GROUP * k)
    sample = rows if rows.shape[0] <= size else rows[rng.choice(rows.shape[0], size, replace=False)]
    runs = [_fit(sample, _seeds(sample, k, rng), spherical, rounds) for _ in range(starts)]
    _, centres = max(runs, key=lambda run: run[0])
    return np.asarray(_closeness(rows, centres).argmax(axis=1))


def _seeds(rows: Floats | csr_array, k: int, rng: np.random.Generator) -> Floats:
    chosen = []
    distance = np.full(rows.shape[0], 2, np.float32)
    for _ in range(k):
        cumulative = np.cumsum(distance, dtype=np.float64)
        trials = np.searchsorted(cumulative, rng.random(SEED_TRIALS) * cumulative[-1])
        distances = np.clip(1 - _dense(rows[trials]) @ rows.T, TINY, distance)
        best = distances.sum(axis=1).argmin()
        distance = distances[best]
        chosen.append(trials[best])
    return _dense(rows[chosen])


def _fit(rows: Floats | csr_array, centres: Floats, spherical: bool, rounds: int) -> tuple[float, Floats]:
    labels = np.full(rows.shape[0], -1)
    for _ in range(rounds):
        closeness = _closeness(rows, centres)
        previous, labels = labels, closeness.argmax(axis=1)
        if np.array_equal(previous, labels):
            break
        members = memberships(labels, len(centres))
        sums, sizes = members.T @ rows, members.sum(axis=0)[:, None]
        centres = np.where(sizes > 0, unit_rows(sums) if spherical else sums / np.maximum(sizes, 1), centres)
    return float(closeness[np.arange(len(labels)), labels].sum()), centres


def _closeness(rows: Floats | csr_array, centres: Floats) -> Floats:
    """Rows x centres; it falls as the Euclidean distance grows."""
    return np.asarray(rows @ centres.T - np.einsum("ij,ij->i", centres, centres) / 2)


def _dense(rows: csr_array) -> Floats:
    return np.asarray(rows.toarray() if issparse(rows) else rows)
