"""The names that a set of documents might have, each with a score from 0 to about 1.

A kind, a built-in subject and a phrase are all scored by an F-measure: the name should be true of most of
the documents, and of few others.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import Floats, Integers
from organizer.facts.kinds.cues import plain_words
from organizer.plan.naming.kinds import folder_names, users_language
from organizer.plan.naming.phrases import Phrases
from organizer.plan.naming.sample import Sample
from organizer.plan.naming.subjects import lineage, subjects, subjects_of
from organizer.plan.naming.usage import Usage

TOP_TERMS = 10
MOST_PHRASES = 8
# A group plainly is a kind or a subject when this share of it is.
PLAINLY = 0.4
# A parent is named for a subject only if it holds this share of it.
OWN_SHARE = 0.55
# A listed name is sure to read well, and a phrase is not.
LISTED_WEIGHT = 1.8
# Of two subjects that both fit, the narrower says more.
NARROWER_WEIGHT = 1.1
# Kinds that say nothing of what a document is about.
_FORMS = ("paper", "mail", "letter", "slides", "spreadsheet")
FORM_WEIGHT = 0.4
# Most names of places and firms are examples of a subject, and not the subject.
DOUBTFUL_CASE_WEIGHT = 0.6


class Candidate(NamedTuple):
    """`subject` is its place among the built-in subjects, or -1."""

    name: str
    score: float
    kind: str = ""
    subject: int = -1


class Choices(NamedTuple):
    candidates: list[Candidate]
    terms: tuple[str, ...]


class Candidates:
    """`stands_for` is how many documents each of the sample's was read in place of."""

    def __init__(self, sample: Sample, stands_for: Floats, language: str) -> None:
        self._sample, self._stands_for, self._language = sample, stands_for, language
        self._phrases = Phrases(sample)
        self._about = subjects_of(sample)
        self._kinds = Counter(document.kind for document in sample.documents)

    def of(self, rows: Integers, terms: Sequence[str] = ()) -> Choices:
        """For the sample's documents at `rows`. `terms` are their top words, where those are known."""
        usage, alike = self._usage(rows), np.ones(len(self._stands_for))
        found = [*self._by_kind(rows), *self._by_subject(rows, alike), *self._by_phrase(rows, usage)]
        words = dict.fromkeys(terms if len(terms) >= TOP_TERMS else [*terms, *self._phrases.terms(rows, 20)])
        impersonal = [word for word in list(words)[: 2 * TOP_TERMS] if not usage.is_person(word)]
        return Choices(sorted(found, key=lambda each: -each.score), tuple(impersonal[:TOP_TERMS]))

    def of_parent(self, rows: Integers) -> list[Candidate]:
        """Its large children count for more, and a subject that lies as much outside it is not its own."""
        weighted = self._about**2 * self._stands_for[:, None]
        is_own = weighted[rows].sum(axis=0) >= OWN_SHARE * weighted.sum(axis=0)
        listed = [each for each in self._by_subject(rows, self._stands_for) if is_own[each.subject]]
        return [*self._by_kind(rows), *listed, *self._by_phrase(rows, self._usage(rows))]

    def share_under(self, candidate: Candidate, rows: Integers) -> float:
        """How many of the documents, from 0 to 1, the name is true of."""
        if candidate.subject >= 0:
            return float(self._about[rows, candidate.subject].mean())
        if candidate.kind:
            return sum(self._sample.documents[row].kind == candidate.kind for row in rows) / len(rows)
        key = plain_words(candidate.name).rstrip().removesuffix("s")
        return sum(key in plain_words(self._sample.prose[row]) for row in rows) / len(rows)

    def _usage(self, rows: Integers) -> Usage:
        return Usage([self._sample.documents[row] for row in rows], [self._sample.prose[row] for row in rows])

    def _by_kind(self, rows: Integers) -> Iterator[Candidate]:
        for kind, count in Counter(self._sample.documents[row].kind for row in rows).items():
            if count >= PLAINLY * len(rows):
                weight = FORM_WEIGHT if kind in _FORMS else LISTED_WEIGHT * NARROWER_WEIGHT**3
                score = weight * _f_measure(count, len(rows), self._kinds[kind])
                for name in folder_names(kind, self._language)[:1]:
                    yield Candidate(name, score, kind=kind)

    def _by_subject(self, rows: Integers, weights: Floats) -> Iterator[Candidate]:
        inside, everywhere = weights[rows] @ self._about[rows], weights @ self._about
        size = float(weights[rows].sum())
        for at in np.flatnonzero(inside >= PLAINLY * size).tolist():
            weight = LISTED_WEIGHT * NARROWER_WEIGHT ** (len(lineage(at)) - 1)
            score = weight * _f_measure(inside[at], size, everywhere[at])
            yield Candidate(subjects()[at].names[0], score, subject=at)

    def _by_phrase(self, rows: Integers, usage: Usage) -> Iterator[Candidate]:
        is_german = users_language(self._sample.documents[row] for row in rows) == "german"
        for words, score in self._phrases.naming(rows, MOST_PHRASES):
            if score and not any(map(usage.is_person, words)):
                written = usage.written(words)
                # In German a capital marks any noun, and is what a name needs.
                is_doubtful = written.islower() if is_german else written.istitle()
                yield Candidate(written, score * (DOUBTFUL_CASE_WEIGHT if is_doubtful else 1))


def _f_measure(shared: float, size: float, everywhere: float) -> float:
    return float(2 * shared / (size + everywhere))
