"""Dates as people write them, in figures or with a month's name in a European language."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import NamedTuple

from organizer.text.words import searchable

# Without case or accents, as `searchable` gives them. Slavic and Finnish months are declined in a date.
MONTH_NAMES = tuple(
    tuple(names.split())
    for names in (
        "january jan januar janner janvier janv enero ene gennaio gen janeiro januari ianuarie stycznia"
        " ledna tammikuuta ocak января",
        "february feb februar fevrier fevr fev febrero febbraio fevereiro februari februarie lutego unora"
        " helmikuuta subat февраля",
        "march mar marz maerz mrz mars marzo marco maart mrt marts martie marcius marca brezna maaliskuuta"
        " mart марта",
        "april apr avril avr abril abr aprile aprilie aprilis kwietnia dubna huhtikuuta nisan апреля",
        "may mai mayo maggio mag maio mei maj majus maja kvetna toukokuuta mayis мая",
        "june jun juni juin junio giugno giu junho iunie junius czerwca cervna kesakuuta haziran июня",
        "july jul juli juillet juil julio luglio lug julho iulie julius lipca cervence heinakuuta temmuz"
        " июля",
        "august aug aout agosto ago augustus augusti augusztus sierpnia srpna elokuuta agustos августа",
        "september sep sept septembre septiembre setiembre settembre set setembro septembrie szeptember"
        " wrzesnia zari syyskuuta eylul сентября",
        "october oct oktober okt octobre octubre ottobre ott outubro out octombrie pazdziernika rijna"
        " lokakuuta ekim октября",
        "november nov novembre noviembre novembro noiembrie listopada listopadu marraskuuta kasim ноября",
        "december dec dezember dez decembre diciembre dic dicembre dezembro desember des decembrie grudnia"
        " prosince joulukuuta aralik декабря",
    )
)
_MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names}
# Abbreviations that are also everyday words ("out 2020", "des 2019") are months only beside a day.
_ALSO_WORDS = frozenset({"ago", "des", "dez", "gen", "mag", "mart", "out", "set", "marca", "marco"})
# Two-digit years from here on are of the twentieth century, as for POSIX's strptime.
_FIRST_SHORT_YEAR = 69

_YEAR = r"(?:1[89]|20)\d\d"
_NAME = r"[^\W\d_]{3,12}"
_ORDINAL = r"(?:st|nd|rd|th|er|o|°)?"
_SPELLINGS = rf"""(?<![\w/]) (?<!\d[.,-]) (?:
    (?P<y1>{_YEAR}) (?:[-/]|\.\ ?|\ ?[年년]\ ?) (?P<m1>\d\d?) (?:[-/]|\.\ ?|\ ?[月월]\ ?)
    (?P<d1>\d\d?) [日일]?
  | (?P<y2>{_YEAR}) (?:\.\ |-) (?P<m2>{_NAME}) [\ -] (?P<d2>\d\d?)
  | (?P<d3>\d\d?) (?P<mark>[-/.]) \ ? (?P<m3>\d\d?) (?P=mark) (?:\ ?(?P<y3>{_YEAR}) | (?P<short>\d\d))
  | (?P<d4>\d\d?) {_ORDINAL} \.? (?:\s(?:de|of|day\ of)\s|\s{{0,2}}|[-/]) (?P<m4>{_NAME}) \.?
        (?: (?:,?\s{{0,2}}|\sdel?\s|[-/]) (?P<y4>{_YEAR}) | (?:[-/]|,?\ '?|) (?P<brief>\d\d) (?![:.,]\d) )
  | (?P<m5>{_NAME}) \.? \s{{1,2}} (?P<d5>\d\d?) {_ORDINAL} (?:\ ?,\s{{0,2}}|\s{{1,2}}) (?P<y5>{_YEAR})
  | (?P<m6>{_NAME}) \.? (?:,?\ {{1,2}}|\ del?\ |-) (?P<y6>{_YEAR})
) (?!\d|\.\d)"""


class FoundDate(NamedTuple):
    """`iso` is 2024-03-15, or 2024-03. `ambiguous` is set if day and month could be the other way round."""

    start: int
    end: int
    iso: str
    ambiguous: bool = False


def month_number(word: str) -> int:
    """1 to 12, or 0 for a word that is no month."""
    return _MONTHS.get(searchable(word), 0)


def find_dates(text: str, day_first: bool = True) -> Iterator[FoundDate]:
    """The dates in normalized text. `day_first` settles 03/04/2024; with dots the day is always first."""
    position = 0
    while match := _pattern().search(text, position):
        found = _as_date(match, day_first)
        if found:
            yield found
        # "Invoice 12 March 2024" may have begun like a date one word early.
        position = match.end() if found else match.start() + 1


def parse_date(text: str, day_first: bool = True) -> str:
    """A text that is one date, a month or a year, in ISO form; empty if it is anything else."""
    text = text.strip()
    if re.fullmatch(r"[12]\d{3}(?:-(?:0[1-9]|1[0-2]))?", text, re.ASCII):
        return text
    match = _pattern().fullmatch(text)
    found = match and _as_date(match, day_first)
    return found.iso if found else ""


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_SPELLINGS, re.VERBOSE | re.IGNORECASE)


def _as_date(match: re.Match[str], day_first: bool) -> FoundDate | None:
    parts = {name.rstrip("123456"): part for name, part in match.groupdict().items() if part}
    month = int(parts["m"]) if parts["m"].isdecimal() else month_number(parts["m"])
    if "y" in parts:
        year = int(parts["y"])
    else:
        year = int(parts.get("short") or parts["brief"])
        year += 1900 if year >= _FIRST_SHORT_YEAR else 2000
    if "d" not in parts:
        is_month = month and searchable(parts["m"]) not in _ALSO_WORDS
        return FoundDate(*match.span(), f"{year}-{month:02}") if is_month else None
    day, mark = int(parts["d"]), parts.get("mark")
    if "short" in parts and mark == "." and len(parts["d"] + parts["m"]) < 4:
        return None  # a section or a version: 1.2.10
    may_swap = mark in ("/", "-")
    if may_swap and day <= 12 and (month > 12 or not day_first):
        day, month = month, day
    try:
        iso = date(year, month, day).isoformat()
    except ValueError:
        return None
    return FoundDate(*match.span(), iso, may_swap and day <= 12 and day != month)
