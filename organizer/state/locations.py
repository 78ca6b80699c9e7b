"""docorg's own directories, and private files in them."""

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


def write_whole(path: Path, data: bytes) -> None:
    """Replace a private file, whole or not at all."""
    draft = make_private(path.parent) / f"{path.name}.{os.urandom(6).hex()}.draft"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise DocorgError(f"Cannot save {path}: {cause(error)}.") from error
