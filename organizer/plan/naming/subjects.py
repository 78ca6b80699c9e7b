"""Which of the built-in subjects each document is about."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from organizer.plan.naming.sample import Sample
from organizer.plan.naming.tables import entries, lookup_key, singular

# The evidence that a page needs: four or five different cues, each said once. Less text needs less.
ENOUGH, PAGE_WORDS = 4.5, 500
# A subject's first cues are the ones that it is hard to write about it without.
LEADING_CUES, LEADING_WEIGHT = 3, 1.5
# Once the broader subject is plain, this share of the evidence tells the narrower one.
NARROWER_SHARE = 0.7
# A passing mention of a narrower subject leaves a document about the broader one.
SHARE_OF_BROADER = 0.6
# One word said over and over may be meant in another sense.
MOST_FOR_ONE_CUE = 2.0
# A document is wholly about each subject that has this share of the evidence for the best one beside it.
NEAR_THE_BEST = 0.9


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


def subjects_covering(folder: str) -> set[int]:
    """The subject that a folder is named for, and the broader ones: none of them names a part of it."""
    named = (at for at, each in enumerate(subjects()) if folder.casefold() in map(str.casefold, each.names))
    return {level for at in named for level in lineage(at)}


def words_for(folder: str) -> tuple[str, ...]:
    """Words that documents in a folder of this name would use, if it is a built-in subject."""
    key = lookup_key(folder)
    named = {at for at, subject in enumerate(subjects()) if key in map(lookup_key, subject.names)}
    within = (subject for at, subject in enumerate(subjects()) if named.intersection(lineage(at)))
    return tuple(dict.fromkeys(cue for subject in within for cue in subject.cues))


def subjects_of(sample: Sample) -> NDArray[np.float64]:
    """Documents x subjects, from 0 to 1. A document about a subject is about its broader ones too."""
    own = _evidence(sample)
    narrower: dict[int, list[int]] = {}
    for at, subject in enumerate(subjects()):
        narrower.setdefault(subject.broader, []).append(at)
    total = own.copy()
    for at in sorted(narrower.keys() - {-1}, reverse=True):
        total[:, at] += total[:, narrower[at]].max(axis=1)
    about = np.zeros(own.shape)
    enough = ENOUGH * np.sqrt(np.clip(np.bincount(sample.rows) / PAGE_WORDS, 0.1, 1))[:, None]
    for at, rivals in sorted(narrower.items()):
        least = np.maximum(NARROWER_SHARE * enough, SHARE_OF_BROADER * own[:, [at]]) if at >= 0 else enough
        needed = np.maximum(least, NEAR_THE_BEST * total[:, rivals].max(axis=1, keepdims=True))
        about[:, rivals] = np.minimum((total[:, rivals] / needed) ** 2, about[:, [at]] if at >= 0 else 1)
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
    weights = {
        (tuple(map(singular, cue.split())), at): LEADING_WEIGHT if place < LEADING_CUES else 1.0
        for at, subject in enumerate(subjects())
        for place, cue in enumerate(subject.cues)
    }
    shared = Counter(cue for cue, _ in weights)
    return [(cue, at, weight / shared[cue] ** 0.5) for (cue, at), weight in weights.items()]
