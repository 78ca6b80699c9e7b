"""Scoring the method against a folder's own subfolders, and exporting its matrices."""

from pathlib import Path

import numpy as np

from organizer.cluster import scoring
from organizer.errors import DocorgError, cause
from organizer.index.corpus import Corpus
from organizer.model import Evaluation
from organizer.plan.sorting import Request, Sorted, sort_documents
from organizer.text.display import printable


def evaluate(corpus: Corpus, k: int | None, automatic: bool, export: Path | None) -> Evaluation:
    """A document's label is the top subfolder that holds it."""
    documents = [d for path, d in corpus.view.documents.items() if "/" in path and not d.reason]
    labels = sorted({document.path.partition("/")[0] for document in documents})
    if len(labels) < 2:
        raise DocorgError("Nothing to score against: the folder needs two or more subfolders of documents.")
    found = sort_documents(corpus, Request(documents, None if automatic else k or len(labels)))
    if export:
        _export(found, export)
    rows = {label: row for row, label in enumerate(labels)}
    columns = {file.path: column for column, folder in enumerate(found.folders) for file in folder.files}
    truth = np.array([rows[document.path.partition("/")[0]] for document in documents])
    placed = np.array([columns.get(document.path, -1) for document in documents])
    return Evaluation(
        scoring.accuracy(truth, placed),
        scoring.nmi(truth, placed),
        tuple(labels),
        tuple(folder.name for folder in found.folders),
        tuple(map(tuple, scoring.confusion(truth, placed).tolist())),
        found.grouping.seconds,
    )


def _export(found: Sorted, folder: Path) -> None:
    from scipy.io import mmwrite

    grouping = found.grouping
    matrices = {"V.mtx": grouping.weights.T, "W.mtx": grouping.topics.T, "H.mtx": grouping.loadings.T}
    lists = {"vocabulary.txt": grouping.words, "documents.txt": [printable(d.path) for d in found.documents]}
    if clash := next((name for name in (*matrices, *lists) if (folder / name).exists()), None):
        raise DocorgError(f"{folder / clash} exists already. Export to another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, matrix in matrices.items():
            with (folder / name).open("xb") as file:
                mmwrite(file, matrix)
        for name, lines in lists.items():
            with (folder / name).open("xb") as file:
                file.write("".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise DocorgError(f"Cannot export to {folder}: {cause(error)}.") from error
