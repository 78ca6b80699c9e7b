"""The fields of the full-text index, and telling when its files are not to be trusted."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tantivy

from organizer.errors import DocorgError

# Raise it when the fields or the splitting into terms change.
LAYOUT = 2
LONGEST_TERM_BYTES = 200
# `head` repeats the start of `body`, where a title and authors stand even if they were not recognized.
TEXT_FIELDS = ("body", "head", "title", "name", "author", "year")
UNKNOWN_LANGUAGE = "unknown"
_LIBRARY: str = tantivy.__version__  # type: ignore[attr-defined]


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    # Signed, because deleting by an unsigned term does nothing.
    builder.add_integer_field("id", indexed=True, fast=True)
    builder.add_text_field("language", tokenizer_name="raw", index_option="basic")
    for field in TEXT_FIELDS:
        builder.add_text_field(field, tokenizer_name="spaces")
    return builder.build()


SCHEMA = _schema()


def open_index(directory: Path) -> tantivy.Index:
    directory.mkdir(mode=0o700, exist_ok=True)
    index = tantivy.Index(SCHEMA, str(directory))
    index.config_reader("manual")
    spaces = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.whitespace())
    index.register_tokenizer("spaces", spaces.filter(tantivy.Filter.remove_long(LONGEST_TERM_BYTES)).build())
    return index


@contextmanager
def guarded(failure: type[DocorgError]) -> Iterator[None]:
    try:
        yield
    except (DocorgError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic is no Exception
        raise failure(f"The full-text index failed: {error}.") from error


def fingerprint(directory: Path) -> str:
    """Changes when anything but a finished update touches the index: a crash, damage, another Tantivy."""
    try:
        with os.scandir(directory) as entries:
            files = [(entry.name, entry.stat()) for entry in entries if entry.name[0] != "."]
    except OSError:
        return "missing"
    return repr((_LIBRARY, LAYOUT, sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in files)))
