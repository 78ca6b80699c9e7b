"""How near each document is in meaning to a description, by the embeddings that the index has."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from organizer.index.view import View
from organizer.semantic.encoder import DIMENSIONS, VERSION, embed

NEAREST = 30


class Meanings:
    def __init__(self, view: View, model: Path) -> None:
        with view.catalog() as catalog:
            stored = catalog.vectors(list(view.by_id), f"{VERSION}/{model.name}")
        self._model = model
        self._ids = np.array(list(stored), np.int64)
        self._rows = np.frombuffer(b"".join(stored.values()), np.float32).reshape(-1, DIMENSIONS)

    def cosines(
        self, description: str, also: Collection[int], allowed: Collection[int] | None
    ) -> dict[int, float]:
        """Of the nearest documents that are `allowed`, and of those in `also`."""
        cosines = self._rows @ embed(self._model, [description])[0]
        rows = (
            np.arange(len(cosines)) if allowed is None else np.flatnonzero(np.isin(self._ids, list(allowed)))
        )
        if len(rows) > NEAREST:
            rows = rows[np.argpartition(-cosines[rows], NEAREST)[:NEAREST]]
        rows = np.union1d(rows, np.flatnonzero(np.isin(self._ids, list(also))))
        return dict(zip(self._ids[rows].tolist(), cosines[rows].tolist(), strict=True))
