"""Following a file through the runs that moved it on."""

from organizer.model import MoveState
from organizer.moves.journal import Entry

AWAY: tuple[MoveState, ...] = ("moved", "returning")


class Trail:
    def __init__(self, entries: list[Entry]) -> None:
        self._by_source: dict[str, list[Entry]] = {}
        self._by_target: dict[str, list[Entry]] = {}
        for entry in entries:
            if entry.move.state in AWAY:
                self._by_source.setdefault(entry.move.source, []).append(entry)
                self._by_target.setdefault(entry.move.target, []).append(entry)

    def after(self, entry: Entry) -> list[Entry]:
        """The moves that took this entry's file further, in order."""
        trail = []
        while entry.move.target in self._by_source:
            later = next((e for e in self._by_source[entry.move.target] if e.run > entry.run), None)
            # If another file arrived there in between, it was that one which moved on.
            arrivals = self._by_target.get(entry.move.target, ())
            if later is None or any(entry.run < other.run < later.run for other in arrivals):
                break
            trail.append(entry := later)
        return trail

    def last(self, entry: Entry) -> Entry:
        return (self.after(entry) or [entry])[-1]

    def place(self, entry: Entry) -> str:
        return self.last(entry).move.target
