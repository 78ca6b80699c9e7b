"""Which stored state belongs to which folder.

A state has a key, which names its two directories, and a record of its folder's identity. The key never
changes; the record follows the folder. 0.1.0 kept no record, and its key was the hash of the path.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from organizer.errors import DocorgError
from organizer.state.identity import Identity, identify
from organizer.state.locations import directory, write_whole

Kind = Literal["cache", "data"]
RECORD = "folder.json"
_KINDS: tuple[Kind, ...] = ("cache", "data")


class State(NamedTuple):
    key: str
    owner: Identity | None

    def directory(self, kind: Kind) -> Path:
        return directory(kind) / "folders" / self.key

    def is_at(self, folder: Path) -> bool:
        present = identify(folder)
        return present is not None and (
            self.owner.has_become(present) if self.owner else self.key == _key(folder)
        )

    def erase(self, kinds: tuple[Kind, ...] = _KINDS) -> None:
        """Remove all of it, the journal included."""
        import shutil

        for kind in kinds:
            with suppress(FileNotFoundError):
                shutil.rmtree(self.directory(kind))
        self.directory("cache").with_suffix(".lock").unlink(missing_ok=True)

    def assign(self, owner: Identity | None) -> None:
        if owner and owner != self.owner:
            with suppress(DocorgError):  # whoever goes on to store something there is told
                write_whole(self.directory("data") / RECORD, json.dumps(owner._asdict()).encode())


def state_directory(kind: Kind, root: Path) -> Path:
    """Where one folder's index ("cache") or its journal and decisions ("data") are kept."""
    return state_of(root).directory(kind)


def state_of(root: Path) -> State:
    """The folder's state, which is begun if it has none."""
    present = identify(root)
    state = _stored(_key(root))
    if state.owner != present or present is None:
        state = _find(root, present, all_states()) or state
    if present and state.owner and not state.owner.has_become(present):
        state = State(_key(root, present), None)
    state.assign(present)
    return State(state.key, present or state.owner)


def with_state(folders: Iterable[Path]) -> list[Path]:
    """Those of the folders that have a state already."""
    states = all_states()
    return [folder for folder in folders if _find(folder, identify(folder), states)]


def all_states() -> list[State]:
    keys: set[str] = set()
    for kind in _KINDS:
        with suppress(OSError):
            keys.update(name for name in os.listdir(directory(kind) / "folders") if name.isalnum())
    return [_stored(key) for key in sorted(keys)]


def erase_state(root: Path) -> None:
    """Remove all that is kept about a scratch folder."""
    if state := _find(root, identify(root), all_states()):
        with suppress(OSError):
            state.erase()


def _find(root: Path, present: Identity | None, states: list[State]) -> State | None:
    recorded = [(state.owner, state) for state in states if state.owner]
    # A folder that is gone is known by its last path alone.
    fitting = [
        (owner.path == str(root), owner.inode == (present and present.inode), owner.birth_ns, state)
        for owner, state in recorded
        if (owner.has_become(present) if present else owner.path == str(root))
    ]
    if fitting:
        return max(fitting)[-1]
    unrecorded = State(_key(root), None)
    return unrecorded if unrecorded in states else None


def _stored(key: str) -> State:
    try:
        record = json.loads((State(key, None).directory("data") / RECORD).read_bytes())
        return State(key, Identity.from_json(record))
    except (OSError, ValueError, KeyError, TypeError):
        return State(key, None)


def _key(root: Path, successor: Identity | None = None) -> str:
    """`successor` is a folder that stands at a path whose key is taken."""
    mark = f"\0{successor.device}:{successor.inode}:{successor.birth_ns}" if successor else ""
    return hashlib.sha256(os.fsencode(f"{root}{mark}")).hexdigest()[:20]
