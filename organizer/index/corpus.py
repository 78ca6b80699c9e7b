"""Catalogued documents as the matrices that clustering takes."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from organizer.cluster.terms import Terms, fold_terms
from organizer.index.language import languages_for, stemmers_for, stop_words_for
from organizer.index.view import View
from organizer.model import Document
from organizer.settings import Settings
from organizer.workers.choice import Workers
from organizer.workers.progress import Progress


def in_content_order(documents: Iterable[Document]) -> list[Document]:
    """An order that names and listing cannot change, so neither can change a plan."""
    return sorted(documents, key=lambda document: (document.digest, document.path))


class Corpus:
    def __init__(self, view: View, settings: Settings, progress: Progress) -> None:
        self.view, self.settings, self.progress = view, settings, progress
        self.stem = stemmers_for(view, settings)[0]
        self.stop_words = stop_words_for(view, settings)

    def terms(self, documents: list[Document]) -> Terms:
        with self.view.catalog() as catalog:
            catalog.snapshot()
            bags, vocabulary = catalog.bags([document.id for document in documents]), catalog.vocabulary()
        starts = np.cumsum([0, *(len(words) // 4 for words, _ in bags)]).astype(np.int32)
        columns = np.frombuffer(bytearray().join(words for words, _ in bags), np.int32)
        values = np.frombuffer(b"".join(counts for _, counts in bags), np.int32).astype(np.float32)
        del bags
        counts = csr_array((values, columns, starts), shape=(len(documents), len(vocabulary)))
        return fold_terms(counts, vocabulary, self.stop_words, self.stem)

    def embeddings(self, documents: list[Document]) -> NDArray[np.float32] | None:
        """None unless asked for, and for a collection in a language that the model does not know."""
        if not self.settings.semantic:
            return None
        from organizer.index.embeddings import embed_documents
        from organizer.semantic.model import locate_model

        model = locate_model(
            Path(self.settings.model).expanduser() if self.settings.model else None, self.progress
        )
        if languages_for(self.view, self.settings)[0] != "english":
            return None
        # The model is on this machine, so its workers do this even when a cluster is named.
        with Workers(self.settings.workers).compute(self.progress) as compute:
            return embed_documents(self.view, documents, model, compute)
