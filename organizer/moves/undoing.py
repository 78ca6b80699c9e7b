"""Choosing what an undo takes back, and finding files that later runs moved on."""

from organizer.errors import DocorgError
from organizer.moves.journal import Entry, Journal
from organizer.moves.steps import WITH_COMPANION, Disk
from organizer.moves.strays import RENAMED

_OUT = ("moved", "returning")


class _Trail:
    def __init__(self, entries: list[Entry]) -> None:
        self._by_source: dict[str, list[Entry]] = {}
        self._by_target: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.move.state in _OUT:
                self._by_source.setdefault(entry.move.source, []).append(entry)
                self._by_target.setdefault(entry.move.target, []).append(entry)

    def after(self, entry: Entry) -> list[Entry]:
        """The moves that took this entry's file further, in order."""
        trail = []
        while later := next(
            (e for e in self._by_source.get(entry.move.target, ()) if e.run > entry.run), None
        ):
            # If another file arrived there in between, it was that one which moved on.
            if any(entry.run < other.run < later.run for other in self._by_target.get(entry.move.target, ())):
                break
            trail.append(entry := later)
        return trail

    def place(self, entry: Entry) -> str:
        return (self.after(entry) or [entry])[-1].move.target


def later_moves(journal: Journal, restored: list[Entry]) -> list[Entry]:
    overtaken = [entry for entry in restored if entry.found_at != entry.move.target]
    trail = _Trail(journal.entries("moved", "returning") if overtaken else [])
    return [later for entry in overtaken for later in trail.after(entry)]


def to_restore(
    entries: list[Entry], disk: Disk, run: int | None, path: str | None
) -> tuple[int | None, list[Entry], list[Entry]]:
    """The run, its moves to take back (last first), and its moves that are now never to be made."""
    trail = _Trail(entries)
    if run is not None and all(entry.run != run for entry in entries):
        raise DocorgError(f"There is no run {run} for this folder. `docorg history` lists them.")
    chosen = [
        entry for entry in entries if entry.move.state in (*_OUT, "waiting") and run in (None, entry.run)
    ]
    if path is not None:
        named = [entry for entry in chosen if path in (entry.move.target, entry.move.source)]
        if not named:
            raise DocorgError(f"No move of {path} is left to undo. `docorg history` lists the moves.")
        chosen = [e for e in chosen if (e.run, e.move.unit) == (named[-1].run, named[-1].move.unit)]
    elif chosen and run is None:
        # A move that failed to come back, and still cannot, must not bar the way to earlier runs.
        hopeful = (e for e in reversed(chosen) if not e.move.note or _can_return(e, trail, disk))
        latest = next(hopeful, chosen[-1]).run
        chosen = [entry for entry in chosen if entry.run == latest]
    restoring = [
        Entry(entry.id, entry.run, entry.move._replace(state="restoring"), trail.place(entry))
        for entry in reversed(chosen)
        if entry.move.state in _OUT
    ]
    return chosen[0].run if chosen else run, restoring, [e for e in chosen if e.move.state == "waiting"]


def _can_return(entry: Entry, trail: _Trail, disk: Disk) -> bool:
    # In these two cases the file's own paths say nothing about whether it can come back.
    if entry.move.note.startswith(WITH_COMPANION) or RENAMED in entry.move.note:
        return False
    return disk.status(trail.place(entry)) is not None and disk.status(entry.move.source) is None
