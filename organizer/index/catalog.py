"""The catalog: each file's path, text and word counts, in SQLite."""

import os
import sqlite3
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from organizer.errors import DocorgError, IndexDamaged
from organizer.model import Document
from organizer.state import touch_private
from organizer.version import __version__

# Raise this when the tables, the extraction, the facts or the splitting into words change.
FORMAT_NUMBER = 3
FORMAT = f"{FORMAT_NUMBER}/{__version__}"
CATALOG = "catalog.sqlite"
_COLUMNS = ", ".join(Document._fields)
_TABLES = f"""
PRAGMA page_size = 16384;
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS documents ({_COLUMNS.replace("id", "id INTEGER PRIMARY KEY", 1)});
CREATE TABLE IF NOT EXISTS openings (id INTEGER PRIMARY KEY, text TEXT);
-- Only where there is more than the opening.
CREATE TABLE IF NOT EXISTS texts (id INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE IF NOT EXISTS bags (id INTEGER PRIMARY KEY, words BLOB, counts BLOB, head_counts BLOB);
CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, model TEXT, vector BLOB);
CREATE TABLE IF NOT EXISTS vocabulary (chunk INTEGER PRIMARY KEY, words TEXT);
-- Documents that have come, gone or changed since the full-text index last heard of them.
CREATE TABLE IF NOT EXISTS outdated (id INTEGER PRIMARY KEY);
INSERT OR IGNORE INTO facts VALUES ('format', '{FORMAT}');
COMMIT;
"""
_SAVE_DOCUMENT = f"REPLACE INTO documents ({_COLUMNS}) VALUES ({', '.join('?' * len(Document._fields))})"
# The fields of a Document that SQLite cannot give back as they are.
_FROM_COLUMN: dict[str, Callable[[Any], object]] = {
    "path": os.fsdecode,
    "authors": lambda names: tuple(names.split("\n")) if names else (),
    "scans": lambda pages: tuple(array("i", pages)) if pages else (),
    "awaits_ocr": bool,
    "partial": bool,
}
_IDS_PER_QUERY = 900
_OUTSIDE_CAUSES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")


class Bag(NamedTuple):
    """An opening's distinct words, by number, and how often each occurs in it and in its head.

    Each is an array of 32-bit integers.
    """

    words: bytes = b""
    counts: bytes = b""
    head_counts: bytes = b""


@contextmanager
def open_catalog(directory: Path) -> Iterator["Catalog"]:
    """A connection for one operation, so that any thread may have one and a deleted index is noticed."""
    try:
        with closing(sqlite3.connect(touch_private(directory / CATALOG), timeout=30)) as database:
            # A cache need not survive a power cut: damage is noticed, and it is built again.
            database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -16000")
            # What is deleted is overwritten, not left in the file's free space.
            database.execute("PRAGMA secure_delete = ON")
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


def outgrown_catalogs(parent: Path) -> Iterator[Path]:
    """The directories in `parent` that hold an index in an earlier format."""
    for path in parent.glob(f"*/{CATALOG}"):
        number = FORMAT_NUMBER
        with (
            suppress(sqlite3.DatabaseError, ValueError),
            closing(sqlite3.connect(path, timeout=0)) as database,
        ):
            number = int(Catalog(database).fact("format").partition("/")[0])
        if number < FORMAT_NUMBER:
            yield path.parent


class Catalog:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def fact(self, name: str) -> str:
        row = self._database.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return row[0] if row else ""

    def set_fact(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, str(value)))

    def documents(self) -> dict[str, Document]:
        rows = self._database.execute(f"SELECT {_COLUMNS} FROM documents")
        # A column at a time, which is several times as fast as a row at a time.
        columns = [
            map(_FROM_COLUMN[name], column) if name in _FROM_COLUMN else column
            for name, column in zip(Document._fields, zip(*rows, strict=True), strict=False)
        ]
        return {document.path: document for document in map(Document._make, zip(*columns, strict=True))}

    def save(self, document: Document) -> None:
        columns: dict[str, Any] = {
            "path": os.fsencode(document.path),
            "authors": "\n".join(document.authors),
            "scans": array("i", document.scans).tobytes(),
        }
        self._database.execute(_SAVE_DOCUMENT, document._replace(**columns))

    def save_opening(self, id: int, opening: str) -> None:
        self._database.execute("REPLACE INTO openings VALUES (?, ?)", (id, opening))

    def save_text(self, id: int, text: str) -> None:
        self._database.execute("REPLACE INTO texts VALUES (?, ?)", (id, text))

    def save_bag(self, id: int, bag: Bag) -> None:
        self._database.execute(
            "REPLACE INTO bags VALUES (?, ?, ?, ?)", (id, bag.words, bag.counts, bag.head_counts)
        )

    def copy_content(self, original: int, copy: int) -> None:
        for table, columns in (("openings", "text"), ("texts", "text"), ("bags", ", ".join(Bag._fields))):
            self._database.execute(
                f"INSERT INTO {table} (id, {columns}) SELECT ?, {columns} FROM {table} WHERE id = ?",
                (copy, original),
            )

    def remove(self, id: int) -> None:
        for table in ("documents", "openings", "texts", "bags", "vectors"):
            self._database.execute(f"DELETE FROM {table} WHERE id = ?", (id,))

    def text(self, id: int, longest: int | None = None) -> str:
        """All that has been read of a document so far."""
        return self._text("texts", id, longest) or self.opening(id, longest)

    def opening(self, id: int, longest: int | None = None) -> str:
        """The part that grouping and facts rest on, which reading further never changes."""
        return self._text("openings", id, longest)

    def bags(self, ids: list[int]) -> list[Bag]:
        rows = self._rows("bags", "words, counts, head_counts", ids)
        found = {id: Bag(words, counts, head_counts) for id, words, counts, head_counts in rows}
        return [found.get(id) or Bag() for id in ids]

    def vectors(self, ids: list[int], model: str) -> dict[int, bytes]:
        rows = self._rows("vectors", "model, vector", ids)
        return {id: vector for id, made_by, vector in rows if made_by == model}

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

    def outdated(self) -> set[int]:
        return {id for (id,) in self._database.execute("SELECT id FROM outdated")}

    def has_outdated(self) -> bool:
        return self._database.execute("SELECT id FROM outdated LIMIT 1").fetchone() is not None

    def add_outdated(self, ids: Iterable[int]) -> None:
        self._database.executemany("REPLACE INTO outdated VALUES (?)", zip(ids))

    def clear_outdated(self) -> None:
        self._database.execute("DELETE FROM outdated")

    def size(self) -> int:
        """In bytes."""
        [(size,)] = self._database.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        return int(size)

    def is_sound(self) -> bool:
        return self._database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]

    def empty_log(self) -> None:
        """The write-ahead log keeps old pages, and so deleted text, for as long as anyone has it open."""
        self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _text(self, table: str, id: int, longest: int | None) -> str:
        column = "text" if longest is None else f"substr(text, 1, {longest:d})"
        row = self._database.execute(f"SELECT {column} FROM {table} WHERE id = ?", (id,)).fetchone()
        return row[0] if row else ""

    def _rows(self, table: str, columns: str, ids: list[int]) -> Iterator[sqlite3.Row]:
        ordered = sorted(ids)
        for start in range(0, len(ordered), _IDS_PER_QUERY):
            some = ordered[start : start + _IDS_PER_QUERY]
            yield from self._database.execute(
                f"SELECT id, {columns} FROM {table} WHERE id IN ({','.join('?' * len(some))})", some
            )
