"""The other ways in which an amount, a code or a date may be written.

The index splits at every mark, so $10,686.25 and 10.686,25 are both the terms 10 686 25.
"""

import re
from collections.abc import Iterator
from itertools import product

from organizer.index.fulltext import FullText
from organizer.index.fulltext.conditions import Spelling
from organizer.search.query import Text
from organizer.text.dates import MONTH_NAMES

Terms = tuple[str, ...]

# Another spelling counts for a little less than the one that was typed.
OTHER_SPELLING_WEIGHT = 0.8
# Shorter rows of digits are other numbers once they are regrouped: 1978 is not 19.78.
SHORTEST_CODE = 6
# An IBAN has up to 34 characters, a licence key about as many.
LONGEST_CODE = 48
# Finding a code's groups takes a search for each beginning that some document has.
MOST_TRIED_GROUPINGS = 200
# Below this many digits, 3.1 and 3.10 are as likely to be two versions as one amount.
SHORTEST_PADDED = 3

_AMOUNT = re.compile(
    r"[^\w.,]*(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’ ])(?:\d{2,3}(?P=mark))*\d{3}|\d+)"
    r"(?:(?!(?P=mark))[.,](?P<cents>\d\d?))?\W*",
    re.ASCII,
)
_LETTERS_OR_DIGITS = re.compile(r"\d+|\D+")
# The lengths of the groups of 1234.50 and of 10,686.25.
_AMOUNT_SHAPE = re.compile(r"(?:\d+|[123](?: 3)+) 2")
_ORDINALS = {1: ("st", "er", "o"), 2: ("nd",), 3: ("rd",), 21: ("st",), 22: ("nd",), 23: ("rd",), 31: ("st",)}
_CURRENCIES = ("eur", "usd", "gbp", "chf", "kr", "rs")


def regrouped(text: Text, fulltext: FullText) -> list[Spelling]:
    """Other spellings of a text with digits in it, as far as the index has their terms."""
    joined, amount = "".join(text.terms), _AMOUNT.fullmatch(text.written)
    found = set(_amounts(re.sub(r"\D", "", amount["whole"]), amount["cents"] or "")) if amount else set()
    if amount and amount["cents"]:
        found |= {glued for terms in found for glued in _with_currency(terms)}
    elif len(joined) >= SHORTEST_CODE or not joined.isdecimal():
        found |= {(joined,), tuple(part for term in text.terms for part in _LETTERS_OR_DIGITS.findall(term))}
        if len(joined) <= LONGEST_CODE:
            found.update(_groupings(joined, text.prefix, fulltext))
    found.discard(text.terms)
    whole = slice(-1 if text.prefix else None)
    known = (terms for terms in sorted(found) if all(map(fulltext.spread, terms[whole])))
    return [Spelling(terms, OTHER_SPELLING_WEIGHT, text.prefix) for terms in known]


def may_end_a_larger_amount(text: Text) -> bool:
    """527.80 has the same terms as the end of 3,527.80."""
    amount = _AMOUNT.fullmatch(text.written)
    return bool(amount and amount["cents"] and len(re.sub(r"\D", "", amount["whole"])) % 3 == 0)


def date_spellings(iso: str, fulltext: FullText) -> list[Spelling]:
    """Of a day (2024-03-15) or a month (2024-03), as far as documents have them."""
    year, month, day = [*iso.split("-"), ""][:3]
    names = [name for name in MONTH_NAMES[int(month) - 1] if fulltext.spread(name)]
    found = _days(year, month, day, names) if day else _months(year, month, names)
    spellings = [Spelling(terms) for terms in sorted(set(found)) if _occurs(terms, fulltext)]
    # A time may follow without a space: 2024-03-15T10:30.
    return [*spellings, Spelling((year, month, f"{day}t"), prefix=True)] if day else spellings


def _occurs(terms: Terms, fulltext: FullText) -> bool:
    return all(map(fulltext.spread, terms)) and fulltext.occurs(*terms)


def _amounts(whole: str, cents: str) -> Iterator[Terms]:
    endings = {(cents,) if cents else ()}
    if cents and len(whole) >= SHORTEST_PADDED:
        # A spreadsheet drops the zeros that a bill prints.
        endings |= {(cents.ljust(2, "0"),), (cents[0] + cents[1:].strip("0"),)}
        if not int(cents) and len(whole) > SHORTEST_PADDED:
            endings.add(())
    thousands = re.split(r"(?<=\d)(?=(?:\d{3})+$)", whole)
    lakhs = re.split(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", whole)
    for groups, ending in product([[whole]] if whole[0] == "0" else [[whole], thousands, lakhs], endings):
        yield (*groups, *ending)


def _with_currency(terms: Terms) -> Iterator[Terms]:
    for currency in _CURRENCIES:
        yield (currency + terms[0], *terms[1:])
        yield (*terms[:-1], terms[-1] + currency)


def _groupings(code: str, unfinished: bool, fulltext: FullText) -> Iterator[Terms]:
    """The ways in which documents split the code, found a group at a time."""
    # From which offsets the rest can be made of known terms at all, which spares most searches.
    ends: dict[int, list[int]] = {len(code): []}
    for start in reversed(range(len(code))):
        if found := [e for e in ends if fulltext.spread(code[start:e]) or (unfinished and e == len(code))]:
            ends[start] = found
    waiting: list[Terms] = [()] if 0 in ends else []
    for _ in range(MOST_TRIED_GROUPINGS):
        if not waiting:
            return
        groups = waiting.pop()
        start = sum(map(len, groups))
        if start == len(code):
            if not (code.isdecimal() and _AMOUNT_SHAPE.fullmatch(" ".join(str(len(g)) for g in groups))):
                yield groups
        elif len(groups) < 2 or fulltext.occurs(*groups):
            # Single characters in a row are a table's, and common enough to be slow to search.
            shortest = 2 if groups and len(groups[-1]) == 1 else 1
            waiting += [
                (*groups, code[start:end]) for end in reversed(ends[start]) if end - start >= shortest
            ]


def _days(year: str, month: str, day: str, names: list[str]) -> Iterator[Terms]:
    short_month, short_day = month.lstrip("0"), day.lstrip("0")
    yield (year + month + day,)
    for m, d in product({month, short_month}, {day, short_day}):
        yield from (
            (year, m, d),
            (d, m, year),
            (m, d, year),
            (year, "年", m, "月", d),
            (year, "년", m, "월", d),
        )
    for m, d in ((month, day), (short_month, short_day)):
        yield from ((d, m, year[2:]), (m, d, year[2:]))
    ordinals = [short_day + ending for ending in _ORDINALS.get(int(day), ("th",))]
    for name, d in product(names, {day, short_day, *ordinals}):
        yield from ((d, name, year), (name, d, year), (year, name, d), (d, name, year[2:]))
        yield from ((d, "of", name, year), (d, "day", "of", name, year), (d, "de", name, "de", year))
    for name in MONTH_NAMES[int(month) - 1]:
        yield from ((day + name + year,), (day + name + year[2:],))


def _months(year: str, month: str, names: list[str]) -> Iterator[Terms]:
    yield from ((year, month), (year, "年", month.lstrip("0"), "月"))
    for name in names:
        yield from ((name, year), (name, "de", year))
