"""Which of the built-in subjects each document is about."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from organizer.plan.naming.sample import Sample
from organizer.plan.naming.tables import entries, lookup_key, singular

# As much as three or four different cues, each said once.
ENOUGH = 3.0
# One word said over and over may be meant in another sense.
MOST_FOR_ONE_CUE = 2.0
# A document is about each subject that has this share of the evidence for the best one beside it.
NEAR_THE_BEST = 0.75


class Subject(NamedTuple):
    """`broader` is the place of the subject that it stands under, or -1."""

    names: tuple[str, ...]
    cues: tuple[str, ...]
    broader: int


@cache
def subjects() -> list[Subject]:
    """Each comes after its broader one."""
    found: list[Subject] = []
    above: list[int] = []
    for entry in entries("subjects.txt"):
        names, _, cues = entry.partition(":")
        del above[(len(names) - len(names.lstrip())) // 2 :]
        phrases = tuple(cue.replace("_", " ") for cue in cues.split())
        found.append(Subject(tuple(map(str.strip, names.split("|"))), phrases, above[-1] if above else -1))
        above.append(len(found) - 1)
    return found


def lineage(subject: int) -> list[int]:
    """The subject and those that it stands under."""
    return [subject, *lineage(subjects()[subject].broader)] if subject >= 0 else []


def words_for(folder: str) -> tuple[str, ...]:
    """Words that documents in a folder of this name would use, if it is a built-in subject."""
    key = lookup_key(folder)
    named = {at for at, subject in enumerate(subjects()) if key in map(lookup_key, subject.names)}
    within = (subject for at, subject in enumerate(subjects()) if named.intersection(lineage(at)))
    return tuple(dict.fromkeys(cue for subject in within for cue in subject.cues))


def subjects_of(sample: Sample) -> NDArray[np.bool_]:
    """Documents x subjects. A document about a subject is about its broader ones too."""
    own = _evidence(sample)
    narrower: dict[int, list[int]] = {}
    for at, subject in enumerate(subjects()):
        narrower.setdefault(subject.broader, []).append(at)
    total = own.copy()
    for at in sorted(narrower.keys() - {-1}, reverse=True):
        total[:, at] += total[:, narrower[at]].max(axis=1)
    about = np.zeros(own.shape, bool)
    for at, rivals in sorted(narrower.items()):
        needed = np.maximum(ENOUGH, NEAR_THE_BEST * total[:, rivals].max(axis=1, keepdims=True))
        about[:, rivals] = (total[:, rivals] >= needed) & (about[:, [at]] if at >= 0 else True)
    return about


def _evidence(sample: Sample) -> NDArray[np.float64]:
    """Documents x subjects, from each subject's own cues."""
    known, size = sample.term_numbers, len(sample.term_numbers)
    listed = [
        (terms[0] if len(terms) == 1 else (terms[0] + 1) * size + terms[1], at, weight)
        for cue, at, weight in _cues()
        if min(terms := [known.get(word, -1) for word in cue]) >= 0
    ]
    if not listed:
        return np.zeros((len(sample.documents), len(subjects())))
    codes, places, weights = map(np.array, zip(*listed, strict=True))
    distinct, columns = np.unique(codes, return_inverse=True)
    pointing = csr_array((weights, (columns, places)), shape=(len(distinct), len(subjects())))
    said = np.concatenate([sample.terms, (sample.terms[:-1] + 1) * size + sample.terms[1:]])
    rows = np.concatenate([sample.rows, sample.rows[:-1]])
    found = np.minimum(np.searchsorted(distinct, said), len(distinct) - 1)
    is_cue = distinct[found] == said
    shape = len(sample.documents), len(distinct)
    counts = csr_array((np.ones(is_cue.sum()), (rows[is_cue], found[is_cue])), shape=shape)
    counts.data = np.minimum(np.sqrt(counts.data), MOST_FOR_ONE_CUE)
    return np.asarray((counts @ pointing).toarray())


@cache
def _cues() -> list[tuple[tuple[str, ...], int, float]]:
    """A cue that several subjects share says less about each."""
    pairs = {(tuple(map(singular, cue.split())), at) for at, s in enumerate(subjects()) for cue in s.cues}
    shared = Counter(cue for cue, _ in pairs)
    return [(cue, at, shared[cue] ** -0.5) for cue, at in sorted(pairs)]
