"""Catalogued documents as the matrices that clustering takes."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from organizer.cluster.arrays import Arrays, Remember, forgetful
from organizer.cluster.similarity import Similarity, packed_similarity, similarity_of, unpacked_similarity
from organizer.cluster.terms import Language, Terms, fold_terms
from organizer.index.catalog import FORMAT
from organizer.index.language import languages_for, stemmers_for, stop_words_for
from organizer.index.view import MATRICES, View
from organizer.model import MOST_EMBEDDED, Document
from organizer.settings import Settings
from organizer.text.words import normalize, words
from organizer.workers.choice import Workers
from organizer.workers.progress import Progress

# Lists of documents whose matrices are kept: a plan's proposers and its learner ask for the same ones.
_REMEMBERED = 2
# For more documents than the model takes, what has been worked out is also kept on disk. Raise this
# number when the weights, the similarity or the spectrum change.
_METHOD_VERSION = 1
# A plan needs two or three, and each is about as large as the catalog's word counts.
_MOST_FILES = 4


def in_content_order(documents: Iterable[Document]) -> list[Document]:
    """An order that names and listing cannot change, so neither can change a plan."""
    return sorted(documents, key=lambda document: (document.digest, document.path))


class Corpus:
    """Each result has one row for each of the documents given, in their order."""

    def __init__(self, view: View, settings: Settings, progress: Progress) -> None:
        self.view, self.settings, self.progress = view, settings, progress
        self.stem = stemmers_for(view, settings)[0]
        self.stop_words = stop_words_for(view, settings)
        self._terms = lru_cache(_REMEMBERED)(self._read_terms)
        self._similarity = lru_cache(_REMEMBERED)(self._measure)

    def terms(self, documents: Iterable[Document]) -> Terms:
        return self._terms(tuple(documents))

    def similarity(self, documents: Iterable[Document]) -> Similarity:
        """What is rare, and what all share, is judged among these documents alone."""
        return self._similarity(tuple(documents))

    def memory(self, documents: Sequence[Document]) -> Remember:
        """Keeps arrays that depend on nothing but these documents' similarity, and their name."""
        if len(documents) <= MOST_EMBEDDED:
            return forgetful
        readings = [(each.id, each.digest, each.language, each.awaits_ocr) for each in documents]
        languages = self.settings.language, self.settings.stemmer, self.view.languages
        key = repr((_METHOD_VERSION, FORMAT, languages, sorted(self.stop_words), readings))
        return lambda name, make: _remembered(self.view.directory, f"{name} {key}".encode(), make)

    def embeddings(self, documents: Sequence[Document]) -> NDArray[np.float32] | None:
        """Rows of unit length. None without the model, or for too many documents."""
        if self._model is None or not 0 < len(documents) <= MOST_EMBEDDED:
            return None
        from organizer.index.embeddings import embed_documents

        # The model is on this machine, so its workers do this even when a cluster is named.
        with Workers(self.settings.workers).compute(self.progress) as compute:
            return embed_documents(self.view, documents, self._model, compute)

    def embed_phrases(self, phrases: list[str]) -> NDArray[np.float32] | None:
        """Rows to compare with `embeddings`, for folder names and queries. None without the model."""
        if self._model is None:
            return None
        from organizer.semantic.encoder import embed

        return embed(self._model, phrases)

    def stems_of(self, phrase: str) -> list[str]:
        """Every stem that the words of a phrase may have among the terms, whichever language it is in."""
        telling = [word for word in words(normalize(phrase)) if word not in self.stop_words]
        stems = (stem for stemmer in stemmers_for(self.view, self.settings) for stem in stemmer(telling))
        return list(dict.fromkeys(stems))

    @cached_property
    def _model(self) -> Path | None:
        """None too for a collection in a language that the model does not know."""
        if not self.settings.semantic:
            return None
        from organizer.semantic.model import model_folder

        folder = model_folder(self.settings)
        return folder if languages_for(self.view, self.settings)[0] == "english" else None

    def _measure(self, documents: tuple[Document, ...]) -> Similarity:
        if len(documents) <= MOST_EMBEDDED:
            return similarity_of(self.terms(documents), self.embeddings(documents))
        remember = self.memory(documents)
        return unpacked_similarity(
            remember("similarity", lambda: packed_similarity(similarity_of(self.terms(documents))))
        )

    def _read_terms(self, documents: tuple[Document, ...]) -> Terms:
        with self.view.catalog() as catalog:
            catalog.snapshot()
            bags, vocabulary = catalog.bags([document.id for document in documents]), catalog.vocabulary()
        starts = np.cumsum([0, *(len(bag.words) // 4 for bag in bags)]).astype(np.int32)
        columns = np.frombuffer(bytearray().join(bag.words for bag in bags), np.int32)
        values = np.frombuffer(b"".join(bag.counts for bag in bags), np.int32).astype(np.float32)
        in_head = np.frombuffer(b"".join(bag.head_counts for bag in bags), np.int32).astype(np.float32)
        del bags
        counts = csr_array((values, columns, starts), shape=(len(documents), len(vocabulary)))
        spoken = ["" if self.settings.language else document.language for document in documents]
        names, written_in = np.unique([*spoken, ""], return_inverse=True)
        return fold_terms(
            counts, in_head, vocabulary, [self._language(name) for name in names.tolist()], written_in[:-1]
        )

    def _language(self, name: str) -> Language:
        """A document that shows no language may be in any of the collection's."""
        if not name:
            return Language(self.stop_words, self.stem)
        own = self.settings._replace(language=name)
        return Language(stop_words_for(self.view, own), stemmers_for(self.view, own)[0])


def _remembered(index: Path, key: bytes, make: Callable[[], Arrays]) -> Arrays:
    """`key` stands for all that the arrays depend on, so finding them changes only the time taken."""
    path = index / MATRICES / f"{hashlib.sha256(key).hexdigest()[:32]}.npz"
    # The archive's checksums show damage. A cache that cannot be read or written is merely slow.
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        arrays = dict(np.load(file))
        path.touch()
        return arrays
    arrays = make()
    with suppress(OSError):
        _save(path, arrays)
    return arrays


def _save(path: Path, arrays: Arrays) -> None:
    # Its parent is not made: an index that has been forgotten meanwhile stays so.
    path.parent.mkdir(mode=0o700, exist_ok=True)
    newest_first = sorted(path.parent.glob("*.npz"), key=lambda file: -file.stat().st_mtime_ns)
    for old in newest_first[_MOST_FILES - 1 :]:
        old.unlink()
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        np.savez(draft, allow_pickle=False, **arrays)
        draft.replace(path)
