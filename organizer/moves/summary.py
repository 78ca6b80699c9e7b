"""Moves in words, so that the question and the result count and name them alike, wherever they are shown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from organizer.model import Move, name_of, parent_of
from organizer.text.display import counted


class Destination(NamedTuple):
    folder: str
    moves: list[Move]


def question(moves: Sequence[Move], back: bool = False) -> str:
    if back:
        return f"Move {counted(len(moves), 'file')} back?"
    verb = "Move" if any(move.changes_folder for move in moves) else "Rename"
    return f"{verb} {counted(len(moves), 'file')}?"


def account(moves: Sequence[Move], back: bool = False, done: bool = True) -> str:
    """Such as "Moved 19 files into 3 folders, 4 of them with new names", without a full stop."""
    files, moved = counted(len(moves), "file"), "Moved" if done else "Moves"
    renamed = sum(move.renames for move in moves)
    folders = {parent_of(move.target) for move in moves if move.changes_folder}
    if back:
        some = "" if renamed == len(moves) else f" {renamed:,} of them"
        names = f",{some} with {'its old name' if renamed == 1 else 'their old names'}"
        return f"{moved} {files} back{names if renamed else ''}"
    if not folders:
        return f"{'Renamed' if done else 'Renames'} {files}"
    in_place = sum(not move.changes_folder for move in moves)
    going = f"{files}: {len(moves) - in_place:,}" if in_place else files
    parts = [f"{moved} {going} into {counted(len(folders), 'folder')}"]
    if named := renamed - in_place:
        some = "" if renamed == len(moves) else f"{named:,} of them "
        parts.append(f"{some}with {'a new name' if named == 1 else 'new names'}")
    return ", ".join(parts + [f"{in_place:,} renamed in place"] * bool(in_place))


def by_destination(moves: Iterable[Move]) -> list[Destination]:
    """By their new names, which keeps companions together."""
    folders: dict[str, list[Move]] = {}
    for move in sorted(moves, key=lambda move: move.target.lower()):
        folders.setdefault(parent_of(move.target), []).append(move)
    return [Destination(name, folders[name]) for name in sorted(folders, key=lambda name: name.split("/"))]


def old_and_new(move: Move) -> tuple[str, str]:
    """A file as it is listed under its destination: where it is now, and its new name if it gets one."""
    return move.source if move.changes_folder else name_of(move.source), name_of(move.target) * move.renames
