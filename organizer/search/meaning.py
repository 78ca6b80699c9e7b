"""How near each document is in meaning to a description, by the embeddings that the index has."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from organizer.index.fulltext.conditions import AllOf
from organizer.index.view import View
from organizer.search.close import MOST_CLOSE
from organizer.search.resolving import Resolved
from organizer.semantic.encoder import DIMENSIONS, VERSION, embed


class Meanings:
    def __init__(self, view: View, model: Path) -> None:
        self._view, self._model = view, model
        self._load()

    def cosines(self, query: Resolved, also: Collection[int]) -> dict[int, float]:
        """Of the nearest documents that meet what is strict in the query, and of those in `also`."""
        # Embeddings may have been made in the background since.
        if self._stored(self._missing[:1] + self._missing[-1:]):
            self._load()
        ids, embeddings = self._table
        cosines = embeddings @ embed(self._model, [" ".join(query.loose_words)])[0]
        rows = np.arange(len(ids))
        if query.binding:
            _, allowed = self._view.fulltext.search(AllOf(query.binding), len(self._view.documents))
            rows = rows[np.isin(ids, list(allowed))]
        if len(rows) > MOST_CLOSE:
            rows = rows[np.argpartition(-cosines[rows], MOST_CLOSE)[:MOST_CLOSE]]
        rows = np.union1d(rows, np.flatnonzero(np.isin(ids, list(also))))
        return dict(zip(ids[rows].tolist(), cosines[rows].tolist(), strict=True))

    def _load(self) -> None:
        readable = [document.id for document in self._view.documents.values() if not document.reason]
        stored = self._stored(readable)
        self._missing = [id for id in readable if id not in stored]
        embeddings = np.frombuffer(b"".join(stored.values()), np.float32).reshape(-1, DIMENSIONS)
        self._table = np.array(list(stored), np.int64), embeddings

    def _stored(self, ids: list[int]) -> dict[int, bytes]:
        with self._view.catalog() as catalog:
            return catalog.vectors(ids, f"{VERSION}/{self._model.name}")
