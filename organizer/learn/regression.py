"""How strongly each of the user's folders draws each document: kernel ridge regression on the decisions.

An example should score 1 for its folder and 0 for the others, and a rejected document below 0 for the
folder that was refused. Folder names give the scores to start from (Rasmussen and Williams, 2006, 2.7).
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from organizer.cluster.arrays import Floats, Integers, memberships, spread_over
from organizer.learn.evidence import Evidence, Role
from organizer.learn.kernel import Kernel, averaging, ranks_within

# How far one decision may be a fluke.
RIDGE = 0.3
REJECTED_SCORE = -0.5
# The system's size bounds the time. Past it, a folder's examples are averaged in bundles.
MOST_BUNDLES = 300
MOST_IN_BUNDLE = 12
MOST_REJECTIONS = 150
EXAMPLES_HALVING_A_NAME = 12
# Documents that plainly belong to a folder draw their like after them, for this many rounds.
SPREADING_ROUNDS = 3
SPREADING_SHARE = 0.35
# A document with this score for one folder and none for the others counts as half a member.
HALF_MEMBER = 0.2
SHARPNESS = 20
# Keeps members that have little in common from speaking for a folder.
FAINTNESS = 0.3
# A document with this score is so like some example that the rest of the folder cannot count against it.
CLOSE = 0.5


def pulls(kernel: Kernel, evidence: Evidence) -> Floats:
    """Documents x folders: near 1 for a document just like a folder's examples, near 0 for a stranger."""
    scores = np.zeros((len(kernel), evidence.folders), np.float32)
    rejected = spread_over(np.flatnonzero(evidence.roles == Role.REJECTED), MOST_REJECTIONS)
    columns = np.union1d(np.flatnonzero(evidence.wanted), evidence.places[rejected])
    if not len(columns):
        return scores
    sizes = evidence.sizes(evidence.examples)
    # The kernel is centred, so it cannot say that most documents belong to one folder.
    start = np.tile((sizes[columns] / len(kernel)).astype(np.float32), (len(kernel), 1))
    for folder, hint in evidence.hints.items():
        # Examples take over from the name, first of all in saying how many documents the folder is for.
        size = sizes[folder]
        faded = (hint - hint.mean() * (size > 0)) / (1 + size / EXAMPLES_HALVING_A_NAME)
        start[:, np.searchsorted(columns, folder)] += faded
    drawn, refused = _regression(kernel, evidence, columns, start, rejected)
    wanted = evidence.wanted[columns]
    drawn[:, wanted] = _spread(kernel, evidence, columns[wanted], drawn[:, wanted], refused[:, wanted])
    scores[:, columns] = drawn + refused
    return scores


def _regression(
    kernel: Kernel, evidence: Evidence, columns: Integers, start: Floats, rejected: Integers
) -> tuple[Floats, Floats]:
    """The scores by the examples, and what the rejections take off them."""
    bundles, folders = _bundles(evidence)
    count, refused = len(folders), np.zeros_like(start)
    if not count and not len(rejected):
        return start, refused
    singles = np.full(len(kernel), -1)
    singles[rejected] = np.arange(len(rejected))
    shares = csr_array(vstack([averaging(bundles, count), averaging(singles, len(rejected))]))
    mixtures = kernel.mixed(shares)
    likeness = mixtures.likeness().astype(np.float64) + np.diag(RIDGE / np.diff(shares.indptr))
    known, across = likeness[:count, :count], likeness[:count, count:]
    expected = shares @ start
    solved = np.linalg.solve(known, np.hstack([(folders[:, None] == columns) - expected[:count], across]))
    weights, explained = solved[:, : len(columns)], solved[:, len(columns) :]
    drawn = start + kernel.times(mixtures, np.pad(weights, ((0, len(rejected)), (0, 0))))
    if len(rejected):
        # A rejection speaks of one folder only, and of what the examples leave open.
        own = evidence.places[rejected][:, None] == columns
        still_open = (likeness[count:, count:] - across.T @ explained) * (own @ own.T)
        excess = np.minimum(REJECTED_SCORE - drawn[rejected], 0) * own
        against, hit = np.linalg.solve(still_open, excess), own.any(axis=0)
        refused[:, hit] = kernel.times(mixtures, np.vstack([-explained @ against, against])[:, hit])
    return drawn, np.minimum(refused, 0)


def _bundles(evidence: Evidence) -> tuple[Integers, Integers]:
    """Each document's bundle or -1, and each bundle's folder. Corrections say most, and get their own."""
    rows = np.flatnonzero(evidence.examples >= 0)
    groups = 2 * evidence.places[rows] + (evidence.roles[rows] == Role.CORRECTION)
    sizes, ranks = np.bincount(groups), ranks_within(groups)
    limits = np.arange(1, MOST_BUNDLES + 1)
    most = max(1, int(np.count_nonzero(np.minimum(sizes[:, None], limits).sum(axis=0) <= MOST_BUNDLES)))
    used = ranks < most * MOST_IN_BUNDLE
    keys, numbers = np.unique((groups * most + ranks % most)[used], return_inverse=True)
    bundles = np.full(len(evidence.places), -1)
    bundles[rows[used]] = numbers
    return bundles, keys // (2 * most)


def _spread(kernel: Kernel, evidence: Evidence, folders: Integers, drawn: Floats, refused: Floats) -> Floats:
    """Mix in each document's likeness to those that each folder is about to get."""
    themes, scores, pending = kernel.themes, drawn, evidence.pending
    own = np.einsum("ij,ij->i", themes, themes)[:, None]
    decided = memberships(evidence.examples[~pending], evidence.folders)[:, folders]
    # Only a document with evidence of its own draws others, or a stray word could gather a whole subject.
    support = np.clip(drawn / HALF_MEMBER, 0, 1)
    # Themes are centred, and say nothing of a folder that nearly all belong to.
    share = SPREADING_SHARE * (1 - support.mean(axis=0) ** 4)
    for _ in range(SPREADING_ROUNDS):
        members = np.exp(SHARPNESS * np.clip(scores + refused - HALF_MEMBER, -2, 2))
        members /= 1 + members.sum(axis=1, keepdims=True)
        members *= support
        members[~pending] = decided
        sums = themes.T @ members
        lengths = np.sqrt(np.einsum("ij,ij->j", sums, sums) + FAINTNESS * members.sum(axis=0) + 1)
        scores = (1 - share) * drawn + (themes @ sums - own * members) * (share / lengths)
    return np.where(drawn > CLOSE, np.maximum(scores, drawn), scores)
