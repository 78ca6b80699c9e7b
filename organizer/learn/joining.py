"""Which loose documents belong in folders that exist, and which are on subjects that have none yet."""

from dataclasses import replace

import numpy as np

from organizer.cluster.arrays import unit_rows
from organizer.cluster.kmeans import k_means
from organizer.learn.cohesion import affinities, centre_lengths
from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.learn.judge import Judge
from organizer.learn.kernel import Kernel
from organizer.learn.placing import LEAST_CHANCE, Placing

# A loose document's company is the loose ones on its themes.
DOCUMENTS_PER_COMPANY = 20
MOST_COMPANIES = 40
# Its mean chance has this share in each member's own.
COMPANY_SHARE = 0.75
# A word of a name may be in a document by the way, and a new folder may yet suit it better.
LEAST_CHANCE_BY_NAME = 0.4
# To cross over to a folder, a document needs this chance there too.
LEAST_CHANCE_TO_CROSS = 0.03


def join(kernel: Kernel, evidence: Evidence) -> Placing:
    """Gives a folder to each loose document that fits one. How sure that is, is left for later.

    Every file that the plan has placed counts as an example here, so that newcomers can join proposals too.
    """
    rows = np.flatnonzero(evidence.pending & (evidence.places == LOOSE))
    placed = evidence.pending & (evidence.places != LOOSE)
    evidence = replace(evidence, roles=np.where(placed, Role.EXAMPLE, evidence.roles))
    judge = Judge(kernel, evidence)
    favourites, chance = judge.favourites[rows], judge.favourite_chances[rows]
    needed = np.where(judge.examples[favourites] > 0, LEAST_CHANCE, LEAST_CHANCE_BY_NAME)
    found, count = Placing.unsure(evidence.places), min(len(rows) // DOCUMENTS_PER_COMPANY, MOST_COMPANIES)
    if count < 2 or not kernel.themes.shape[1]:
        found.places[rows] = np.where(chance >= needed, favourites, LOOSE)
        return found

    # One document may resemble a folder by accident. Those on a subject of their own do not, on the whole.
    companies = k_means(unit_rows(kernel.themes[rows]), count, np.random.default_rng(0), starts=3)
    usual = (np.bincount(companies, chance) / np.maximum(np.bincount(companies), 1))[companies]
    fits = chance + COMPANY_SHARE * (usual - chance) >= needed
    # No company is pure, so each document may then cross over to the folder or company nearest to it.
    groups = evidence.examples.copy()
    groups[rows] = np.where(fits, favourites, np.where(usual < needed, evidence.folders + companies, -1))
    likeness = affinities(kernel, groups, evidence.folders + count)
    nearest = (likeness / centre_lengths(likeness, groups))[rows].argmax(axis=1)
    is_folder = np.append(evidence.wanted, np.zeros(count, bool))[nearest]
    rows, nearest = rows[is_folder], nearest[is_folder]
    found.places[rows] = np.where(judge.chance(rows, nearest) >= LEAST_CHANCE_TO_CROSS, nearest, LOOSE)
    return found
