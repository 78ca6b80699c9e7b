"""Where each pending document goes, and how sure that is. Placing the result again changes nothing."""

from dataclasses import dataclass

import numpy as np

from organizer.cluster.arrays import Flags, Floats, Integers
from organizer.learn import chances
from organizer.learn.cohesion import affinities, centre_lengths, own_affinities
from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.learn.judge import INERTIA, Judge
from organizer.learn.kernel import Kernel

# How firmly a proposed group holds a member, against the pull of one example. Examples in it take over.
GROUP_HOLD = 0.8
# A kind is a fact, so its folder holds this much more firmly.
KIND_OVER_GROUP = 1.6
# Low, since a proposal that holds a document less than a folder pulls it is no likelier to be right.
CHANCE_TO_LEAVE_GROUP = 0.06
# Higher for a folder with no correction: the groups were made of what did not join a filed one, and many
# documents use a name's words by the way.
CHANCE_TO_LEAVE_UNASKED = 0.5
# A name scores less than an example does, but whoever types one means it to replace a proposal,
# if nearly all of that answer to it.
NAME_OVER_PROPOSAL, NEARLY_ALL = 3, 0.8
# The chance that a loose document needs to join a folder, and the share of it below which it leaves again.
LEAST_CHANCE, LEAVING_SHARE = 0.2, 0.15
# A document that stays loose is no better than a guess anywhere.
BEST_GUESS = 0.3
EVEN_CHANCE = 0.5
FAINTEST_ALTERNATIVE = 0.01


@dataclass(frozen=True)
class Placing:
    """A row for each document. A loose one has its best guess first among its alternatives."""

    places: Integers
    confidence: Floats
    alternatives: Integers  # documents x 3, padded with -1
    alternative_chances: Floats

    @classmethod
    def unsure(cls, places: Integers) -> "Placing":
        shape = len(places), chances.ALTERNATIVES
        return cls(places.copy(), np.zeros(len(places)), np.full(shape, -1), np.zeros(shape))


def place(kernel: Kernel, evidence: Evidence, least_chance: float) -> Placing:
    """A loose document joins a folder of the user's with `least_chance`. At 0, every one is placed."""
    judge = Judge(kernel, evidence)
    holds = (GROUP_HOLD / (1 + judge.examples)).astype(np.float32)
    groups = _remaining_groups(kernel, evidence, judge, holds, may_loosen=least_chance > 0)
    places = _places(evidence, judge, groups, least_chance)
    rows = np.flatnonzero(evidence.pending)
    likeness = affinities(kernel, groups, evidence.folders)
    scores = (judge.pulls + holds * likeness)[rows]
    folders = np.where(places[rows] == LOOSE, scores.argmax(axis=1), places[rows])
    if not least_chance:
        places[rows] = folders

    sure = judge.chance(rows, folders, scores)
    # Where a folder has no example yet, its members are all that is known of it.
    is_member, by_kind = groups[rows] >= 0, (groups[rows] >= 0) & (evidence.assured[rows] > 0)
    by_group = (judge.examples[folders] == 0) & (is_member | ~evidence.wanted[folders]) & ~by_kind
    scales = np.where(judge.examples > 0, holds, 1 / centre_lengths(likeness, groups))
    sure[by_group] = _by_group(
        judge.pulls[rows[by_group]], likeness[rows[by_group]] * scales, folders[by_group], is_member[by_group]
    )
    # That it stays with its group does not make it sure there, if a folder of the user's has a claim.
    claimed = by_group & (judge.favourites[rows] != folders)
    sure[claimed] *= 1 - (judge.favourite_chances * judge.weights[judge.favourites])[rows[claimed]]
    _, lead = chances.own_and_lead(judge.pulls[rows[by_kind]], folders[by_kind])
    sure[by_kind] = evidence.assured[rows[by_kind]] * np.clip(1 + lead, 0, 1)

    loose = places[rows] == LOOSE
    sure[loose] = np.minimum(sure[loose], BEST_GUESS)
    others, other_chances = chances.runners_up(scores, folders, sure)
    others[(other_chances < FAINTEST_ALTERNATIVE) & ~loose[:, None]] = -1
    other_chances = np.minimum(other_chances, sure[:, None])
    others[loose] = np.column_stack([np.where(sure > 0, folders, -1), others[:, :-1]])[loose]
    other_chances[loose] = np.column_stack([sure, other_chances[:, :-1]])[loose]
    found = Placing.unsure(places)
    found.confidence[rows] = sure
    found.alternatives[rows], found.alternative_chances[rows] = others, other_chances
    return found


