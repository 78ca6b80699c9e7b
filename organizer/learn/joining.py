"""Which loose documents belong in folders that exist, and which are on subjects that have none yet."""

from dataclasses import replace

import numpy as np

from organizer.cluster.arrays import unit_rows
from organizer.cluster.kmeans import k_means
from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.learn.judge import Judge
from organizer.learn.kernel import Kernel
from organizer.learn.placing import LEAST_CHANCE, Placing

# A loose document's company is the loose ones on its themes. Their mean chance has this share in its own.
COMPANY_SHARE = 0.6
DOCUMENTS_PER_COMPANY = 10
MOST_COMPANIES = 40
# A word of a name may be in a document by the way, and a new folder may yet suit it better.
LEAST_CHANCE_BY_NAME = 0.4


def join(kernel: Kernel, evidence: Evidence) -> Placing:
    """Gives a folder to each loose document that fits one. How sure that is, is left for later.

    Every file that the plan has placed counts as an example here, so that newcomers can join proposals too.
    """
    rows = np.flatnonzero(evidence.pending & (evidence.places == LOOSE))
    placed = evidence.pending & (evidence.places != LOOSE)
    evidence = replace(evidence, roles=np.where(placed, Role.EXAMPLE, evidence.roles))
    judge = Judge(kernel, evidence)
    favourites = judge.favourites[rows]
    chance = judge.favourite_chances[rows]
    # One document may resemble a folder by accident. Those on a subject of their own do not, on the whole.
    count = min(len(rows) // DOCUMENTS_PER_COMPANY, MOST_COMPANIES)
    if count > 1 and kernel.themes.shape[1]:
        companies = k_means(unit_rows(kernel.themes[rows]), count, np.random.default_rng(0), starts=3)
        usual = np.bincount(companies, chance) / np.maximum(np.bincount(companies), 1)
        chance += COMPANY_SHARE * (usual[companies] - chance)
    needed = np.where(judge.examples[favourites] > 0, LEAST_CHANCE, LEAST_CHANCE_BY_NAME)
    found = Placing.unsure(evidence.places)
    found.places[rows] = np.where(chance >= needed, favourites, LOOSE)
    return found
