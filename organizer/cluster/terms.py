"""Counts of words as written, folded into counts of terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import Floats, Integers, with_values
from organizer.text.words import is_topical


class Language(NamedTuple):
    stop_words: frozenset[str]
    stem: Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class Terms:
    counts: csr_array  # documents x terms, float32, with sorted indices
    in_head: Floats  # for each stored count, how much of it is in the title and the first paragraphs
    words: list[str]  # the commonest real spelling of each term
    stems: list[str]
    languages: Integers  # documents; equal numbers stand for the same language, and 0 for none


def fold_terms(
    counts: csr_array,
    in_head: Floats,
    vocabulary: list[str],
    languages: Sequence[Language],
    written_in: Integers,
) -> Terms:
    """Drop the words that say nothing of a topic, and add up those that share a stem.

    `counts` is documents x `vocabulary`, and `written_in` each document's place in `languages`. A document
    loses its own language's stop words. A word is stemmed in the language of most of the documents that
    have it, so that a name or a technical term stays one term across languages. Neither the order of the
    vocabulary nor its unused words have any effect on the result.
    """
    used = np.flatnonzero(np.bincount(counts.indices, minlength=counts.shape[1])).tolist()
    columns = sorted(
        (column for column in used if is_topical(vocabulary[column])), key=vocabulary.__getitem__
    )
    spellings = [vocabulary[column] for column in columns]
    # The added last place takes the words that are not topical.
    places = np.full(counts.shape[1], len(columns), np.int32)
    places[columns] = np.arange(len(columns))
    cells = np.repeat(written_in.astype(np.int32) * (len(columns) + 1), np.diff(counts.indptr))
    cells += places[counts.indices]
    place_of = {word: place for place, word in enumerate(spellings)}
    telling = np.ones((len(languages), len(columns) + 1), bool)
    for row, language in zip(telling, languages, strict=True):
        row[[*(place_of[word] for word in language.stop_words if word in place_of), -1]] = False
    # As one complex number, both counts are folded by one product and keep one pattern.
    both = np.empty(counts.nnz, np.complex64)
    both.real, both.imag = counts.data, in_head
    both *= telling.ravel()[cells]
    counts = with_values(counts, both)
    users = (np.bincount(cells, minlength=telling.size).reshape(telling.shape) * telling)[:, :-1]

    kept = np.flatnonzero(users.any(axis=0))
    spellings, sources = [spellings[place] for place in kept.tolist()], np.array(columns, np.int32)[kept]
    numbers: dict[str, int] = {}
    stems = _stems(spellings, languages, users.argmax(axis=0)[kept])
    term_of = np.array([numbers.setdefault(stem, len(numbers)) for stem in stems], np.int32)
    commonest_first = np.lexsort((-counts.sum(axis=0).real[sources], term_of))
    commonest = commonest_first[np.searchsorted(term_of[commonest_first], np.arange(len(numbers)))]

    folding = csr_array(
        (np.ones(len(sources), np.float32), (sources, term_of)), shape=(counts.shape[1], len(numbers))
    )
    # Transposing twice sorts the indices in linear time.
    folded = (counts @ folding).tocsc().tocsr()
    return Terms(
        counts=with_values(folded, folded.data.real.copy()),
        in_head=folded.data.imag.copy(),
        words=[spellings[place] for place in commonest.tolist()],
        stems=list(numbers),
        languages=written_in,
    )


def _stems(words: list[str], languages: Sequence[Language], language_of: Integers) -> list[str]:
    stems = np.array(words, object)
    for number, language in enumerate(languages):
        stems[language_of == number] = language.stem(stems[language_of == number].tolist())
    return list(stems)
