"""The journal: every run's moves, written durably before the first of them happens."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from organizer.errors import DocorgError
from organizer.model import UNFINISHED, Move, MoveState, Run
from organizer.model.obstacles import Obstacle
from organizer.moves import schema
from organizer.state import state_directory, touch_private

FILE_NAME = "journal.sqlite"


class Evidence(NamedTuple):
    """What tells a moved file from another one, beside its stamp and inode. See `evidence.py`."""

    byte_samples: bytes = b""
    text_samples: bytes = b""
    folder_inode: int = 0


class Entry(NamedTuple):
    """A move with its place in the journal. `found_at` is where an undo is taking the file from."""

    id: int
    run: int
    move: Move
    evidence: Evidence
    found_at: str = ""

    @property
    def unit(self) -> tuple[int, int]:
        return self.run, self.move.unit

    @property
    def forward(self) -> bool:
        return self.move.state in ("moving", "waiting")

    @property
    def leaving(self) -> str:
        return self.move.source if self.forward else self.found_at

    @property
    def arriving(self) -> str:
        return self.move.target if self.forward else self.move.source

    def in_state(self, state: MoveState) -> "Entry":
        return self._replace(move=self.move._replace(state=state))


class Beginning(NamedTuple):
    """When a run began, and what kind of project the opened folder was: "" for none, None if unknown."""

    time_ns: int
    opened_kind: str | None


def journal_path(root: Path) -> Path:
    return state_directory("data", root) / FILE_NAME


@contextmanager
def open_journal(path: Path) -> Iterator["Journal"]:
    """Only a holder of the lock on moves may open one that does not exist yet."""
    try:
        if not path.exists():
            _create(path)
        with closing(_connect(path)) as database:
            version = schema.version_of(database)
            if version > schema.VERSION:
                raise DocorgError(f"The journal {path} was written by a newer docorg. Upgrade docorg.")
            if version == 0:
                raise DocorgError(
                    f"The journal {path} has been emptied, so its runs cannot be undone. "
                    "Restore it from a backup, or delete it to start a new history."
                )
            if version < schema.VERSION:
                schema.upgrade(database)
            yield Journal(database)
    except sqlite3.Error as error:
        # Never started afresh: it may be the only record of where files were.
        raise DocorgError(f"Cannot use the journal {path}: {error}. No move is made without it.") from error


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=30)
    database.row_factory = sqlite3.Row
    database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
    return database


def _create(path: Path) -> None:
    """Under another name first, so that an empty journal is always a damaged one."""
    from organizer.moves.mover import flush

    draft = path.with_suffix(".draft")
    for leftover in (draft, draft.with_suffix(".draft-journal")):
        leftover.unlink(missing_ok=True)
    with closing(_connect(touch_private(draft))) as database, database:
        database.execute("BEGIN")
        schema.create(database)
    draft.replace(path)
    for folder in path.parents[:4]:
        flush(str(folder))


class Journal:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def begin_run(self, root: Path, began: Beginning, moves: Iterable[tuple[Move, Evidence]]) -> list[Entry]:
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        run = self._database.execute(
            "INSERT INTO runs (time, root, time_ns, opened_kind) VALUES (?, ?, ?, ?)",
            (time, os.fsencode(root), began.time_ns, began.opened_kind),
        ).lastrowid
        last = self._database.execute("SELECT coalesce(max(id), 0) AS id FROM moves").fetchone()["id"]
        entries = [Entry(id, run or 0, move, evidence) for id, (move, evidence) in enumerate(moves, last + 1)]
        self._database.executemany(
            """INSERT INTO moves (
                id, run, source, target, stamp, unit, inode, existed_ns, byte_samples, text_samples, state)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'moving')""",
            [
                (
                    *(id, run, os.fsencode(move.source), os.fsencode(move.target), move.stamp, move.unit),
                    *(move.inode, move.existed_ns, evidence.byte_samples, evidence.text_samples),
                )
                for id, run, move, evidence, _ in entries
            ],
        )
        return entries

    def entries(self, *states: MoveState) -> list[Entry]:
        """In the order of their making; all of them, if no state is named."""
        where = f"WHERE state IN ({','.join('?' * len(states))})" if states else ""
        return list(map(_entry, self._database.execute(f"SELECT * FROM moves {where} ORDER BY id", states)))

    def runs(self, entries: list[Entry]) -> list[Run]:
        """Newest first."""
        moves: dict[int, list[Move]] = {}
        for entry in entries:
            moves.setdefault(entry.run, []).append(entry.move)
        rows = self._database.execute("SELECT id, time FROM runs ORDER BY id DESC")
        return [_run(row["id"], row["time"], tuple(moves[row["id"]])) for row in rows if row["id"] in moves]

    def beginnings(self) -> dict[int, Beginning]:
        rows = self._database.execute("SELECT * FROM runs")
        return {row["id"]: Beginning(row["time_ns"], row["opened_kind"]) for row in rows}

    def last_root(self) -> str:
        row = self._database.execute("SELECT root FROM runs ORDER BY id DESC").fetchone()
        return os.fsdecode(row["root"]) if row else ""

    def set_states(self, changes: Iterable[tuple[Entry, MoveState, Obstacle | None]]) -> None:
        rows = [(state, schema.stored(obstacle), entry.id) for entry, state, obstacle in changes]
        self._database.executemany("UPDATE moves SET state = ?, obstacle = ? WHERE id = ?", rows)

    def begin_restoring(self, entries: Iterable[Entry]) -> None:
        rows = [(os.fsencode(entry.found_at), entry.id) for entry in entries]
        self._database.executemany("UPDATE moves SET state = 'restoring', found_at = ? WHERE id = ?", rows)

    def note_folder_inodes(self, inodes: Iterable[tuple[Entry, int]]) -> None:
        rows = [(inode, entry.id) for entry, inode in inodes]
        self._database.executemany("UPDATE moves SET folder_inode = ? WHERE id = ?", rows)

    def made_folders(self) -> set[str]:
        return {
            os.fsdecode(row["path"]) for row in self._database.execute("SELECT * FROM folders WHERE made")
        }

    def folder_modes(self) -> dict[str, int]:
        rows = self._database.execute("SELECT * FROM folders WHERE mode IS NOT NULL")
        return {os.fsdecode(row["path"]): row["mode"] for row in rows}

    def note_folders(self, column: Literal["made", "mode"], values: Iterable[tuple[str, int]]) -> None:
        """`made`: a run created it, so undo may remove it. `mode`: its permissions, should a run empty it."""
        self._database.executemany(
            f"INSERT INTO folders (path, {column}) VALUES (?, ?) "
            f"ON CONFLICT (path) DO UPDATE SET {column} = excluded.{column}",
            [(os.fsencode(path), value) for path, value in values],
        )

    def commit(self) -> None:
        self._database.commit()


def _entry(row: sqlite3.Row) -> Entry:
    move = Move(
        os.fsdecode(row["source"]),
        os.fsdecode(row["target"]),
        row["stamp"],
        row["unit"],
        row["state"],
        row["obstacle"] and schema.loaded(row["obstacle"]),
        row["inode"],
        row["existed_ns"],
    )
    evidence = Evidence(row["byte_samples"], row["text_samples"], row["folder_inode"])
    return Entry(row["id"], row["run"], move, evidence, os.fsdecode(row["found_at"] or b""))


def _run(id: int, time: str, moves: tuple[Move, ...]) -> Run:
    states = {move.state for move in moves}
    if states & UNFINISHED:
        return Run(id, time, moves, "interrupted")
    if "moved" in states:
        return Run(id, time, moves, "partly undone" if "restored" in states else "applied")
    return Run(id, time, moves, "undone" if "restored" in states else "nothing moved")
