"""From scores to the chance that the user accepts a move, and the chances of the runners-up."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers

ALTERNATIVES = 3
# How strongly the nearest of the other folders takes the chance that is left, and the score of "none".
SHARPNESS = 10
NO_FOLDER = 0.05

# Log-odds, fitted by logistic regression to simulated reviews. See docs/learning.md.
BY_EXAMPLES = np.array([-1.0, 8, 1, 1, 0])
BY_NAME = np.array([-1.0, 8, 1])
BY_GROUP = np.array([-1.0, 4, 4, 0])


def own_and_lead(scores: Floats, folders: Integers) -> tuple[Floats, Floats]:
    """Each row's score for its folder, and how far that is above all others and above 0."""
    cells = np.arange(len(folders)), folders
    others = scores.copy()
    others[cells] = 0
    return scores[cells], scores[cells] - others.max(axis=1, initial=0)


def by_examples(own: Floats, lead: Floats, familiarity: Floats, examples: Integers) -> Floats:
    trust = examples / (examples + 3)
    return _logistic(BY_EXAMPLES, lead, own, np.minimum(familiarity, 0) * trust, np.minimum(familiarity, 0))


def by_name(own: Floats, lead: Floats) -> Floats:
    return _logistic(BY_NAME, lead, own)


def by_group(own: Floats, lead: Floats, folders: Integers) -> Floats:
    """A document is only as sure as its group is distinct, so the group's mean lead counts too."""
    sizes = np.maximum(np.bincount(folders), 1)
    relative = np.clip(lead / np.maximum(own, 0.05), -1, 1)
    return _logistic(BY_GROUP, relative, (np.bincount(folders, relative) / sizes)[folders], lead)


def runners_up(scores: Floats, folders: Integers, chances: Floats) -> tuple[Integers, Floats]:
    """Rows x ALTERNATIVES other folders, best first and padded with -1, and their chances.

    They share what the row's own folder leaves, and none is above it.
    """
    rows, scores = np.arange(len(folders)), scores.copy()
    scores[rows, folders] = 0
    others = np.empty((len(rows), ALTERNATIVES), np.intp)
    best = np.empty(others.shape, np.float32)
    for place in range(ALTERNATIVES):
        others[:, place] = found = scores.argmax(axis=1)
        best[:, place], scores[rows, found] = scores[rows, found], 0
    odds = np.exp(SHARPNESS * (np.minimum(best, 2) - NO_FOLDER)) * (best > 0)
    shares = odds / (1 + odds.sum(axis=1, keepdims=True))
    return np.where(best > 0, others, -1), np.minimum((1 - chances[:, None]) * shares, chances[:, None])


def _logistic(weights: Floats, *features: Floats) -> Floats:
    log_odds = weights[0] + weights[1:] @ np.stack(features)
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))
