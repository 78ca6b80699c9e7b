"""What is known of the documents and folders, as arrays."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from organizer.cluster.arrays import Flags, Floats, Integers

LOOSE = -1


class Role(IntEnum):
    """Why a document is where it is."""

    ABSENT = 0  # it says nothing, and is not to be placed
    EXAMPLE = 1  # filed or accepted there
    CORRECTION = 2  # moved there by the user
    REJECTED = 3  # refused for that folder
    PROPOSED = 4  # pending, among those that it was grouped with
    FREE = 5  # pending or loose, wherever the evidence puts it


@dataclass(frozen=True)
class Evidence:
    places: Integers  # each document's folder, or LOOSE
    roles: Integers
    named: Flags  # for each folder, whether the user made or named it
    hints: dict[int, Floats]  # by folder, how well each document answers to its name
    assured: Floats  # for a document placed by its kind, the chance that this alone gives; else 0

    @property
    def folders(self) -> int:
        return len(self.named)

    @property
    def pending(self) -> Flags:
        return np.asarray(self.roles >= Role.PROPOSED)

    @cached_property
    def wanted(self) -> Flags:
        """The folders that are the user's, by their names or by an example. Only those draw documents in."""
        return np.asarray(self.named | (self.sizes(self.examples) > 0))

    @cached_property
    def examples(self) -> Integers:
        """The folder of which each document is an example, or -1."""
        return np.where((self.roles == Role.EXAMPLE) | (self.roles == Role.CORRECTION), self.places, -1)

    def only(self, rows: Integers, folders: Integers) -> "Evidence":
        """Among `rows`, which are in no other than `folders`. Those are in order, and numbered afresh."""
        numbers = np.full(self.folders + 1, LOOSE)
        numbers[folders] = np.arange(len(folders))
        hints = {int(numbers[n]): hint[rows] for n, hint in self.hints.items() if numbers[n] != LOOSE}
        places = numbers[self.places[rows]]
        return Evidence(places, self.roles[rows], self.named[folders], hints, self.assured[rows])

    def sizes(self, groups: Integers) -> Integers:
        return np.bincount(groups[groups >= 0], minlength=self.folders)
