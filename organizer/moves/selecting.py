"""Choosing the moves that an undo takes back."""

from organizer.errors import DocorgError
from organizer.model import is_within, parent_of
from organizer.model.runs import UNDOABLE, Selection
from organizer.moves.journal import Entry
from organizer.moves.trail import Trail


def selected(entries: list[Entry], trail: Trail, selection: Selection) -> list[Entry]:
    """Whole units, in the order of their making."""
    if unknown := set(selection.runs) - {entry.run for entry in entries}:
        raise DocorgError(f"There is no run {min(unknown)} for this folder. `docorg history` lists them.")
    undoable = [
        entry
        for entry in entries
        if entry.move.state in UNDOABLE and (not selection.runs or entry.run in selection.runs)
    ]
    if selection.files or selection.folder is not None:
        units = _units_of_files(undoable, selection.files)
        if selection.folder is not None:
            folder = "" if selection.folder == "." else selection.folder
            units |= _units_in_folder(undoable, trail, folder, wherever_now=bool(selection.runs))
        return [entry for entry in undoable if entry.unit in units]
    return [entry for entry in undoable if selection.runs or entry.run == undoable[-1].run]


def _units_of_files(entries: list[Entry], paths: tuple[str, ...]) -> set[tuple[int, int]]:
    latest = {path: entry.unit for entry in entries for path in (entry.move.source, entry.move.target)}
    for path in paths:
        if path not in latest:
            raise DocorgError(f"No move of {path} is left to undo. `docorg history` lists the moves.")
    return {latest[path] for path in paths}


def _units_in_folder(
    entries: list[Entry], trail: Trail, folder: str, wherever_now: bool
) -> set[tuple[int, int]]:
    units = {
        entry.unit
        for entry in entries
        if is_within(parent_of(entry.move.target), folder)
        and (wherever_now or is_within(parent_of(trail.place(entry)), folder))
    }
    if not units:
        raise DocorgError(f"No move into {folder or '.'} is left to undo. `docorg history` lists the moves.")
    return units
