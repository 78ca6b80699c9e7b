"""`.docorgignore` files, which work as `.gitignore` does: at any level, the deepest having the last word.

Letter case is ignored, so that `*.pdf` also keeps `SCAN.PDF` private.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from organizer.errors import DocorgError
from organizer.model import ancestors, parent_of
from organizer.text.words import normalize

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILE = ".docorgignore"


class IgnoreRules:
    def __init__(self, root: Path) -> None:
        self._root = root
        # Those of the folders above the root, nearest first, each with the way down to it.
        self._outer = [
            (f"{root.relative_to(parent).as_posix()}/", spec)
            for parent in root.parents
            if (spec := _read(parent))
        ]
        self._inner: dict[str, GitIgnoreSpec] = {}

    def __bool__(self) -> bool:
        return bool(self._outer or self._inner)

    def enter(self, folder: str) -> None:
        if spec := _read(self._root / folder):
            self._inner[folder] = spec

    def match(self, path: str) -> bool:
        """A folder's path ends in `/`."""
        if not (self._outer or self._inner):
            return False
        levels = reversed(["", *ancestors(parent_of(path.removesuffix("/")))])
        rules = [
            (path[len(level) + bool(level) :], self._inner[level]) for level in levels if level in self._inner
        ]
        for relative, spec in rules + [(way + path, spec) for way, spec in self._outer]:
            verdict = spec.check_file(normalize(relative).lower()).include
            if verdict is not None:
                return verdict
        return False


def _read(folder: Path) -> "GitIgnoreSpec | None":
    path = folder / IGNORE_FILE
    if not os.path.isfile(path):
        return None
    from pathspec import GitIgnoreSpec

    from organizer.extract.decoding import decode

    # Going on without the rules would index and move just what the user wants left alone.
    try:
        return GitIgnoreSpec.from_lines(normalize(decode(path.read_bytes())).lower().splitlines())
    except (OSError, ValueError, DocorgError) as error:
        raise DocorgError(f"Cannot use {path}: {error}. Correct or remove it.") from error
