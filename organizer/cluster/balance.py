"""Lets groups differ in size.

k-means likes equal shares: it cuts a large subject into pieces and lumps small ones together.
Here two pieces merge and a loose group splits, for as long as that lowers the total looseness.
"""

import numpy as np

from organizer.cluster.arrays import TINY, Floats, Integers, unit_rows
from organizer.cluster.kmeans import k_means
from organizer.cluster.matrix import DocumentMatrix
from organizer.cluster.recipes import Recipe, recipe_for

# Few collections need more than three.
MOST_EXCHANGES = 10
# A split is fitted to the data and so flatters itself: it must gain this many times a merge's loss.
MARGIN = 1.6
# Every group counts as holding this many average documents too, so tiny ones do not look tight.
PRIOR_DOCUMENTS = 2
# One document has no likeness to measure.
SMALLEST_HALF = 2
SPLIT_STARTS = 3


def rebalance(
    documents: DocumentMatrix, coordinates: Floats, labels: Integers, k: int, seed: int
) -> Integers:
    """Labels for the same `k` groups, after the exchanges that pay."""
    recipe, rng = recipe_for(len(documents), k), np.random.default_rng(seed)
    labels = labels.copy()
    sides = np.zeros_like(labels)
    changed = list(range(k))
    for _ in range(MOST_EXCHANGES if k > 2 else 0):
        for group in changed:
            sides[labels == group] = _bisect(coordinates[labels == group], rng)
        losses, gains = _prices(*documents.summed_products(2 * labels + sides, 2 * k), recipe)
        kept, merged = divmod(int(losses.argmin()), k)
        gains[[kept, merged]] = -np.inf
        split = int(gains.argmax())
        if gains[split] <= MARGIN * max(losses[kept, merged], 0):
            break
        labels[labels == merged] = kept
        labels[(labels == split) & (sides == 1)] = merged
        changed = [kept, merged, split]
    return labels


def _bisect(rows: Floats, rng: np.random.Generator) -> Integers:
    if len(rows) < 2 * SMALLEST_HALF:
        return np.zeros(len(rows), np.intp)
    return k_means(unit_rows(rows - rows.mean(axis=0)), 2, rng, starts=SPLIT_STARTS)


def _prices(half_sums: Floats, half_sizes: Floats, recipe: Recipe) -> tuple[Floats, Floats]:
    """What merging each pair of groups adds to the looseness, and splitting each takes from it."""
    k = len(half_sizes) // 2
    average = max(half_sums.sum() / half_sizes.sum() ** 2, TINY)

    def looseness(sums: Floats, sizes: Floats) -> Floats:
        """A group's size over the mean similarity of its documents."""
        likeness = (sums / np.maximum(sizes, 1) + PRIOR_DOCUMENTS * average) / (sizes - 1 + PRIOR_DOCUMENTS)
        return np.asarray(sizes**recipe.size_power / likeness**recipe.likeness_power)

    sums, sizes = half_sums.reshape(k, 2, k, 2).sum(axis=(1, 3)), half_sizes.reshape(k, 2).sum(axis=1)
    within = np.diag(sums)
    whole = looseness(within, sizes)
    losses = looseness(within[:, None] + within + 2 * sums, sizes[:, None] + sizes) - whole[:, None] - whole
    np.fill_diagonal(losses, np.inf)
    gains = whole - looseness(np.diag(half_sums), half_sizes).reshape(k, 2).sum(axis=1)
    gains[half_sizes.reshape(k, 2).min(axis=1) < SMALLEST_HALF] = -np.inf
    return losses, gains
