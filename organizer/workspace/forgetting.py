"""Deleting what is stored about folders."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from organizer.errors import DocorgError
from organizer.index.store import Index
from organizer.model import is_within
from organizer.moves.adopting import last_path
from organizer.moves.journal import FILE_NAME
from organizer.plan.saved_review import SavedReview
from organizer.scan.walk import walk
from organizer.settings import Settings
from organizer.state.folders import RECORD, State, all_states, with_state
from organizer.state.identity import identify
from organizer.workers.progress import Progress


class Forgotten(NamedTuple):
    """`parents` are the folders above, whose indexes held documents of this one."""

    had_index: bool
    parents: tuple[Path, ...]


class Stored(NamedTuple):
    """What is kept about one folder. Its `path` is "" where 0.1.0 left no trace of it."""

    state: State
    path: str
    gone: bool
    size: int
    has_history: bool


def forget(index: Index, progress: Progress) -> Forgotten:
    """Take a folder's documents out of every index: its own, its subfolders' and its parents'."""
    root, inner = index.root, []
    with suppress(DocorgError):  # the text of a folder that is gone is just what a user may want rid of
        inner = [root / folder for folder in walk(root, progress).folders if folder]
    inner += [Path(s.owner.path) for s in all_states() if s.owner and root in Path(s.owner.path).parents]
    had_index = False
    for folder in with_state([root, *dict.fromkeys(inner)]):
        SavedReview(folder).save(None)  # which quotes titles and words from the index
        had_index |= (index if folder == root else Index(folder, Settings())).forget(progress)
    parents = [parent for parent in with_state(root.parents) if _purge(parent, root, progress)]
    return Forgotten(had_index or bool(parents), tuple(parents))


def purge_other_indexes(root: Path, progress: Progress) -> None:
    """Take this folder's deleted files out of the indexes of its parents and subfolders too."""
    owners = (Path(state.owner.path) for state in all_states() if state.owner)
    for other in [path for path in owners if root in path.parents or path in root.parents]:
        index, inner = (
            Index(other, Settings()),
            root.relative_to(other).as_posix() if other in root.parents else "",
        )
        gone = {p for p in index.known_documents() if is_within(p, inner) and not os.path.lexists(other / p)}
        if gone and index.purge(gone.__contains__, progress):
            SavedReview(other).purge(index.known_documents())


def stored_folders() -> list[Stored]:
    found = []
    for state in map(_followed, all_states()):
        if kept := _files(state):
            path, size = last_path(state), sum(file.stat().st_size for file in kept)
            gone = not (path and state.is_at(Path(path)))
            found.append(Stored(state, path, gone, size, any(file.name == FILE_NAME for file in kept)))
    return sorted(found, key=lambda each: each.path)


def erase(stored: Stored) -> None:
    """With no path to go by, the folder may well be there, so its user's decisions stay."""
    stored.state.erase(("cache", "data") if stored.path else ("cache",))


def erase_bare_records() -> None:
    """Of folders that are gone, and about which nothing but the path was kept."""
    for state in all_states():
        if state.owner and not state.is_at(Path(state.owner.path)) and not _files(state):
            state.erase()


def _files(state: State) -> list[Path]:
    files = (file for kind in ("cache", "data") for file in state.directory(kind).rglob("*"))
    return [file for file in files if file.name != RECORD and file.suffix != ".lock" and file.is_file()]


def _purge(parent: Path, root: Path, progress: Progress) -> bool:
    inner, index = root.relative_to(parent).as_posix(), Index(parent, Settings())
    # The index may still know the folder by a name that it had before.
    purged = index.purge(lambda path: is_within(path, inner) or not os.path.lexists(parent / path), progress)
    if purged:
        SavedReview(parent).purge(index.known_documents())
    return purged > 0


def _followed(state: State) -> State:
    """The state with its folder's new name, if that was renamed in its place and not opened since."""
    owner = state.owner
    if owner is None or not owner.birth_ns or state.is_at(Path(owner.path)):
        return state
    with suppress(OSError):
        for beside in Path(owner.path).parent.iterdir():
            if (present := identify(beside)) and owner.has_become(present):
                state.assign(present)
                return State(state.key, present)
    return state
