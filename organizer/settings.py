"""Options, the config file, and where state lives."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from organizer.errors import DocorgError, UsageError, cause
from organizer.model import METHODS


class Settings(NamedTuple):
    """An empty `language` or `stemmer` follows the documents; 0 `workers` means one for each core."""

    method: str = "knmf"
    language: str = ""
    stemmer: str = ""
    semantic: bool = False
    model: str = ""
    ocr: bool = True
    workers: int = 0
    scheduler: str = ""
    theme: str = "textual-dark"
    keys: Mapping[str, str] = {}

    def override(self, **options: Any) -> "Settings":
        """These settings with every option that is not None."""
        given = {name: value for name, value in options.items() if value is not None}
        for name, value in given.items():
            if name not in self._fields:
                raise UsageError(f"Unknown setting {name!r}. The settings are: {', '.join(self._fields)}.")
            wanted = type(self._field_defaults[name])
            if type(value) is not wanted:
                raise UsageError(f"{name} must be of type {wanted.__name__}, not {value!r}.")
        settings = self._replace(**given)
        if settings.method not in METHODS:
            raise UsageError(f"Unknown method {settings.method!r}. Choose from: {', '.join(METHODS)}.")
        if settings.workers < 0:
            raise UsageError("workers cannot be negative.")
        if not all(isinstance(key, str) for key in settings.keys.values()):
            raise UsageError('Each entry of [keys] must be a string, such as accept = "space".')
        return settings


def load_settings() -> Settings:
    path = directory("config") / "config.toml"
    if not path.exists():
        return Settings()
    import tomllib

    try:
        return Settings().override(**tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, UsageError) as error:
        raise UsageError(f"In {path}: {error}") from error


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
