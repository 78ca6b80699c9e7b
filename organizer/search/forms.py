"""The indexed words that count as a word of the query: its inflections, and longer words that hold it."""

import os
import re
from collections import defaultdict
from functools import cache, cached_property

from organizer.index.fulltext.conditions import Inside, Languages, Match, Spelling
from organizer.index.language import languages_for
from organizer.index.view import View
from organizer.search.numbers import OTHER_SPELLING_WEIGHT
from organizer.settings import Settings
from organizer.text.stemmers import stemmer
from organizer.text.stopwords import listed_words
from organizer.text.words import is_topical, searchable

SHORTEST_INFLECTED = 3
# No stemmer takes off more than this, even in Turkish or Finnish.
LONGEST_ENDING = 12
# These write a compound as one word, so any long word may be one.
COMPOUNDING = frozenset(
    {"danish", "dutch", "estonian", "finnish", "german", "hungarian", "norwegian", "swedish"}
)
# Shorter fragments are in too many words by chance: "art" in "start", "ring" in "string".
SHORTEST_BESIDE_DIGITS, SHORTEST_IN_COMPOUND, SHORTEST_IN_ANY_LANGUAGE = 3, 4, 5
# Less than one whole word scores in a document twenty times the usual length.
COMPOUND_WEIGHT = 0.02
# The year in lamport1978 is nearly a word of its own, and with a star, a part is what was asked for.
PART_WEIGHT = 0.5
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Forms:
    def __init__(self, view: View, settings: Settings) -> None:
        self._view, self._settings = view, settings
        self._fulltext = view.fulltext
        self._main_languages = languages_for(view, settings)

    def stop_words_among(self, terms: set[str]) -> set[str]:
        """Those of English, and of the language that most documents with the other terms are in.

        So "war" is a stop word in `es war einmal ein König`, but not in `cold war`.
        """
        found = terms & listed_words("english")
        for language in sorted(self._languages - {"", "english"}) if len(terms - found) > 1 else ():
            own = terms & _stop_terms(self._settings.language or language)
            others = [Spelling((term,)) for term in sorted(terms - own - found)]
            if own and others:
                in_language = [spelling._replace(languages=frozenset({language})) for spelling in others]
                if 2 * self._fulltext.count(Match(tuple(in_language))) > self._fulltext.count(
                    Match(tuple(others))
                ):
                    found |= own
        return found

    def inflections(self, written: str, term: str) -> list[Spelling]:
        """The words that share its stem, each in the documents whose language says so."""
        if len(term) < SHORTEST_INFLECTED or not is_topical(term):
            return []
        found: dict[str, set[str]] = defaultdict(set)
        typed = sorted({term, written.lower(), *self._fulltext.accented(f"{term} ").get(term, ())})
        candidates: dict[str, list[tuple[str, str]]] = {}
        for name, languages in self._languages_by_stemmer.items():
            stem = stemmer(name)
            stems = set(stem(typed))
            # Stemmers rewrite the last letters of a stem (pony, poni), so look a little wider.
            shared = os.path.commonprefix([term, *map(searchable, stems)])  # noqa: RUF071
            opening = shared[: max(SHORTEST_INFLECTED, len(shared) - 2)] or term
            if opening not in candidates:
                candidates[opening] = self._starting(opening, len(term) + LONGEST_ENDING)
            pairs = candidates[opening]
            for (form, _), its_stem in zip(pairs, stem([word for _, word in pairs]), strict=True):
                if its_stem in stems:
                    found[form] |= languages
        for form in self._transliterations(typed, term):
            found[form] |= self._languages
        return [
            Spelling((form,), OTHER_SPELLING_WEIGHT, languages=self._only(languages))
            for form, languages in sorted(found.items())
            if form != term
        ]

    def insides(self, term: str) -> list[Inside]:
        """Compounds with the word in them, and codes that it is the letters or the number of."""
        fragment = term.lstrip("0") if term.isdecimal() else term
        if (len(fragment) < SHORTEST_BESIDE_DIGITS and "#" not in term) or term in listed_words("english"):
            return []
        base = self._without_ending(fragment)
        longer = self._fulltext.holding(base) - {term}
        before = r"(?<!\d)0*" if term.isdecimal() else r"(?<!\d)" if term[0].isdigit() else r"(?<!\D)"
        after = r"(?!\d)" if term[-1].isdigit() else r"(?!\D)"
        codes = frozenset(filter(re.compile(before + re.escape(fragment) + after).search, longer))
        found = [Inside(fragment, codes, PART_WEIGHT)]
        if term.isalpha() and len(term) >= SHORTEST_IN_COMPOUND:
            for part in sorted({term, base}):
                found += self._compounds(part, {word for word in longer - codes if part in word})
        return [inside for inside in found if inside.terms and inside.languages != frozenset()]

    def ending_in(self, term: str, may_go_on: bool) -> Inside:
        """What `*term` stands for, or `*term*`."""
        return Inside(term, frozenset(self._fulltext.holding(term, at_end=not may_go_on)), PART_WEIGHT)

    def _without_ending(self, term: str) -> str:
        """Rechnungen is also sought as the end of Stromrechnung."""
        shorter = [term[:-cut] for cut in (2, 1) if len(term) - cut >= SHORTEST_IN_ANY_LANGUAGE]
        for name in sorted(self._languages_by_stemmer.keys() & COMPOUNDING):
            own, *stems = stemmer(name)([term, *shorter])
            if own in stems:
                return shorter[stems.index(own)]
        return term

    def _compounds(self, term: str, longer: set[str]) -> list[Inside]:
        is_long = len(term) >= SHORTEST_IN_ANY_LANGUAGE
        likely, plain = set(), set()
        for word in longer:
            before, _, after = word.partition(term)
            # Ab|rechnung and Rechnung|snummer, but not G|arten.
            if len(before) > 1 or (not before and len(after) >= SHORTEST_IN_COMPOUND):
                likely.add(word)
                rest = before if after in ("", "s") else "" if before else after
                if is_long and len(rest) >= SHORTEST_IN_COMPOUND and self._is_word(rest, word):
                    plain.add(word)
        # A stemmer takes the rates off generates, but leaves the house in lighthouse.
        ends = [word for word in plain if not word.startswith(term)]
        own, *stems = stemmer("english")([term, *ends])
        plain -= {word for word, stem in zip(ends, stems, strict=True) if not stem.endswith(own)}
        languages = {name for name in self._languages if (self._settings.language or name) in COMPOUNDING}
        if is_long:
            languages |= {""} & self._languages
        return [
            Inside(term, frozenset(likely - plain), COMPOUND_WEIGHT, self._only(languages)),
            Inside(term, frozenset(plain), COMPOUND_WEIGHT),
        ]

    def _is_word(self, part: str, whole: str) -> bool:
        """A syllable that a line end left alone is rarer than the word that it came from."""
        return self._fulltext.spread(part) >= max(1, self._fulltext.spread(whole))

    def _starting(self, opening: str, longest: int) -> list[tuple[str, str]]:
        """Each term that starts so, with each of its spellings."""
        accented = self._fulltext.accented(opening)
        terms = [term for term in self._fulltext.completions(opening) if len(term) <= longest]
        return [(term, word) for term in terms for word in (term, *accented.get(term, ()))]

    def _transliterations(self, typed: list[str], term: str) -> set[str]:
        """Mueller for Müller, and the other way round."""
        found = {searchable(word.translate(_UMLAUTS)) for word in typed}
        bare = re.sub("(?<=[aou])e", "", term)
        if bare != term:
            found.update(
                bare
                for word in self._fulltext.accented(f"{bare} ").get(bare, ())
                if word.translate(_UMLAUTS) == term
            )
        return set(filter(self._fulltext.spread, found))

    def _only(self, languages: set[str]) -> Languages:
        return None if languages >= self._languages else frozenset(languages)

    @cached_property
    def _languages(self) -> frozenset[str]:
        return frozenset({document.language for document in self._view.documents.values()})

    @cached_property
    def _languages_by_stemmer(self) -> dict[str, set[str]]:
        """A document too short to show its language is taken to be in English or a main one."""
        found: dict[str, set[str]] = defaultdict(set)
        chosen = self._settings.stemmer or self._settings.language
        for language in sorted(self._languages):
            for name in [chosen or language] if chosen or language else ["english", *self._main_languages]:
                found[name].add(language)
        return found


@cache
def _stop_terms(language: str) -> frozenset[str]:
    return frozenset(searchable(" ".join(listed_words(language))).split())
