"""Reading the journal for people: titles, a filter, and the names that files used to have."""

from collections.abc import Mapping
from pathlib import Path

from organizer.model import Document, Move, Run, name_of, stamp_of
from organizer.moves.journal import journal_path, open_journal
from organizer.text.words import searchable


def with_titles(runs: list[Run], documents: Mapping[str, Document]) -> list[Run]:
    """The journal keeps no titles, since it outlives the files. The index may know a file by either path."""
    unedited = {(stamp_of(each.size, each.mtime_ns), each.inode): each for each in documents.values()}

    def titled(move: Move) -> Move:
        place = move.target if move.state == "moved" else move.source
        document = unedited.get((move.stamp, move.inode)) or documents.get(place)
        return move._replace(title=document.title) if document else move

    return [run._replace(moves=tuple(map(titled, run.moves))) for run in runs]


def filtered(runs: list[Run], query: str) -> list[Run]:
    """The moves that hold each of the words in a path, the title, the state or the run's date."""
    words = searchable(query).split()

    def holds(run: Run, move: Move) -> bool:
        text = searchable(f"{move.source} {move.target} {move.title} {move.state} {run.time[:10]}")
        return all(word in text for word in words)

    if not words:
        return runs
    narrowed = (run._replace(moves=tuple(move for move in run.moves if holds(run, move))) for run in runs)
    return [run for run in narrowed if run.moves]


def former_names(root: Path) -> dict[str, tuple[str, ...]]:
    """The names that files had before docorg renamed them, latest first, by their present names."""
    path = journal_path(root)
    if not path.exists():
        return {}
    with open_journal(path) as journal:
        moves = [entry.move for entry in journal.entries("moved")]
    by_path: dict[str, tuple[str, ...]] = {}
    for move in moves:
        earlier = by_path.pop(move.source, ())
        by_path[move.target] = (name_of(move.source), *earlier) if move.renames else earlier
    names: dict[str, tuple[str, ...]] = {}
    for target, earlier in by_path.items():
        if earlier:
            names[name_of(target)] = tuple(dict.fromkeys((*names.get(name_of(target), ()), *earlier)))
    return names
