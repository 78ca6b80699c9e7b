"""Handing a folder the history and decisions that are stored for the one it used to be."""

import os
from contextlib import suppress
from pathlib import Path

from organizer.errors import DocorgError
from organizer.moves.journal import FILE_NAME, journal_path, open_journal
from organizer.moves.steps import Disk, matches
from organizer.state.folders import RECORD, State, all_states, state_of


def last_path(state: State) -> str:
    """Where the state's folder was last seen, or "" if nothing tells. 0.1.0 noted that only for runs."""
    if state.owner:
        return state.owner.path
    journal = state.directory("data") / FILE_NAME
    with suppress(DocorgError):
        if journal.exists():
            with open_journal(journal) as opened:
                return opened.last_root()
    return ""


def predecessors(root: Path, path: Path) -> list[State]:
    """The states with user data of other folders that stood at `path`, the latest last."""
    own = state_of(root).key
    found = [state for state in all_states() if state.key != own and last_path(state) == str(path)]
    gone = [state for state in found if _user_data(state) and not state.is_at(path)]
    return sorted(gone, key=lambda state: max(file.stat().st_mtime_ns for file in _user_data(state)))


def adopt(root: Path, former: Path) -> None:
    """For a copy that replaces its original, which the file system cannot tell from a stranger."""
    states = predecessors(root, former)
    if not states:
        raise DocorgError(
            f"Nothing is stored for a folder that is gone from {former}. `docorg forget` lists what is."
        )
    if journal_path(root).exists():
        raise DocorgError(f"{root} has a history of its own, so it cannot take on another.")
    _take_over(root, states[-1])


def adopt_if_renamed_before_upgrade(root: Path) -> None:
    """0.1.0 recorded no identity, but the files that it moved still show which folder is which."""
    disk = Disk(root)
    for state in all_states():
        if state.owner is None and (path := last_path(state)) and not os.path.lexists(path):
            with open_journal(state.directory("data") / FILE_NAME) as journal:
                moves = [entry.move for entry in journal.entries("moved")]
            found = ((move, disk.status(move.target)) for move in moves)
            if any(at and matches(at, move.stamp) and at.st_ino == move.inode for move, at in found):
                _take_over(root, state)
                return


def _take_over(root: Path, state: State) -> None:
    home = state_of(root).directory("data")
    for file in _user_data(state):
        if not (home / file.name).exists():
            file.rename(home / file.name)
    state.erase()


def _user_data(state: State) -> list[Path]:
    return [
        file for file in state.directory("data").glob("*") if file.name != RECORD and file.suffix != ".lock"
    ]
