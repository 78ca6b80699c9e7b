"""The openings of some documents, as one run of numbered words."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.model import Document
from organizer.plan.naming.tables import singular, word_list
from organizer.text.stopwords import stop_words
from organizer.text.words import is_topical, words

# A title is where a writer names the subject, so it is read this many times.
TITLE_REPEATS = 2
# A document too short to show its language may be in any of these.
_LIKELY_LANGUAGES = ("german", "french", "spanish", "italian", "portuguese", "dutch")
# Stands for punctuation. It has a digit, so no phrase holds it.
_BREAK = "0"
_PUNCTUATION = str.maketrans(dict.fromkeys('.,;:!?()[]"|\f\t，。、；：！？（）“”《》•', "\0"))
_HEADER = re.compile(r"(?:[ >]*[A-Z][\w-]+: .*\n(?:[ \t].*\n)*){2,}")
_NOT_PROSE = ("@", "://", "www.", "writes:", "wrote:")


class Sample:
    """Position by position: `words` numbers the spellings, `terms` joins singular and plural, `rows` is
    the document, `in_title` marks its title, and `telling` the words that may be part of a name."""

    def __init__(self, documents: Sequence[Document], openings: Sequence[str]) -> None:
        self.documents = documents
        self.prose = [_prose(opening) for opening in openings]
        titles = [_words(f"{document.title}.") * TITLE_REPEATS for document in documents]
        pieces = [piece for pair in zip(titles, map(_words, self.prose), strict=True) for piece in pair]
        run = [*chain.from_iterable(pieces), _BREAK]
        self.spellings = list(dict.fromkeys(run))
        numbers = {word: number for number, word in enumerate(self.spellings)}
        self.words = np.fromiter(map(numbers.__getitem__, run), np.int64, len(run))
        self.term_numbers: dict[str, int] = {}
        known = self.term_numbers
        term_of = np.array([known.setdefault(singular(word), len(known)) for word in self.spellings])
        self.terms = term_of[self.words]
        piece = np.append(np.repeat(np.arange(len(pieces)), list(map(len, pieces))), len(pieces) - 1)
        self.rows, self.in_title = piece // 2, piece % 2 == 0
        self.telling = self._telling()

    def is_among(self, listed: frozenset[str]) -> Integers:
        """For each position, 1 if its word is listed."""
        return np.array([word in listed for word in self.spellings], np.int32)[self.words]

    def _telling(self) -> Integers:
        telling = np.array(list(map(is_topical, self.spellings)), np.int32)[self.words]
        for language in {document.language for document in self.documents}:
            written_in = np.array([document.language == language for document in self.documents])
            telling[written_in[self.rows] & (self.is_among(_stop_words(language)) > 0)] = 0
        is_published = np.array([document.format == "pdf" for document in self.documents])
        telling[is_published[self.rows] & (self.is_among(word_list("front_matter_words.txt")) > 0)] = 0
        return telling


@cache
def _stop_words(language: str) -> frozenset[str]:
    return stop_words(language) if language else frozenset[str]().union(*map(stop_words, _LIKELY_LANGUAGES))


def _prose(opening: str) -> str:
    """Without mail headers, attributions and addresses, which say who wrote and not about what."""
    if header := _HEADER.match(opening):
        opening = opening[header.end() :]
    if any(sign in opening for sign in _NOT_PROSE):
        lines = opening.split("\n")
        return "\n".join([line for line in lines if not any(map(line.__contains__, _NOT_PROSE))])
    return opening


def _words(text: str) -> list[str]:
    return words(f"{text.translate(_PUNCTUATION)}\0".replace("\n\n", "\0").replace("\0", f" {_BREAK} "))
