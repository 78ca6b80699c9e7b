"""Documents that are alike: the nearest to one, and copies of each other."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from organizer.cluster.similar import near_copies, nearest
from organizer.errors import DocorgError
from organizer.index.corpus import Corpus, in_content_order
from organizer.index.ingest import DIGEST_BYTES, open_regular
from organizer.model import Document, DuplicateGroup, Hit


def similar(corpus: Corpus, path: str, limit: int) -> list[Hit]:
    wanted = corpus.view.documents.get(path)
    if wanted is None:
        raise DocorgError(f"{path} is not among this folder's indexed files. Give its path below the folder.")
    if wanted.reason:
        raise DocorgError(f"{path} has no text to compare: {wanted.reason}.")
    documents = in_content_order(d for d in corpus.view.documents.values() if not d.reason)
    found = nearest(corpus.terms(documents), documents.index(wanted), limit, corpus.embeddings(documents))
    return [Hit(documents[row].path, documents[row].label, round(score, 3)) for row, score in found]


def duplicates(corpus: Corpus, root: Path) -> list[DuplicateGroup]:
    """A near group names each version once; its identical copies have a group of their own."""
    copies: dict[tuple[int, bytes], list[Document]] = {}
    for size, alike in _by_size(corpus.view.documents.values()).items():
        # Pictures and archives are never read for the index, and only equal sizes can be copies.
        must_read = len(alike) > 1 and not all(document.digest for document in alike)
        for document in sorted(alike, key=lambda document: document.path):
            corpus.progress.check()
            digest = document.digest or (_digest(root / document.path) if must_read else b"")
            if size and digest:
                copies.setdefault((size, digest), []).append(document)
    versions = in_content_order(same[0] for same in copies.values() if not same[0].reason)
    near = near_copies(corpus.terms(versions)) if len(versions) > 1 else []
    return sorted(
        [
            DuplicateGroup("identical", tuple(d.path for d in same))
            for same in copies.values()
            if len(same) > 1
        ]
        + [DuplicateGroup("near", tuple(sorted(versions[row].path for row in rows))) for rows in near]
    )


def _by_size(documents: Iterable[Document]) -> dict[int, list[Document]]:
    found: dict[int, list[Document]] = {}
    for document in documents:
        found.setdefault(document.size, []).append(document)
    return found


def _digest(path: Path) -> bytes:
    try:
        with open_regular(str(path)) as file:
            return hashlib.file_digest(file, "sha256").digest()[:DIGEST_BYTES]
    except OSError:
        return b""
