"""The folders whose protection as a project the user has lifted. That is user data, and follows them."""

from pathlib import Path
from typing import Any

from organizer import storage
from organizer.errors import DocorgError
from organizer.state import directory
from organizer.state.identity import Identity, identify

VERSION = 1


class Lifted:
    def __init__(self) -> None:
        self.folders = _load()

    def __contains__(self, folder: Path) -> bool:
        present = identify(folder) if self.folders else None
        return present is not None and any(each.has_become(present) for each in self.folders)


def lift(folder: Path) -> bool:
    """Let files move in this folder, though it is a project or part of one. False if that was so already."""
    from organizer.scan.projects import is_key_store

    if is_key_store(folder):
        raise DocorgError(f"{folder} holds keys, which docorg never moves.")
    lifted, present = Lifted(), identify(folder)
    if present is None or folder in lifted:
        return False
    _save([*lifted.folders, present])
    return True


def restore(folder: Path) -> bool:
    """Protect the folder again. False if it was never otherwise."""
    before, present = _load(), identify(folder)
    after = [
        each for each in before if not (each.has_become(present) if present else each.path == str(folder))
    ]
    if after != before:
        _save(after)
    return after != before


def _path() -> Path:
    return directory("data") / "unprotected.json"


def _load() -> list[Identity]:
    def parse(stored: Any) -> list[Identity]:
        return list(map(Identity.from_json, stored["folders"]))

    return storage.read_versioned(_path(), VERSION, "which protections are lifted", parse) or []


def _save(folders: list[Identity]) -> None:
    storage.write_versioned(_path(), VERSION, folders=[each._asdict() for each in folders])
