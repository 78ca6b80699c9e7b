"""Each document's embedding, made once and kept under its catalog id, which a move does not change."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from organizer.index.view import View
from organizer.model import Document
from organizer.semantic.encoder import VERSION, embed
from organizer.semantic.excerpts import excerpt
from organizer.workers.compute import Compute
from organizer.workers.progress import Stage

# Documents between saves, which is all that a cancelled run loses.
ROUND = 192
PER_TASK = 8
OPENING = 20_000


def embed_documents(
    view: View, documents: Sequence[Document], model: Path, compute: Compute
) -> NDArray[np.float32]:
    made_by = f"{VERSION}/{model.name}"
    with view.catalog() as catalog:
        vectors = catalog.vectors([document.id for document in documents], made_by)
        missing = [document for document in documents if document.id not in vectors]
        for start in range(0, len(missing), ROUND):
            compute.progress.report(Stage.EMBEDDING, start, len(missing))
            some = missing[start : start + ROUND]
            excerpts = [excerpt(document.title, catalog.opening(document.id, OPENING)) for document in some]
            tasks = [excerpts[at : at + PER_TASK] for at in range(0, len(some), PER_TASK)]
            rows = np.vstack(compute.map(_embed, tasks, model))
            made = {document.id: row.tobytes() for document, row in zip(some, rows, strict=True)}
            catalog.save_vectors(made.items(), made_by)
            catalog.commit()
            vectors |= made
    return np.vstack([np.frombuffer(vectors[document.id], np.float32) for document in documents])


def _embed(excerpts: list[str], model: Path) -> NDArray[np.float32]:
    return embed(model, excerpts)
