"""Documents that are alike: the nearest to one, exact copies, and versions."""

import hashlib
import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from pathlib import Path

from organizer.cluster.similar import near_copies, nearest
from organizer.errors import DocorgError
from organizer.facts.kinds.codes import Kind
from organizer.index.corpus import Corpus, in_content_order
from organizer.index.files import open_regular
from organizer.index.reasons import explain
from organizer.model import Document, DuplicateGroup, Hit
from organizer.model.duplicates import is_set_aside
from organizer.workers.progress import Progress

# Bytes. Files that only happen to be of one size differ this early.
_FIRST_BYTES = 1 << 16
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_AMOUNT = re.compile(r"(?<=[$€£¥₹]) ?\d[\d.,]*\d|(?<![\d.,])\d[\d.,]*+(?= ?(?:[$€£]|EUR|USD|CHF|GBP))")
# What these say is in their figures. So it is in any text with this many of them to a word.
_KINDS_OF_FIGURES = frozenset(
    {Kind.INVOICE, Kind.RECEIPT, Kind.STATEMENT, Kind.PAYSLIP, Kind.TAX_FORM, Kind.TICKET, Kind.SPREADSHEET}
)
_FIGURES_PER_WORD = 0.1


def similar(corpus: Corpus, path: str, limit: int) -> list[Hit]:
    wanted = corpus.view.documents.get(path)
    if wanted is None:
        raise DocorgError(f"{path} is not among this folder's indexed files. Give its path below the folder.")
    if wanted.reason:
        raise DocorgError(f"{path} has no text to compare: {explain(wanted, corpus.settings)}.")
    documents = in_content_order(
        d
        for d in corpus.view.documents.values()
        if not d.reason and (d is wanted or not is_set_aside(d.path))
    )
    found = nearest(corpus.terms(documents), documents.index(wanted), limit, corpus.embeddings(documents))
    return [Hit(documents[row].path, documents[row].label, round(score, 3)) for row, score in found]


def duplicates(corpus: Corpus, root: Path) -> list[DuplicateGroup]:
    """A near group names each version once; its identical copies have a group of their own."""
    documents = corpus.view.documents.values()
    identical = identical_sets(documents, root, corpus.progress)
    spare = {document.path for same in identical for document in same[1:]}
    versions = in_content_order(
        d for d in documents if not (d.reason or d.path in spare or is_set_aside(d.path))
    )
    alike = near_copies(corpus.terms(versions)) if len(versions) > 1 else []
    near = (paths for rows in alike for paths in _with_equal_figures(corpus, [versions[row] for row in rows]))
    return sorted(
        [DuplicateGroup("identical", tuple(document.path for document in same)) for same in identical]
        + [DuplicateGroup("near", paths) for paths in near]
    )


def _with_equal_figures(corpus: Corpus, alike: list[Document]) -> Iterator[tuple[str, ...]]:
    """Twelve monthly statements have the same words, and none is a copy of another."""
    groups: dict[int, list[str]] = {}
    is_published = any(document.kind in (Kind.PAPER, Kind.BOOK) for document in alike)
    with corpus.view.catalog() as catalog:
        for document in alike:
            corpus.progress.check()
            # Versions of a paper differ in their figures and are versions still.
            figures = frozenset() if is_published else _telling_figures(document, catalog.text(document.id))
            groups.setdefault(hash(figures), []).append(document.path)
    return (tuple(sorted(paths)) for paths in groups.values() if len(paths) > 1)


def _telling_figures(document: Document, text: str) -> frozenset[str]:
    figures = _FIGURE.findall(text)
    if document.kind in _KINDS_OF_FIGURES or len(figures) >= _FIGURES_PER_WORD * len(text.split()):
        return frozenset(figures)
    return frozenset(_AMOUNT.findall(text))


def identical_sets(
    documents: Iterable[Document], root: Path, progress: Progress, involving: Collection[str] | None = None
) -> list[list[Document]]:
    """Sets of two or more, each in the order of its paths. Empty files and those set aside are in none."""

    def hashed(document: Document, length: int | None) -> bytes:
        progress.check()
        return _digest(root / document.path, length)

    found = []
    counted = (document for document in documents if not is_set_aside(document.path))
    for alike in _sharing(counted, lambda document: document.size):
        if involving is not None and not any(document.path in involving for document in alike):
            continue
        # Pictures and archives are not read whole for the index.
        if all(document.digest for document in alike):
            found += _sharing(alike, lambda document: document.digest)
            continue
        for starting_alike in _sharing(alike, lambda document: hashed(document, _FIRST_BYTES)):
            found += _sharing(starting_alike, lambda document: hashed(document, None))
    return [sorted(same, key=lambda document: document.path) for same in found]


def _sharing(documents: Iterable[Document], key: Callable[[Document], Hashable]) -> list[list[Document]]:
    groups: dict[Hashable, list[Document]] = {}
    for document in documents:
        groups.setdefault(key(document), []).append(document)
    return [group for shared, group in groups.items() if shared and len(group) > 1]


def _digest(path: Path, length: int | None) -> bytes:
    """Empty for a file that cannot be read, which is then no one's copy."""
    try:
        with open_regular(str(path)) as file:
            return (
                hashlib.sha256(file.read(length)) if length else hashlib.file_digest(file, "sha256")
            ).digest()
    except OSError:
        return b""
