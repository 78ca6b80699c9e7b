"""The journal: every run's moves, written durably before the first of them happens."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from organizer.errors import DocorgError
from organizer.model import UNFINISHED, Move, MoveState, Run
from organizer.moves.mover import flush
from organizer.state import state_directory, touch_private

VERSION = 1
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY, time TEXT NOT NULL, root BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS moves (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, source BLOB NOT NULL, target BLOB NOT NULL,
    stamp TEXT NOT NULL, unit INTEGER NOT NULL, state TEXT NOT NULL, note TEXT NOT NULL DEFAULT '',
    inode INTEGER NOT NULL, found_at BLOB);
CREATE TABLE IF NOT EXISTS folders (path BLOB PRIMARY KEY, made INTEGER NOT NULL DEFAULT 0, mode INTEGER);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Entry(NamedTuple):
    """A move with its place in the journal. `found_at` is where an undo is taking the file from."""

    id: int
    run: int
    move: Move
    found_at: str = ""


def journal_path(root: Path) -> Path:
    return state_directory("data", root) / "journal.sqlite"


@contextmanager
def open_journal(root: Path) -> Iterator["Journal"]:
    path = journal_path(root)
    try:
        with closing(sqlite3.connect(touch_private(path), timeout=30)) as database:
            database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise DocorgError(f"The journal {path} was written by a newer docorg. Upgrade docorg.")
            if version == 0:
                database.executescript(_TABLES)
                for folder in path.parents[:4]:
                    flush(str(folder))
            yield Journal(database, root)
    except (sqlite3.Error, OSError) as error:
        # Never started afresh: it may be the only record of where files were.
        raise DocorgError(f"Cannot use the journal {path}: {error}. No move is made without it.") from error


class Journal:
    def __init__(self, database: sqlite3.Connection, root: Path) -> None:
        self._database = database
        self.root = root

    def begin_run(self, moves: Iterable[Move]) -> list[Entry]:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        run = self._database.execute(
            "INSERT INTO runs VALUES (NULL, ?, ?)", (now, os.fsencode(self.root))
        ).lastrowid
        last = self._database.execute("SELECT coalesce(max(id), 0) FROM moves").fetchone()[0]
        entries = [Entry(id, run or 0, move) for id, move in enumerate(moves, last + 1)]
        self._database.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, 'moving', '', ?, NULL)",
            [
                (id, run, os.fsencode(m.source), os.fsencode(m.target), m.stamp, m.unit, m.inode)
                for id, run, m, _ in entries
            ],
        )
        return entries

    def entries(self, *states: MoveState) -> list[Entry]:
        """In the order of their making; all of them, if no state is named."""
        where = f"WHERE state IN ({','.join('?' * len(states))})" if states else ""
        rows = self._database.execute(f"SELECT * FROM moves {where} ORDER BY id", states)
        return [
            Entry(
                id, run, Move(os.fsdecode(source), os.fsdecode(target), *rest), os.fsdecode(found_at or b"")
            )
            for id, run, source, target, *rest, found_at in rows
        ]

    def runs(self, entries: list[Entry]) -> list[Run]:
        """Newest first."""
        moves: dict[int, list[Move]] = {}
        for entry in entries:
            moves.setdefault(entry.run, []).append(entry.move)
        rows = self._database.execute("SELECT id, time FROM runs ORDER BY id DESC")
        return [_run(id, time, tuple(moves[id])) for id, time in rows if id in moves]

    def set_states(self, changes: Iterable[tuple[int, MoveState, str]]) -> None:
        rows = [(state, note.encode(errors="replace").decode(), id) for id, state, note in changes]
        self._database.executemany("UPDATE moves SET state = ?, note = ? WHERE id = ?", rows)

    def begin_restoring(self, entries: Iterable[Entry]) -> None:
        rows = [(os.fsencode(entry.found_at), entry.id) for entry in entries]
        self._database.executemany("UPDATE moves SET state = 'restoring', found_at = ? WHERE id = ?", rows)

    def made_folders(self) -> set[str]:
        return {
            os.fsdecode(path) for (path,) in self._database.execute("SELECT path FROM folders WHERE made")
        }

    def folder_modes(self) -> dict[str, int]:
        rows = self._database.execute("SELECT path, mode FROM folders WHERE mode IS NOT NULL")
        return {os.fsdecode(path): mode for path, mode in rows}

    def note_folders(self, column: str, values: Iterable[tuple[str, int]]) -> None:
        """`made`: a run created it, so undo may remove it. `mode`: its permissions, should a run empty it."""
        self._database.executemany(
            f"INSERT INTO folders (path, {column}) VALUES (?, ?) "
            f"ON CONFLICT DO UPDATE SET {column} = excluded.{column}",
            [(os.fsencode(path), value) for path, value in values],
        )

    def commit(self) -> None:
        self._database.commit()


def _run(id: int, time: str, moves: tuple[Move, ...]) -> Run:
    states = {move.state for move in moves}
    if states & UNFINISHED:
        return Run(id, time, moves, "interrupted")
    if "moved" in states:
        return Run(id, time, moves, "partly undone" if "restored" in states else "applied")
    return Run(id, time, moves, "undone" if "restored" in states else "nothing moved")
