"""Each stage of the method, and how to take it out. The tests and the benchmark share these."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import numpy as np

from organizer.cluster import balance, consensus, grouping, knmf, recipes, similarity, tree, weights
from organizer.plan import subject_view


def _one_vote(documents, k):
    recipe = recipes.recipe_for(documents, k)
    return recipes.Recipe(
        recipe.ranks_per_group[-1:], recipe.smoothing_steps[-1:], recipe.eigenvalue_power, 1, 1
    )


def _as_started(documents, start, **_):
    shares = knmf.memberships(start, int(start.max(initial=-1)) + 1)
    cosines = documents.cosines_left_out(shares)
    labels = np.where(start < 0, cosines.argmax(axis=1), start) if cosines.size else start
    return knmf.Fit(labels, shares, cosines)


STAGES = {
    "head": [(weights, "HEAD_WEIGHT", 0)],
    "repeats": [(weights, "MOST_REPEATS", 1)],
    "languages": [(similarity, "_languages", lambda numbers: np.ones((len(numbers), 1), np.float32))],
    "subjects": [(subject_view, "SHARE", 0)],
    "kinds": [(subject_view, "KIND_SHARE", 0)],
    "neighbours": [(consensus, "link", lambda neighbours, _: 0 * neighbours), (tree, "SMOOTHING_STEPS", 0)],
    "votes": [(consensus, "recipe_for", _one_vote), (consensus, "repeats_for", lambda *_: 1)],
    "balance": [(balance, "MOST_EXCHANGES", 0)],
    "factorization": [(knmf, "factorize", _as_started), (tree, "factorize", _as_started)],
    "divergence": [(knmf, "LARGE_GROUP", np.inf)],
    "leaning": [(grouping, "ACROSS_SUBJECTS", 1)],
    "misfits": [(grouping, "misfits", lambda _, labels: labels < 0)],
}


@contextmanager
def without(stage):
    with ExitStack() as stack:
        for change in STAGES[stage] if stage else ():
            stack.enter_context(patch.object(*change))
        yield
