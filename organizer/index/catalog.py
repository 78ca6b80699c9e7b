"""The catalog: each file's path, text and word counts, in SQLite."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from organizer.errors import DocorgError, IndexDamaged
from organizer.model import Document
from organizer.state import touch_private
from organizer.version import __version__

# Raise the number when the tables, the extraction or the splitting into words change.
FORMAT = f"1/{__version__}"
_TABLES = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY, path BLOB, size INTEGER, mtime_ns INTEGER, ctime_ns INTEGER, inode INTEGER,
    digest BLOB, title TEXT, format TEXT, reason TEXT, note TEXT, awaits_ocr INTEGER);
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE IF NOT EXISTS bags (id INTEGER PRIMARY KEY, words BLOB, counts BLOB);
CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, model TEXT, vector BLOB);
CREATE TABLE IF NOT EXISTS vocabulary (chunk INTEGER PRIMARY KEY, words TEXT);
INSERT OR IGNORE INTO facts VALUES ('format', '{FORMAT}');
COMMIT;
"""
_IDS_PER_QUERY = 900
_OUTSIDE_CAUSES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")

# A document's distinct words, as 32-bit numbers in the vocabulary, and how often each occurs.
Bag = tuple[bytes, bytes]


@contextmanager
def open_catalog(directory: Path) -> Iterator["Catalog"]:
    """A connection for one operation, so that any thread may have one and a deleted index is noticed."""
    try:
        with closing(sqlite3.connect(touch_private(directory / "catalog.sqlite"), timeout=30)) as database:
            # A cache need not survive a power cut: damage is noticed, and it is built again.
            database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -16000")
            if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                database.executescript(_TABLES)
            catalog = Catalog(database)
            if catalog.fact("format") != FORMAT:
                raise IndexDamaged("The index was made by another version of docorg.")
            yield catalog
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_OUTSIDE_CAUSES):
            raise DocorgError(f"Cannot use the index in {directory}: {error}.") from error
        raise IndexDamaged(f"The index in {directory} is damaged: {error}.") from error


class Catalog:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def fact(self, name: str) -> str:
        row = self._database.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return row[0] if row else ""

    def set_fact(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, str(value)))

    def documents(self) -> dict[str, Document]:
        found = {}
        for row in self._database.execute("SELECT * FROM documents"):
            path = os.fsdecode(row[1])
            found[path] = Document(row[0], path, *row[2:])
        return found

    def save(self, document: Document) -> None:
        row = (document.id, os.fsencode(document.path), *document[2:12])
        self._database.execute("REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def save_content(self, id: int, text: str, bag: Bag) -> None:
        self._database.execute("INSERT INTO texts VALUES (?, ?)", (id, text))
        self.save_bag(id, bag)

    def save_bag(self, id: int, bag: Bag) -> None:
        self._database.execute("REPLACE INTO bags VALUES (?, ?, ?)", (id, *bag))

    def remove(self, id: int) -> None:
        for table in ("documents", "texts", "bags", "vectors"):
            self._database.execute(f"DELETE FROM {table} WHERE id = ?", (id,))

    def text(self, id: int, longest: int | None = None) -> str:
        column = "text" if longest is None else f"substr(text, 1, {longest:d})"
        row = self._database.execute(f"SELECT {column} FROM texts WHERE id = ?", (id,)).fetchone()
        return row[0] if row else ""

    def bags(self, ids: list[int]) -> list[Bag]:
        found = {id: (words, counts) for id, words, counts in self._rows("bags", ids)}
        return [found.get(id, (b"", b"")) for id in ids]

    def vectors(self, ids: list[int], model: str) -> dict[int, bytes]:
        return {id: vector for id, made_by, vector in self._rows("vectors", ids) if made_by == model}

    def save_vectors(self, vectors: Iterable[tuple[int, bytes]], model: str) -> None:
        rows = ((id, model, vector) for id, vector in vectors)
        self._database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    def vocabulary(self) -> list[str]:
        words: list[str] = []
        for (chunk,) in self._database.execute("SELECT words FROM vocabulary ORDER BY chunk"):
            words += chunk.split("\n")
        return words

    def extend_vocabulary(self, words: list[str]) -> None:
        if words:
            self._database.execute("INSERT INTO vocabulary (words) VALUES (?)", ("\n".join(words),))

    def clear_vocabulary(self) -> None:
        self._database.execute("DELETE FROM vocabulary")

    def snapshot(self) -> None:
        """Make every later read see one state, whatever other processes commit."""
        self._database.execute("BEGIN")

    def commit(self) -> None:
        self._database.commit()

    def _rows(self, table: str, ids: list[int]) -> Iterator[sqlite3.Row]:
        ordered = sorted(ids)
        for start in range(0, len(ordered), _IDS_PER_QUERY):
            some = ordered[start : start + _IDS_PER_QUERY]
            yield from self._database.execute(
                f"SELECT * FROM {table} WHERE id IN ({','.join('?' * len(some))})", some
            )