def _remaining_groups(
    kernel: Kernel, evidence: Evidence, judge: Judge, holds: Floats, may_loosen: bool
) -> Integers:
    """The proposed group that still holds each document, or -1."""
    places, favourites = evidence.places, judge.favourites
    groups = np.where(evidence.roles == Role.PROPOSED, places, -1)
    weights = judge.weights[favourites]
    gains = np.where(weights < 1, weights * judge.gains - INERTIA, judge.gains)
    by_name = (judge.examples[favourites] == 0) & ~evidence.wanted[places]
    replaced = by_name & _in_groups_answering_to_a_name(evidence, judge, groups)
    gains[replaced] *= NAME_OVER_PROPOSAL
    by_kind = evidence.assured > 0
    gains[by_kind] /= KIND_OVER_GROUP
    # Not against a name that the document answers to, as an invoice does to `Bills`.
    for folder, hint in evidence.hints.items():
        called = by_kind & (favourites == folder) & (judge.gains > 0)
        gains[called] += np.maximum(hint[called], 0)
    needed = np.where(judge.corrected[favourites] | replaced, CHANCE_TO_LEAVE_GROUP, CHANCE_TO_LEAVE_UNASKED)
    strain = np.where(judge.favourite_chances >= needed, gains, 0)
    if may_loosen:
        refused = np.flatnonzero(np.isin(places, places[evidence.roles == Role.REJECTED]))
        strain[refused] = np.maximum(strain[refused], -judge.pulls[refused, places[refused]] - INERTIA)
    # Each that leaves a group changes how the rest hold together, so this goes on until none does.
    while len(rows := np.flatnonzero((groups >= 0) & (strain > 0))):
        held = holds[places[rows]] * own_affinities(kernel, groups, evidence.folders, rows)
        if not len(leaving := rows[strain[rows] > held]):
            break
        groups[leaving] = -1
    return groups


def _in_groups_answering_to_a_name(evidence: Evidence, judge: Judge, groups: Integers) -> Flags:
    found, sizes = np.zeros(len(groups), bool), evidence.sizes(groups)
    for folder in evidence.hints:
        drawn = (judge.favourites == folder) & (groups >= 0)
        answering = evidence.sizes(np.where(drawn & (judge.favourite_chances >= EVEN_CHANCE), groups, -1))
        found |= drawn & (answering >= NEARLY_ALL * sizes)[groups]
    return found


def _places(evidence: Evidence, judge: Judge, groups: Integers, least_chance: float) -> Integers:
    """Documents that no group holds go to their favourites, or come loose."""
    free = evidence.pending & (groups < 0)
    places = np.where(
        free & (evidence.places != LOOSE) & (judge.gains > 0), judge.favourites, evidence.places
    )
    placed = np.flatnonzero(free & (places != LOOSE))
    places[placed[judge.chance(placed, places[placed]) < LEAVING_SHARE * least_chance]] = LOOSE
    joining = free & (places == LOOSE) & (judge.favourite_chances >= (least_chance or LEAST_CHANCE))
    return np.where(joining, judge.favourites, places)


def _by_group(pulls: Floats, cosines: Floats, folders: Integers, is_member: Flags) -> Floats:
    own, lead = chances.own_and_lead(pulls + cosines, folders)
    # Rejections of its like count against a member, however distinct its group.
    unrefused = np.clip(1 + pulls[np.arange(len(folders)), folders], 0, 1)
    if cosines.shape[1] == 1:  # there is no other folder to compare it with
        return np.asarray(EVEN_CHANCE * unrefused)
    return np.asarray(chances.by_group(own, lead, folders, is_member) * (own > 0) * unrefused)
