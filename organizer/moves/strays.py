"""Finding files that are no longer where a run put them, as after the user has renamed a folder."""

from pathlib import Path

from organizer.model import name_of, stamp_of
from organizer.moves.journal import Entry
from organizer.moves.steps import Disk, matches
from organizer.workers.progress import Progress

RENAMED = "has since become"


def track_down(
    entries: list[Entry], disk: Disk, root: Path, progress: Progress
) -> tuple[list[Entry], list[tuple[Entry, str]]]:
    """The entries, each with its file's true place, and those to leave alone, each with the reason."""
    astray = [entry for entry in entries if entry.move.stamp and not _in_place(entry, disk)]
    if not astray:
        return entries, []
    from organizer.scan.layout import Layout
    from organizer.scan.walk import walk

    layout = Layout(walk(root, progress))
    paths: dict[tuple[str, int], list[str]] = {}
    for path, (size, mtime_ns, _, inode) in layout.tree.files.items():
        paths.setdefault((stamp_of(size, mtime_ns), inode), []).append(path)
    places, reasons = {}, {}
    for entry in astray:
        found = paths.get((entry.move.stamp, entry.move.inode), [])
        if len(found) != 1 or found[0] == entry.move.source:
            continue  # edited where it is, or gone: the attempt will tell
        # A new name, or a place in a project, is the user's own work, which undo must not take away.
        if name_of(found[0]) == name_of(entry.found_at) and not layout.why_stays(found[0]):
            places[entry.id] = found[0]
        else:
            reasons[entry.run, entry.move.unit] = f"{name_of(entry.found_at)} {RENAMED} {found[0]}"
    kept = [
        e._replace(found_at=places.get(e.id, e.found_at))
        for e in entries
        if (e.run, e.move.unit) not in reasons
    ]
    return kept, [(e, reasons[e.run, e.move.unit]) for e in entries if (e.run, e.move.unit) in reasons]


def _in_place(entry: Entry, disk: Disk) -> bool:
    status = disk.status(entry.found_at)
    return status is not None and matches(status, entry.move.stamp)
