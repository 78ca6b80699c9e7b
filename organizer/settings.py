"""Options and the config file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from organizer import storage
from organizer.errors import UsageError
from organizer.model import METHODS
from organizer.state import directory

ANSWERS_VERSION = 1


class Rule(NamedTuple):
    query: str
    folder: str


class Options(TypedDict, total=False):
    """The settings as keywords. None leaves one as it is."""

    method: str | None
    language: str | None
    stemmer: str | None
    semantic: bool | None
    model: str | None
    ocr: bool | None
    workers: int | None
    scheduler: str | None
    viewer: str | None
    theme: str | None
    names: dict[str, str] | None
    rules: list[dict[str, str]] | None
    keys: dict[str, str] | None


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
    rules: tuple[Rule, ...] = ()
    keys: Mapping[str, str] = {}

    def override(self, **options: Any) -> "Settings":
        """These settings with every option that is not None."""
        given = {name: value for name, value in options.items() if value is not None}
        if "rules" in given:
            given["rules"] = checked_rules(given["rules"])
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


def checked_rules(written: Any) -> tuple[Rule, ...]:
    try:
        rules = tuple(Rule(each["query"].strip(), each["folder"].strip().strip("/")) for each in written)
        if all(map(all, rules)) and all(len(each) == len(Rule._fields) for each in written):
            return rules
    except (TypeError, KeyError, AttributeError):
        pass
    raise UsageError(
        'Each rule needs just a query and a folder, such as query = "hetzner", folder = "Bills".'
    )


def load_settings() -> Settings:
    settings, path = Settings(semantic=bool(model_answer())), directory("config") / "config.toml"
    if not path.exists():
        return settings
    import tomllib

    try:
        return settings.override(**tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, UsageError) as error:
        raise UsageError(f"In {path}: {error}") from error


def model_answer() -> bool | None:
    """What the user said to the embedding model in the interface; None until then."""
    return storage.read_versioned(
        _answers(), ANSWERS_VERSION, "your answer", lambda stored: bool(stored["model"])
    )


def remember_model_answer(wanted: bool) -> None:
    storage.write_versioned(_answers(), ANSWERS_VERSION, model=wanted)


def _answers() -> Path:
    return directory("data") / "answers.json"
