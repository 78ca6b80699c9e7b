"""What a folder's name says about which documents belong in it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from organizer.cluster.arrays import Floats
from organizer.cluster.terms import Terms
from organizer.index.corpus import Corpus
from organizer.model import Document
from organizer.plan.naming.kinds import kinds_named
from organizer.plan.naming.subjects import words_for

# What each sign is worth at most, on the scale on which an example scores 1.
BY_NAME_WORDS = 0.3
BY_SUBJECT_WORDS = 0.5
BY_KIND = 0.5
BY_MEANING = 1.5
# Of the mean, only this share is taken off: a name that many documents answer to may well be theirs.
USUAL_SHARE = 0.5
# Where a subject's words are commoner than chance makes them, most documents are on that subject.
MOST_USUAL_SUBJECT = 0.1
# A word said this often counts half.
HALF_COUNT = 2.0
# This many of a subject's everyday words count half.
HALF_SUBJECT = 2.0


def telling_part(folder: str) -> str:
    """The last part of the path that is more than a year or a number."""
    return next((part for part in reversed(folder.split("/")) if any(map(str.isalpha, part))), "")


class Hints:
    def __init__(self, corpus: Corpus, documents: list[Document], embeddings: Floats | None) -> None:
        self._corpus, self._embeddings = corpus, embeddings
        self._documents = documents
        self._known: dict[str, Floats] = {}

    def of(self, folder: str) -> Floats:
        if (name := telling_part(folder)) not in self._known:
            self._known[name] = self._hint(name).astype(np.float32)
        return self._known[name]

    def _hint(self, name: str) -> Floats:
        hint = np.zeros(len(self._documents))
        said, rarity = self._mentions(self._corpus.stems_of(name))
        if len(rarity):
            # A word that most documents use may be there by the way.
            telling = np.minimum(2 - 2 * np.diff(said.indptr) / len(hint), 1)
            hint += BY_NAME_WORDS * _above_the_usual(said @ (telling * rarity / rarity.sum()))
        said, rarity = self._mentions(self._corpus.stems_of(" ".join(words_for(name))))
        if len(rarity):
            found = said @ (rarity / rarity.mean())
            hint += BY_SUBJECT_WORDS * _above_the_usual(found / (found + HALF_SUBJECT), MOST_USUAL_SUBJECT)
        if kinds := kinds_named(name):
            hint += BY_KIND * np.isin(self._kinds, list(kinds))
        phrase = name.replace("_", " ").replace("-", " ")
        if (
            self._embeddings is not None
            and name
            and (meant := self._corpus.embed_phrases([phrase])) is not None
        ):
            cosines = self._embeddings @ meant[0]
            hint += BY_MEANING * (cosines - cosines.mean())
        return hint

    def _mentions(self, stems: list[str]) -> tuple[csc_array, Floats]:
        """Documents x those of the stems that occur, each from 0 to 1, and how rare each stem is."""
        said = self._by_term[:, [self._columns[stem] for stem in stems if stem in self._columns]]
        said.data = said.data / (said.data + HALF_COUNT)
        return said, np.log1p(said.shape[0] / np.maximum(np.diff(said.indptr), 1))

    @cached_property
    def _terms(self) -> Terms:
        return self._corpus.terms(self._documents)

    @cached_property
    def _by_term(self) -> csc_array:
        return self._terms.counts.tocsc()

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {stem: column for column, stem in enumerate(self._terms.stems)}

    @cached_property
    def _kinds(self) -> NDArray[np.str_]:
        return np.array([document.kind for document in self._documents])


def _above_the_usual(values: Floats, most: float = 1) -> Floats:
    return np.asarray(values - min(USUAL_SHARE * float(values.mean()), most))
