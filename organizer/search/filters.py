"""The filters that the catalog answers: a document's kind and date, and a file's name, place and age."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from fnmatch import translate
from functools import cache

from organizer.model import Document, name_of
from organizer.search.query import Filter
from organizer.text.dates import parse_date
from organizer.text.filenames import name_key
from organizer.text.words import normalize

# The names that a file had before docorg renamed it, by its present name.
FormerNames = Mapping[str, tuple[str, ...]]

_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?[-/.]?", re.ASCII)
_RANGE_MARK = re.compile(r"\s*(?:\.\.+|–|(?<=^\d{4})-(?=\d{4}$))\s*")
_COMPARISON = re.compile(r"([<>]=?)(.+)")
# Sorts after any date, so that "2024" + _LATEST is the end of that year.
_LATEST = "~"


def passing(rule: Filter, documents: Iterable[Document], former_names: FormerNames) -> list[int] | None:
    """The ids of the documents that pass, or None if the rule's date is not understood."""
    value = loose(rule.value)
    if rule.name == "ext":
        kinds = {kind.lstrip("*.") for kind in value.split(",")}
        endings = tuple(f".{kind}" for kind in kinds)
        # A PDF saved without its extension is still a PDF.
        return [d.id for d in documents if d.path.lower().endswith(endings) or d.format in kinds]
    if rule.name == "kind":
        kinds = {form for kind in value.split(",") for form in (kind, kind.removesuffix("s"))}
        return [d.id for d in documents if d.kind in kinds]
    if rule.name == "in":
        wanted = f"/{value.removeprefix('./').strip('/')}/"
        if wanted in ("/./", "//"):
            return [d.id for d in documents if "/" not in d.path]
        return [d.id for d in documents if wanted in "/" + loose(d.path)]
    if rule.name == "name":
        return _named(value, documents, former_names)
    if rule.name in ("year", "date"):
        return _dated(value, documents)
    start = _start_of(value)
    if start is None:
        return None
    is_after = rule.name == "after"
    return [d.id for d in documents if (d.mtime_ns >= start) == is_after]


def loose(text: str) -> str:
    """Without case or accents, but with its punctuation."""
    return text.lower() if text.isascii() else re.sub("[\u0300-\u036f]", "", name_key(normalize(text)))


def _named(value: str, documents: Iterable[Document], former_names: FormerNames) -> list[int]:
    is_pattern = "*" in value or "?" in value
    fits = (
        re.compile(translate(value.replace("[", "[[]"))).match
        if is_pattern
        else re.compile(re.escape(value)).search
    )
    renamed = {name for name, former in former_names.items() if any(fits(loose(old)) for old in former)}
    if not renamed:
        # Most paths are ruled out at a glance, which is much quicker than taking their names apart.
        letters = max(re.split(r"[*?]", value), key=len)
        documents = [d for d in documents if letters in d.path.lower() or not d.path.isascii()]
    return [d.id for d in documents if (name := name_of(d.path)) in renamed or fits(loose(name))]


def _dated(value: str, documents: Iterable[Document]) -> list[int] | None:
    """A document dated only 2015 lies in a range that holds all of that year."""
    ranges = [_range(part) for part in ([value] if _iso(value) else value.split(",")) if part]
    known = [bounds for bounds in ranges if bounds]
    if not known or len(known) < len(ranges):
        return None

    @cache
    def is_within(date: str) -> bool:
        first, last = date + "-01-01"[len(date) - 4 :], date + "-12-31"[len(date) - 4 :]
        return any(start <= first and last < end for start, end in known)

    return [d.id for d in documents if d.date and is_within(d.date)]


def _range(text: str) -> tuple[str, str] | None:
    """Bounds that compare with ISO dates: the first is included, the second is not."""
    if compared := _COMPARISON.fullmatch(text):
        date = _iso(compared[2])
        bound = date + _LATEST if compared[1] in (">", "<=") else date
        return None if not date else (bound, _LATEST) if compared[1][0] == ">" else ("", bound)
    ends = _RANGE_MARK.split(text)
    dates = list(map(_iso, ends))
    if (
        len(ends) > 2
        or not any(dates)
        or any(end and not date for end, date in zip(ends, dates, strict=True))
    ):
        return None
    return dates[0], dates[-1] + _LATEST


def _iso(text: str) -> str:
    found = _DATE.fullmatch(text)
    return parse_date("-".join(part.zfill(2) for part in found.groups() if part) if found else text)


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
