"""Arrays that take long to work out for many documents, kept beside the index.

A file's name stands for all that its arrays depend on, so finding it changes only the time taken.
"""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from organizer.cluster.arrays import Arrays

FOLDER = "matrices"
# A plan needs two or three, and each is about as large as the catalog's word counts.
MOST_FILES = 4


def remembered(index: Path, key: bytes, make: Callable[[], Arrays]) -> Arrays:
    path = index / FOLDER / f"{hashlib.sha256(key).hexdigest()[:32]}.npz"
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
    for old in newest_first[MOST_FILES - 1 :]:
        old.unlink()
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        np.savez(draft, allow_pickle=False, **arrays)
        draft.replace(path)
