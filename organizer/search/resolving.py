"""From the clauses of a query to conditions on the index."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from organizer.index.fulltext.conditions import AllOf, AnyOf, Condition, Ids, Match, Near, Spelling
from organizer.index.view import View
from organizer.model import name_of
from organizer.search.filters import FormerNames, passing
from organizer.search.forms import Forms
from organizer.search.highlight import Highlighter
from organizer.search.numbers import OTHER_SPELLING_WEIGHT, date_spellings, may_end_a_larger_amount, regrouped
from organizer.search.query import SHORTEST_TYPED_FRAGMENT, Clause, Filter, Text, parse, tidied
from organizer.search.wholes import codes_in, dates_in, lies_in
from organizer.settings import Settings
from organizer.text.dates import find_dates
from organizer.text.words import is_unspaced, normalize

# Each key pressed asks again for all the words before it.
REMEMBERED_PARTS = 64
# This much text is read to tell a number from one that only has the same terms.
MOST_VERIFIED_DOCUMENTS, MOST_VERIFIED_TEXT = 200, 2_000_000
# More words than anyone remembers; what is longer was pasted, and needs no help from its order.
MOST_NEAR_PAIRS = 12
# Fewer words are keywords, which say more than the model makes of them.
WORDS_IN_DESCRIPTION, TELLING_IN_DESCRIPTION = 4, 3
# Beyond this, trying every word in s to end the phrase "mostly s would hold up the next key.
LARGE_COLLECTION = 20_000
_LARGER_AMOUNT = re.compile(r"\d[.,'’]")


class Wanted(NamedTuple):
    """One clause, as `written`. `marks` are what to highlight for it; a `slight` one is a stop word."""

    condition: Condition
    marks: tuple[Match, ...] = ()
    written: str = ""
    is_loose: bool = False
    is_slight: bool = False
    word: Text | None = None


class Resolved(NamedTuple):
    wanted: list[Wanted]
    near: tuple[Near, ...]
    notes: tuple[str, ...]

    @property
    def strict(self) -> Condition:
        return AllOf(tuple(wanted.condition for wanted in self.wanted), preferred=self.near)

    @property
    def binding(self) -> tuple[Condition, ...]:
        """What holds for close matches too."""
        return tuple(wanted.condition for wanted in self.wanted if not wanted.is_loose)

    @property
    def telling(self) -> list[Wanted]:
        return [wanted for wanted in self.wanted if wanted.is_loose and not wanted.is_slight]

    @property
    def loose_words(self) -> list[str]:
        return [wanted.written for wanted in self.wanted if wanted.is_loose]

    @property
    def is_description(self) -> bool:
        return len(self.telling) >= TELLING_IN_DESCRIPTION and len(self.loose_words) >= WORDS_IN_DESCRIPTION


class Resolver:
    def __init__(self, view: View, settings: Settings, former_names: Callable[[], FormerNames]) -> None:
        self._view, self._fulltext, self._load_former_names = view, view.fulltext, former_names
        self._forms = Forms(view, settings)
        self._text = lru_cache(REMEMBERED_PARTS)(self._resolve_text)
        self._date = lru_cache(REMEMBERED_PARTS)(self._written_or_dated)
        self._filter = lru_cache(REMEMBERED_PARTS)(self._passing)

    def resolve(self, query: str, typing: bool) -> Resolved:
        clauses, wanted, notes = parse(query, typing), [], []
        dates, codes = list(dates_in(tidied(query))), list(codes_in(clauses))
        words = {
            term for clause in clauses for part in clause if isinstance(part, Text) for term in part.terms
        }
        stop_words = self._forms.stop_words_among(words)
        for clause in clauses:
            options: list[Wanted] = []
            for part in clause:
                if isinstance(part, Text):
                    # (a OR whole) (b OR whole) finds either both parts or the whole that they make.
                    made = [self._date(iso) for iso, at in dates if lies_in(part, at)]
                    made += [self._text(code) for code, at in codes if lies_in(part, at)]
                    found = _any([self._text(part._replace(start=0)), *made])
                elif (passed := self._filter(part)) is not None:
                    found = Wanted(passed)
                else:
                    notes.append(
                        f"Ignored {part.name}:{part.value}. Write a date as 2024, 2024-03 or 2024-03-17."
                    )
                    continue
                options.append(Wanted(AllOf(excluded=(found.condition,))) if part.negated else found)
            if options:
                wanted.append(_described(_any(options), clause, stop_words))
        return Resolved(wanted, _near(wanted), tuple(notes))

    def _passing(self, rule: Filter) -> Condition | None:
        """As the shorter of the two lists, since each id costs time at every search."""
        ids = self._ids(rule)
        if ids is None or 2 * len(ids) <= len(self._view.documents):
            return None if ids is None else Ids(ids)
        return AllOf(excluded=(Ids(self._view.by_id.keys() - ids),))

    def _ids(self, rule: Filter) -> list[int] | None:
        return passing(rule, self._view.documents.values(), self._former_names if rule.name == "name" else {})

    def _resolve_text(self, text: Text) -> Wanted:
        if text.field == "author" and len(text.terms) > 1 and not is_unspaced(text.terms[0]):
            # "Lamport, Leslie" is the same person.
            names = [self._text(text._replace(terms=(term,))) for term in text.terms]
            return Wanted(AllOf(tuple(name.condition for name in names)), _any(names).marks)
        match = self._match(text)
        condition: Condition = match
        if not text.quoted and may_end_a_larger_amount(text):
            condition = self._verified(
                match, lambda body, at, _: bool(_LARGER_AMOUNT.match(body, max(at - 2, 0), at))
            )
        if not text.field and (renamed := self._formerly_named(match)):
            condition = AnyOf((condition, Ids(renamed, self._fulltext.rarity(match))))
        return Wanted(condition, (match,))

    def _match(self, text: Text) -> Match:
        is_large = len(self._view.documents) > LARGE_COLLECTION
        if (
            is_large
            and text.growing
            and len(text.terms) > 1
            and len(text.terms[-1]) < SHORTEST_TYPED_FRAGMENT
        ):
            text = text._replace(terms=text.terms[:-1], prefix=False)
        terms, first = text.terms, text.terms[0]
        # A phrase that ends in no known word was cut off in the middle of one, as pasted text often is.
        cut_off = len(terms) > 2 and terms[-1].isalpha() and not self._fulltext.occurs(terms[-1])
        spellings, insides = [Spelling(terms, prefix=text.prefix or cut_off)], []
        is_loose = not text.quoted and not is_unspaced(first)
        if text.suffix and len(terms) == 1:
            insides.append(self._forms.ending_in(first, text.prefix))
        elif text.suffix or (is_loose and len(terms) > 1 and first.isdecimal()):
            # 2024-0042 is the end of INV2024-0042.
            starts = [self._forms.ending_in(first, False)] if text.suffix else self._forms.insides(first)
            spellings += [
                Spelling((start, *terms[1:]), OTHER_SPELLING_WEIGHT, text.prefix)
                for start in sorted(term for inside in starts for term in inside.terms)
                if start.endswith(first) and (text.suffix or not start.isdecimal())
            ]
        if text.is_word and text.field != "author":
            spellings += self._forms.inflections(text.written, first)
            insides += [] if text.negated else self._forms.insides(first)
        if is_loose and any(map(str.isdecimal, text.written)):
            spellings += regrouped(text, self._fulltext)
        elif is_loose and len(terms) > 1 and "-" in text.written:
            spellings.append(Spelling(("".join(terms),), OTHER_SPELLING_WEIGHT, text.prefix))
        return Match(tuple(spellings), tuple(insides), text.field)

    def _written_or_dated(self, iso: str) -> Wanted:
        def is_another_day(body: str, start: int, end: int) -> bool:
            days = {date.iso for first in (True, False) for date in find_dates(body[start:end], first)}
            return bool(days) and iso not in days

        match = Match(tuple(date_spellings(iso, self._fulltext)))
        # 03.04.2024 has the terms of 03/04/2024, but is never in March.
        written = self._verified(match, is_another_day) if "01" <= iso[8:] <= "12" else match
        dated = Ids(self._ids(Filter("date", iso)) or (), self._fulltext.rarity(match))
        return Wanted(AnyOf((written, dated)), (match,))

    def _verified(self, match: Match, is_false: Callable[[str, int, int], bool]) -> Condition:
        """Without the documents in whose text every occurrence turns out to be something else."""
        highlighter, false, budget = Highlighter([(match,)]), [], MOST_VERIFIED_TEXT
        _, found = self._fulltext.search(match, MOST_VERIFIED_DOCUMENTS)
        with self._view.catalog() as catalog:
            for id in found:
                body = catalog.text(id)
                if {is_false(body, *span) for span in highlighter.spans(body)} == {True}:
                    false.append(id)
                if (budget := budget - len(body)) < 0:
                    break
        return AllOf((match,), (Ids(false),))

    def _formerly_named(self, match: Match) -> list[int]:
        ids, names = self._renamed
        if not ids:
            return []
        found, line, done = [], 0, 0
        for start, _ in Highlighter([(match,)], in_codes=True).spans(names):
            line, done = line + names.count("\n", done, start), start
            found += ids[line]
        return found

    @cached_property
    def _former_names(self) -> FormerNames:
        return self._load_former_names()

    @cached_property
    def _renamed(self) -> tuple[list[list[int]], str]:
        """The ids of the renamed documents, and their former names, a line for each list."""
        ids: dict[tuple[str, ...], list[int]] = {}
        for document in self._view.documents.values() if self._former_names else ():
            if former := self._former_names.get(name_of(document.path)):
                ids.setdefault(former, []).append(document.id)
        lines = (normalize(" ".join(former)).replace("\n", " ") for former in ids)
        return list(ids.values()), "\n".join(lines)


def _described(wanted: Wanted, clause: Clause, stop_words: set[str]) -> Wanted:
    texts = [part for part in clause if isinstance(part, Text) and part.is_loose]
    is_loose, first = len(texts) == len(clause), clause[0]
    return wanted._replace(
        written=" OR ".join(text.written for text in texts),
        is_loose=is_loose,
        is_slight=is_loose and all(stop_words.issuperset(text.terms) for text in texts),
        word=first if len(clause) == 1 and isinstance(first, Text) and not first.negated else None,
    )


def _any(options: list[Wanted]) -> Wanted:
    if len(options) == 1:
        return options[0]
    marks = tuple(mark for option in options for mark in option.marks)
    return Wanted(AnyOf(tuple(option.condition for option in options)), marks)


def _near(wanted: list[Wanted]) -> tuple[Near, ...]:
    words = [part.word for part in wanted if part.word and part.is_loose and not part.is_slight]
    pairs = (Near(first.terms[-1], second.terms[0]) for first, second in pairwise(words))
    return tuple(pair for pair in pairs if pair.first != pair.second)[:MOST_NEAR_PAIRS]
