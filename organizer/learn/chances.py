"""From scores to the chance that the user accepts a move, and the chances of the runners-up.

A chance is a product of two logistic curves: that the document's subject has a folder at all, and that it is
this one. Their coefficients are fitted to simulated reviews and libraries, then rounded towards caution.
"""

import numpy as np

from organizer.cluster.arrays import Flags, Floats, Integers

ALTERNATIVES = 3
# How strongly the nearest of the other folders takes the chance that is left, and the score of "none".
SHARPNESS = 10
NO_FOLDER = 0.05

# Between these familiarities a chance grows from nothing to its full size. Few members are below the second.
STRANGE, FAMILIAR = 0.18, 0.5
# A lead is judged as a share of the score, or of this where the score is lower.
FAINT_SCORE = 0.05
NEARLY_CONFIDENT = 0.6
# The fit saw no larger groups than this, and no more of them.
LARGEST_FITTED, MOST_FITTED = 1000, 50


def own_and_lead(scores: Floats, folders: Integers) -> tuple[Floats, Floats]:
    """Each row's score for its folder, and how far that is above all others and above 0."""
    cells = np.arange(len(folders)), folders
    others = scores.copy()
    others[cells] = 0
    return scores[cells], scores[cells] - others.max(axis=1, initial=0)


def by_examples(
    own: Floats,
    lead: Floats,
    familiarity: Floats,
    examples: Integers,
    shares: Floats,
    record: float,
    folders: int,
) -> Floats:
    """More is expected of a folder with many examples, a large share of all documents, or few rivals."""
    strangeness, trust = np.log(np.clip(familiarity, STRANGE, 1)), examples / (examples + 3)
    has_a_folder = 3.5 + 9 * own + strangeness - 5.8 * trust - 3.4 / folders - 2.5 * shares
    is_this_one = _logistic(-1.85 + max(17 * record - 0.7, 3.5) * lead)
    is_this_one *= np.interp(familiarity, (STRANGE, FAMILIAR), (0, 1))
    # A confident move may be made unattended, and large folders score strangers higher than small ones do.
    caution = 0.85 * np.log(np.clip(examples / 10, 1, 10))
    # Where folders overlap, so do subjects without one. That tells most when nearly all documents are filed.
    caution += 15 * max(0.9 - record, 0) * np.minimum(shares * folders, 1) ** 2
    cautious = np.maximum(_logistic(has_a_folder - caution) * is_this_one, NEARLY_CONFIDENT)
    return np.asarray(np.minimum(_logistic(has_a_folder) * is_this_one, cautious))


def by_name(own: Floats, lead: Floats, folders: int) -> Floats:
    return np.asarray(_logistic(-2.4 + 18 * own) * _logistic(-0.2 + 8.6 * lead - 0.6 * np.log(folders)))


def by_group(own: Floats, lead: Floats, folders: Integers, is_member: Flags) -> Floats:
    """By cosines with the groups' centres. Groups are likelier right when distinct, large and few."""
    relative = np.clip(lead / np.maximum(own, FAINT_SCORE), -1, 1)
    sums, sizes = np.bincount(folders, relative * is_member), np.bincount(folders, is_member)
    members, groups = max(sizes.sum(), 1), max(int(np.count_nonzero(sizes)), 1)
    distinctness = 2.3 * (sums / np.maximum(sizes, 1))[folders] + 1.9 * sums.sum() / members
    shape = np.log(min(members / groups, LARGEST_FITTED)) - 1.5 * np.log(min(groups, MOST_FITTED))
    return np.asarray(_logistic(-0.6 + distinctness + shape) * _logistic(9.6 * lead))


def runners_up(scores: Floats, folders: Integers, chances: Floats) -> tuple[Integers, Floats]:
    """Rows x ALTERNATIVES other folders, best first and padded with -1, and their chances.

    They share what the row's own folder leaves.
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
    return np.where(best > 0, others, -1), (1 - chances[:, None]) * shares


def _logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))
