"""The `ext:`, `in:`, `name:`, `after:` and `before:` filters, which the catalog answers."""

import re
from collections.abc import Iterable
from datetime import datetime
from fnmatch import translate
from functools import cache

from organizer.index.query import Filter
from organizer.model import Document, name_of, parent_of
from organizer.text.filenames import name_key
from organizer.text.words import normalize

_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?[-/.]?")


def passing(rule: Filter, documents: Iterable[Document]) -> list[int] | None:
    """The ids of the documents that pass, or None if the rule's value is not understood."""
    value = _loose(rule.value)
    if rule.name == "ext":
        kinds = {kind.lstrip("*.") for kind in value.split(",")}
        endings = tuple(f".{kind}" for kind in kinds)
        # A PDF saved without its extension is still a PDF.
        return [d.id for d in documents if d.path.lower().endswith(endings) or d.format in kinds]
    if rule.name == "in":
        wanted = f"/{value.removeprefix('./').strip('/')}/"
        inside = cache(lambda folder: wanted in f"/{_loose(folder)}/" if folder else wanted in ("/./", "//"))
        return [d.id for d in documents if inside(parent_of(d.path))]
    if rule.name == "name":
        if "*" in value or "?" in value:
            pattern = re.compile(translate(value.replace("[", "[[]")))
            return [d.id for d in documents if pattern.match(_loose(name_of(d.path)))]
        return [d.id for d in documents if value in _loose(name_of(d.path))]
    start = _start_of(value)
    if start is None:
        return None
    return [d.id for d in documents if (d.mtime_ns >= start) == (rule.name == "after")]


def _loose(text: str) -> str:
    return text.lower() if text.isascii() else re.sub("[\u0300-\u036f]", "", name_key(normalize(text)))


def _start_of(date: str) -> int | None:
    found = _DATE.fullmatch(date)
    try:
        return (
            int(datetime(int(found[1]), int(found[2] or 1), int(found[3] or 1)).timestamp()) * 10**9
            if found
            else None
        )
    except (ValueError, OverflowError, OSError):
        return None
