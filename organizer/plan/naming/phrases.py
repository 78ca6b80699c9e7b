"""The runs of one to three words that could name a group of documents."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Integers
from organizer.plan.naming.sample import Sample
from organizer.plan.naming.tables import singular, word_list
from organizer.text.words import is_unspaced

# By number of words: two say more than one, and three are often a fragment.
LENGTH_WEIGHTS = (1.0, 1.4, 1.2)
# A document that says a phrase this often, or has it in its title, is wholly about it.
OFTEN = 3
# What a phrase gains by being in every title of a group.
TITLE_WEIGHT = 0.5
# Two or three documents share some phrase by chance, so each is taken to be missing from this many more.
BY_CHANCE = 2
# A phrase is only a piece of a longer one that accounts for this share of its uses.
PIECE_SHARE = 0.7
# Nouns end a run of telling words at least this often. Adjectives lead on to their nouns.
NOUN_ENDINGS = 0.45
# People name a folder in the plural if their documents use it this often.
PLURAL_SHARE = 0.2
VAGUE_WEIGHT = 0.1
# Most Chinese words have two characters or four. Three are often a word and half of the next.
THREE_CHARACTERS_WEIGHT = 0.4

_BEFORE_A_VERB = frozenset(
    {"to", "we", "i", "you", "he", "she", "they", "it", "who", "will", "would", "can", "could", "should",
     "must", "may", "not", "be", "been", "is", "are", "was", "were"}
)  # fmt: skip
_PAST = ("won", "lost", "held", "led", "met", "paid", "sold", "sent", "found", "built", "began", "written")
_NO_NOUN_ENDINGS = ("ly", "ed", "ous", "able", "ful", "less")


class Phrase(NamedTuple):
    words: tuple[str, ...]
    score: float


class Phrases:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        runs = list(_runs(sample))
        offsets = np.cumsum([0, *(run.max(initial=-1) + 1 for run in runs)])
        starts = [np.flatnonzero(run >= 0) for run in runs]
        # Every use of every phrase: where it starts, which phrase it is, and how long.
        self._starts = np.concatenate(starts)
        self._used = np.concatenate([run[at] + o for run, at, o in zip(runs, starts, offsets, strict=False)])
        self._lengths = np.repeat(np.arange(1, len(runs) + 1), np.diff(offsets))
        self._uses = np.bincount(self._used, minlength=offsets[-1])
        self._by_phrase = self._starts[np.argsort(self._used, kind="stable")]
        self._ends = np.cumsum(self._uses)
        shape = len(sample.documents), offsets[-1]
        weights = 1.0 + sample.in_title[self._starts]
        self._presence = csr_array((weights, (sample.rows[self._starts], self._used)), shape=shape)
        self._presence.data = np.sqrt(np.minimum(self._presence.data / OFTEN, 1))
        titled = sample.in_title[self._starts]
        places = sample.rows[self._starts[titled]], self._used[titled]
        self._titled = csr_array((np.ones(titled.sum()), places), shape=shape).sign()
        self._everywhere = self._presence.sum(axis=0)
        self._fitness = self._noun_likeness() * np.array(LENGTH_WEIGHTS)[self._lengths - 1]
        for shorter in range(len(runs) - 1):
            at = starts[shorter + 1]
            longer = self._uses[runs[shorter + 1][at] + offsets[shorter + 1]]
            for piece in (runs[shorter][at] + offsets[shorter], runs[shorter][at + 1] + offsets[shorter]):
                self._fitness[piece[(longer > 1) & (longer >= PIECE_SHARE * self._uses[piece])]] *= (
                    VAGUE_WEIGHT
                )

    def naming(self, rows: Integers, most: int) -> list[Phrase]:
        """The best names for these documents: noun phrases that most of them use, and few others."""
        columns, scores = self._telling_of(rows)
        titled = self._titled[rows].sum(axis=0)[columns]
        scores = scores * self._fitness[columns] * (1 + TITLE_WEIGHT * (titled > 1) * titled / len(rows))
        best = np.argsort(-scores, kind="stable")[: 2 * most]
        found = [Phrase(self._spelling(columns[at], rows), scores[at]) for at in best.tolist()]
        found = [phrase._replace(score=phrase.score * _aptness(phrase.words)) for phrase in found]
        return sorted(found, key=lambda phrase: -phrase.score)[:most]

    def terms(self, rows: Integers, most: int) -> list[str]:
        """The single words that best tell these documents from the others."""
        columns, scores = self._telling_of(rows)
        best = np.argsort(-scores * (self._lengths[columns] == 1), kind="stable")[:most]
        return [self._spelling(at, rows)[0] for at in columns[best].tolist() if self._lengths[at] == 1]

    def _telling_of(self, rows: Integers) -> tuple[Integers, np.ndarray]:
        """The phrases that the documents use, each with the F-measure of its presence in them."""
        own = self._presence[rows]
        columns, places, spread = np.unique(own.indices, return_inverse=True, return_counts=True)
        inside = np.bincount(places, own.data, len(columns))
        scores = 2 * inside / (len(rows) + self._everywhere[columns] + BY_CHANCE)
        if (others := len(self._sample.documents) - len(rows)) > 0:
            # What the others say just as often is a footer or a turn of speech.
            as_often = (self._everywhere[columns] - inside) / others / (inside / len(rows))
            scores *= np.maximum(1 - as_often**2, VAGUE_WEIGHT)
        # What one document alone says is not the group's subject.
        return columns, scores * np.where(spread > 1, 1, VAGUE_WEIGHT)

    def _noun_likeness(self) -> np.ndarray:
        sample, size = self._sample, len(self._uses)
        after = self._starts + self._lengths[self._used]
        ending = (np.bincount(self._used, 1 - sample.telling[after], size) + 0.5) / (self._uses + 1)
        verbal = np.bincount(self._used, sample.is_among(_BEFORE_A_VERB)[self._starts - 1], size) / self._uses
        likeness = np.minimum(ending / NOUN_ENDINGS, 1) * (1 - verbal) ** 2
        unspaced = np.array([not word.isascii() and is_unspaced(word) for word in sample.spellings])
        likeness[self._used[unspaced[sample.words[self._starts]]]] = 1
        return np.asarray(likeness)

    def _spelling(self, phrase: int, rows: Integers) -> tuple[str, ...]:
        sample = self._sample
        starts = self._by_phrase[self._ends[phrase] - self._uses[phrase] : self._ends[phrase]]
        starts = starts[(sample.rows[starts, None] == rows).any(axis=1)]
        spelt = []
        for offset in range(self._lengths[phrase]):
            said = sample.words[starts + offset].tolist()
            forms = sorted(set(said), key=lambda word: (-said.count(word), word))
            if offset == self._lengths[phrase] - 1:
                usual = [word for word in forms if said.count(word) >= PLURAL_SHARE * len(said)]
                forms = sorted(usual or forms, key=lambda word: -len(sample.spellings[word]))
            spelt.append(sample.spellings[forms[0]])
        return tuple(spelt)


def _runs(sample: Sample) -> Iterator[Integers]:
    """For each length, the number of the phrase that starts at each position; -1 where none does."""
    size = len(sample.terms)
    codes, possible = sample.terms, sample.telling > 0
    for length in range(1, len(LENGTH_WEIGHTS) + 1):
        run = np.full(size, -1)
        run[possible] = np.unique(codes[possible], return_inverse=True)[1]
        yield run
        # The last position is a break, so no run wraps round.
        possible = possible & (np.roll(sample.telling, -length) > 0)
        codes = run * len(sample.term_numbers) + np.roll(sample.terms, -length)


def _aptness(words: tuple[str, ...]) -> float:
    """Below 1 for what a stranger could not take for a subject."""
    if is_unspaced(words[0]):
        is_one_run = all(a[1:] == b[:1] for a, b in pairwise(words))
        return is_one_run * (THREE_CHARACTERS_WEIGHT if len(words) == 2 else 1.0)
    is_vague = all(singular(word) in _vague_words() or len(word) < 3 for word in words)
    no_noun = words[-1] in _PAST or (len(words[-1]) > 5 and words[-1].endswith(_NO_NOUN_ENDINGS))
    return VAGUE_WEIGHT if is_vague or no_noun or len(set(words)) < len(words) else 1.0


@cache
def _vague_words() -> frozenset[str]:
    return frozenset(map(singular, word_list("vague_words.txt")))
