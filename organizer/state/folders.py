"""Which stored state belongs to which folder.

A state has a key, which names its two directories, and a record of its folder's identity. The key never
changes; the record follows the folder. 0.1.0 kept no record, and its key was the hash of the path.
"""

import hashlib
import json
import os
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

    def erase(self) -> None:
        """Remove all of it, the journal included."""
        import shutil

        for kind in _KINDS:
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
    state = _find(root, present) or _stored(_key(root))
    if present and state.owner and not state.owner.has_become(present):
        state = State(_key(root, present), None)
    state.assign(present)
    return State(state.key, present or state.owner)


def existing_state(root: Path) -> State | None:
    return _find(root, identify(root))


def all_states() -> list[State]:
    keys: set[str] = set()
    for kind in _KINDS:
        with suppress(OSError):
            keys.update(name for name in os.listdir(directory(kind) / "folders") if name.isalnum())
    return [_stored(key) for key in sorted(keys)]


def erase_state(root: Path) -> None:
    """Remove all that is kept about a scratch folder."""
    if state := existing_state(root):
        with suppress(OSError):
            state.erase()


def _find(root: Path, present: Identity | None) -> State | None:
    usual = _stored(_key(root))
    if usual.owner and usual.owner == present:
        return usual
    recorded = [(state.owner, state) for state in all_states() if state.owner]
    # A folder that is gone is known by its last path alone.
    fitting = [
        (owner.path == str(root), owner.inode == (present and present.inode), owner.birth_ns, state)
        for owner, state in recorded
        if (owner.has_become(present) if present else owner.path == str(root))
    ]
    if fitting:
        return max(fitting)[-1]
    unrecorded = usual.owner is None and any(usual.directory(kind).is_dir() for kind in _KINDS)
    return usual if unrecorded else None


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
