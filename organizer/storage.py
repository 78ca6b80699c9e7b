"""Small files of the user's own data: written whole or not at all, and never read as empty when damaged."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from organizer.errors import DocorgError, cause
from organizer.state import make_private, write_whole
from organizer.workers.lock import exclusively
from organizer.workers.progress import Progress

Stored = TypeVar("Stored")


def write_versioned(path: Path, version: int, **content: object) -> None:
    write_whole(path, json.dumps({"version": version, **content}).encode())


def read_versioned(path: Path, version: int, holding: str, parse: Callable[[Any], Stored]) -> Stored | None:
    """None if there is no such file. `parse` gets its JSON, and may fail as it likes on the wrong shape."""
    if not path.exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] > version:
            raise DocorgError(f"{path} was written by a newer docorg. Upgrade docorg.")
        return parse(stored)
    except OSError as error:
        raise DocorgError(f"Cannot read {path}: {cause(error)}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DocorgError(f"{path} is damaged. Delete it to forget {holding}.") from error


def changing(path: Path) -> AbstractContextManager[None]:
    """Hold this from reading a file to writing it again, so that no other docorg comes in between."""
    return exclusively(make_private(path.parent) / f"{path.stem}.lock", Progress())


def edition(path: Path) -> tuple[int, int] | None:
    """Differs after every write, and is None while there is no file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_ino
