"""What the user's folders make of each document, wherever it is now."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers
from organizer.learn import chances
from organizer.learn.cohesion import Familiarity, track_record
from organizer.learn.evidence import Evidence, Role
from organizer.learn.kernel import Kernel
from organizer.learn.regression import pulls

# A document changes folders only for a score this much higher, so that small shifts move nothing.
INERTIA = 0.02
# To accept a move is to agree with the proposals, which is little reason to undo the others.
ACCEPTS_FOR_HALF_WEIGHT = 4


class Judge:
    """A document's favourite is the user's folder that pulls it most, and its gain how much more.

    A folder's weight is how far it may undo proposals. Pulls and chances do not depend on where pending
    documents are, so moving them changes no verdict.
    """

    def __init__(self, kernel: Kernel, evidence: Evidence) -> None:
        self.pulls = pulls(kernel, evidence)
        self.examples = evidence.sizes(evidence.examples)
        self.corrected = evidence.sizes(evidence.places[evidence.roles == Role.CORRECTION]) > 0
        is_meant = evidence.named | self.corrected
        self.weights = np.where(is_meant, 1, self.examples / (self.examples + ACCEPTS_FOR_HALF_WEIGHT))
        self._familiarity = Familiarity(kernel, evidence.examples, evidence.folders)
        self._record = track_record(kernel, evidence.examples, evidence.folders)
        self._wanted = max(int(evidence.wanted.sum()), 1)

        self.favourites = np.where(evidence.wanted, self.pulls, -np.inf).argmax(axis=1)
        self.favourite_chances, self.gains = np.zeros((2, len(kernel)))
        rows = np.flatnonzero(evidence.pending & evidence.wanted.any())
        favourites = self.favourites[rows]
        self._with_favourite = np.ones(len(kernel), np.float32)
        self._with_favourite[rows] = self._familiarity.of(rows, favourites)
        self.favourite_chances[rows] = self.chance(rows, favourites)
        self.gains[rows] = self.pulls[rows, favourites] - self.pulls[rows, evidence.places[rows]] - INERTIA

    def chance(self, rows: Integers, folders: Integers, scores: Floats | None = None) -> Floats:
        """That each row belongs in its folder, by the pulls or by other `scores` of those rows."""
        own, lead = chances.own_and_lead(self.pulls[rows] if scores is None else scores, folders)
        examples, familiarity = self.examples[folders], self._with_favourite[rows]
        elsewhere = folders != self.favourites[rows]
        familiarity[elsewhere] = self._familiarity.of(rows[elsewhere], folders[elsewhere])
        shares = examples / len(self.pulls)
        taught = chances.by_examples(own, lead, familiarity, examples, shares, self._record, self._wanted)
        return np.where(examples > 0, taught, chances.by_name(own, lead, self._wanted)) * (own > 0)
