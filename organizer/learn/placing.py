"""Where each pending document goes, and how sure that is. Placing the result again changes nothing."""

from dataclasses import dataclass

import numpy as np

from organizer.cluster.arrays import Floats, Integers
from organizer.learn import chances
from organizer.learn.cohesion import Familiarity, affinities, own_affinities
from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.learn.kernel import Kernel
from organizer.learn.regression import pulls

# A document changes folders only for a score this much higher, so that small shifts move nothing.
INERTIA = 0.02
# How firmly a proposed group holds a member, against the pull of one example.
GROUP_HOLD = 0.6
HOLD_DECAY = 1.0
LEAST_CHANCE = 0.2
# A document goes loose again below this share of the chance that it needed to join.
LEAVING_SHARE = 0.5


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


class Judge:
    """The chance that documents belong in folders, by one state of the evidence."""

    def __init__(self, kernel: Kernel, evidence: Evidence) -> None:
        self.pulls = pulls(kernel, evidence)
        self.examples = evidence.sizes(evidence.examples)
        self.favourites = np.where(evidence.wanted, self.pulls, -np.inf).argmax(axis=1)
        self._familiarity = Familiarity(kernel, evidence.examples, evidence.folders)

    def chance(self, rows: Integers, folders: Integers, scores: Floats | None = None) -> Floats:
        own, lead = chances.own_and_lead((self.pulls if scores is None else scores)[rows], folders)
        examples = self.examples[folders]
        taught = chances.by_examples(own, lead, self._familiarity.of(rows, folders), examples)
        return np.where(examples > 0, taught, chances.by_name(own, lead)) * (own > 0)


def place(kernel: Kernel, evidence: Evidence, least_chance: float) -> Placing:
    """A loose document joins a folder of the user's with `least_chance`. At 0, every one is placed."""
    judge = Judge(kernel, evidence)
    holds = (GROUP_HOLD / (1 + HOLD_DECAY * judge.examples)).astype(np.float32)
    places, groups = _moved(kernel, evidence, judge, holds, least_chance)
    likeness = affinities(kernel, groups, evidence.folders)
    scores = judge.pulls + holds * likeness
    rows = np.flatnonzero(evidence.pending)
    if not least_chance:
        places[rows] = np.where(places[rows] == LOOSE, scores[rows].argmax(axis=1), places[rows])

    loose = places[rows] == LOOSE
    folders = np.where(loose, scores[rows].argmax(axis=1), places[rows])
    sure = judge.chance(rows, folders, scores)
    grouped = (judge.examples[folders] == 0) & (evidence.sizes(groups)[folders] > 0)
    grouped &= (groups[rows] >= 0) | ~evidence.wanted[folders]
    own, lead = chances.own_and_lead(scores[rows[grouped]] / GROUP_HOLD, folders[grouped])
    sure[grouped] = chances.by_group(own, lead, folders[grouped]) * (own > 0)
    by_kind = (evidence.assured[rows] > 0) & (groups[rows] >= 0)
    _, lead = chances.own_and_lead(judge.pulls[rows[by_kind]], folders[by_kind])
    sure[by_kind] = evidence.assured[rows[by_kind]] * np.clip(1 + lead, 0, 1)
    sure[loose] = np.minimum(sure[loose], LEAST_CHANCE)
    others, other_chances = chances.runners_up(scores[rows], folders, sure)
    others[loose] = np.column_stack([np.where(sure > 0, folders, -1), others[:, :-1]])[loose]
    other_chances[loose] = np.column_stack([sure, other_chances[:, :-1]])[loose]

    found = Placing.unsure(places)
    found.confidence[rows], found.alternatives[rows], found.alternative_chances[rows] = (
        sure,
        others,
        other_chances,
    )
    return found


def _moved(
    kernel: Kernel, evidence: Evidence, judge: Judge, holds: Floats, least_chance: float
) -> tuple[Integers, Integers]:
    """Each document's folder, and the proposed group that it is still in, or -1."""
    places, every = evidence.places.copy(), np.arange(len(kernel))
    groups = np.where(evidence.roles == Role.PROPOSED, places, -1)
    here, best = judge.pulls[every, places], judge.pulls[every, judge.favourites]
    pending, any_wanted = evidence.pending, evidence.wanted.any()
    gain = np.where(any_wanted & (places != judge.favourites), best - here - INERTIA, -np.inf)
    fits = np.zeros(len(places), bool)
    asking = np.flatnonzero(pending & any_wanted & ((gain > 0) | (groups < 0)))
    fits[asking] = judge.chance(asking, judge.favourites[asking]) >= (least_chance or LEAST_CHANCE)

    # Each that leaves a group changes how the rest hold together, so this goes on until none does.
    refused = np.isin(places, places[evidence.roles == Role.REJECTED]) & bool(least_chance)
    strain = np.maximum(np.where(fits, gain, -np.inf), np.where(refused, -here - INERTIA, -np.inf))
    while len(rows := np.flatnonzero((groups >= 0) & (strain > 0))):
        held = holds[places[rows]] * own_affinities(kernel, groups, evidence.folders, rows)
        if not len(leaving := rows[strain[rows] > held]):
            break
        places[leaving], groups[leaving] = LOOSE, -1

    free = pending & (groups < 0)
    places = np.where(free & fits & ((places == LOOSE) | (gain > 0)), judge.favourites, places)
    doubtful = np.flatnonzero(free & ~fits & (places != LOOSE))
    places[doubtful[judge.chance(doubtful, places[doubtful]) < LEAVING_SHARE * least_chance]] = LOOSE
    return places, groups
