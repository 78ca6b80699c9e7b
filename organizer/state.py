"""Where docorg keeps what it stores: never in the user's folder."""

import hashlib
import os
from pathlib import Path
from typing import Literal

from organizer.errors import DocorgError, cause


def directory(kind: Literal["cache", "data", "config"]) -> Path:
    if home := os.environ.get("DOCORG_HOME"):
        return Path(home).expanduser().resolve() / ("" if kind == "config" else kind)
    import platformdirs

    place: Path = getattr(platformdirs, f"user_{kind}_path")("docorg", appauthor=False)
    return place.resolve()


def state_directory(kind: Literal["cache", "data"], root: Path) -> Path:
    """Where one folder's index ("cache") or its journal and review ("data") are kept."""
    return directory(kind) / "folders" / hashlib.sha256(os.fsencode(root)).hexdigest()[:20]


def make_private(state: Path) -> Path:
    """Create a state directory that its owner alone can enter."""
    try:
        for level in (state.parent.parent, state.parent, state):
            level.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise DocorgError(
            f"Cannot create {state}: {cause(error)}. Set DOCORG_HOME to a writable folder."
        ) from error
    return state


def touch_private(path: Path) -> Path:
    if not path.exists():
        make_private(path.parent)
        path.touch(mode=0o600)
    return path


def erase_state(root: Path) -> None:
    """Remove all that is kept about a scratch folder, its journal included."""
    import shutil

    for kind in ("cache", "data"):
        shutil.rmtree(state_directory(kind, root), ignore_errors=True)
    state_directory("cache", root).with_suffix(".lock").unlink(missing_ok=True)
