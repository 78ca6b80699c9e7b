"""Placing among very many folders, in batches of documents that are near the same few."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.learn.kernel import Kernel
from organizer.learn.placing import Placing

# Time and memory grow with documents times folders, and with the cube of the folders.
MOST_FOLDERS = 200


def in_batches(
    place: Callable[[Kernel, Evidence], Placing],
    kernel: Kernel,
    evidence: Evidence,
    nearest: Mapping[int, list[int]],
) -> Placing:
    """`nearest` has the folders to consider for each row. Any that it never lists is considered for all."""
    if evidence.folders <= MOST_FOLDERS or not nearest:
        return place(kernel, evidence)
    listed = set().union(*nearest.values())
    everywhere = [folder for folder in range(evidence.folders) if folder not in listed]
    found, pending = Placing.unsure(evidence.places), evidence.pending
    for rows, near in _batches(evidence, nearest):
        folders = np.array(sorted(near.union(everywhere)), np.intp)
        if not len(folders):
            continue
        in_batch = np.isin(np.arange(len(kernel)), rows)
        # Proposed groups come whole, since each member is held by the others.
        taken = np.flatnonzero(in_batch | (np.isin(evidence.places, folders) & (evidence.roles != Role.FREE)))
        part, own = place(kernel.only(taken), evidence.only(taken, folders)), in_batch[taken] & pending[taken]
        numbers, rows = np.append(folders, LOOSE), taken[own]
        found.places[rows], found.confidence[rows] = numbers[part.places[own]], part.confidence[own]
        found.alternatives[rows] = numbers[part.alternatives[own]]
        found.alternative_chances[rows] = part.alternative_chances[own]
    return found


def _batches(evidence: Evidence, nearest: Mapping[int, list[int]]) -> Iterator[tuple[Integers, set[int]]]:
    rows: list[int] = []
    folders: set[int] = set()
    for row in sorted(np.flatnonzero(evidence.pending).tolist(), key=lambda row: nearest.get(row, [])):
        rows.append(row)
        folders.update({*nearest.get(row, ()), int(evidence.places[row])} - {LOOSE})
        if len(folders) >= MOST_FOLDERS:
            yield np.array(rows), folders
            rows, folders = [], set()
    if rows:
        yield np.array(rows), folders
