"""The journal's tables, and bringing older ones up to date."""

import json
import re
import sqlite3
from datetime import datetime

from organizer.model.obstacles import Cause, Obstacle

VERSION = 2
_TABLES = (
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY, time TEXT NOT NULL, root BLOB NOT NULL, time_ns INTEGER NOT NULL,
        opened_kind TEXT)""",
    """CREATE TABLE moves (
        id INTEGER PRIMARY KEY, run INTEGER NOT NULL, source BLOB NOT NULL, target BLOB NOT NULL,
        stamp TEXT NOT NULL, unit INTEGER NOT NULL, state TEXT NOT NULL, obstacle TEXT,
        inode INTEGER NOT NULL, found_at BLOB, existed_ns INTEGER NOT NULL,
        byte_samples BLOB NOT NULL DEFAULT x'', text_samples BLOB NOT NULL DEFAULT x'',
        folder_inode INTEGER NOT NULL DEFAULT 0)""",
    "CREATE INDEX moves_by_state ON moves (state)",
    """CREATE TABLE IF NOT EXISTS folders (
        path BLOB PRIMARY KEY, made INTEGER NOT NULL DEFAULT 0, mode INTEGER)""",
    f"PRAGMA user_version = {VERSION}",
)
# Version 1 kept sentences. Any other was the system's own words.
_NOTES = {
    Cause.CHANGED: "changed since the plan was made",
    Cause.GONE: "no longer there",
    Cause.INTERRUPTED: "the run was interrupted",
    Cause.LEFT_TO_LATER_RUN: "left to a later run",
    Cause.UNDONE_WITH_EARLIER_RUN: "undone with an earlier run",
    Cause.TAKEN: "another file is at (?P<subject>.+)",
    Cause.OTHER_DEVICE: "(?P<subject>.+) is on another device",
    Cause.RENAMED: "(?P<detail>.+?) has since become (?P<subject>.+)",
}
_SECOND_NS = 10**9


def create(database: sqlite3.Connection) -> None:
    for statement in _TABLES:
        database.execute(statement)


def upgrade(database: sqlite3.Connection) -> None:
    """From version 1, whole or not at all."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        if version_of(database) != 1:  # another docorg came first
            return
        database.execute("ALTER TABLE runs RENAME TO old_runs")
        database.execute("ALTER TABLE moves RENAME TO old_moves")
        create(database)
        database.create_function("nanoseconds", 1, _nanoseconds)
        database.create_function("coded", 1, lambda note: stored(_obstacle_in(note) if note else None))
        database.execute("INSERT INTO runs SELECT id, time, root, nanoseconds(time), NULL FROM old_runs")
        database.execute(
            """INSERT INTO moves (
                id, run, source, target, stamp, unit, state, obstacle, inode, found_at, existed_ns)
            SELECT m.id, run, source, target, stamp, unit, state, coded(note), inode, found_at, time_ns
            FROM old_moves m JOIN runs ON runs.id = run"""
        )
        database.execute("DROP TABLE old_runs")
        database.execute("DROP TABLE old_moves")


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()["user_version"])


def stored(obstacle: Obstacle | None) -> str | None:
    return json.dumps(obstacle._asdict()) if obstacle else None


def loaded(text: str) -> Obstacle:
    fields = json.loads(text)
    return Obstacle(Cause(fields.pop("code")), **fields)


def _nanoseconds(time: str) -> int:
    """The end of that second, since the rest of it was not kept."""
    return (int(datetime.fromisoformat(time).timestamp()) + 1) * _SECOND_NS


def _obstacle_in(note: str) -> Obstacle:
    # A name may hold brackets too, as in `p (2).pdf`, but no cause starts with a digit.
    if shared := re.fullmatch(r"belongs with (.+?) \((\D.*)\)", note, re.DOTALL):
        return _obstacle_in(shared[2])._replace(companion=shared[1])
    for code, pattern in _NOTES.items():
        if found := re.fullmatch(pattern, note, re.DOTALL):
            return Obstacle(code, **found.groupdict())
    return Obstacle(Cause.SYSTEM, detail=note)
