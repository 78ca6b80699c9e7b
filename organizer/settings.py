"""Options and the config file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from organizer.errors import UsageError
from organizer.model import METHODS
from organizer.state import directory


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
    viewer: str = ""
    theme: str = "textual-dark"
    names: Mapping[str, str] = {}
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
