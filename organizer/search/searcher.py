"""Answering queries from one state of the index."""

import os
import re
import time
from functools import cached_property

from organizer.errors import UsageError
from organizer.index.language import Stemmer, stemmers_for
from organizer.index.query import FILTERS, Clause, Filter, Ids, Text, parse
from organizer.index.view import View
from organizer.model import Hit, SearchResults
from organizer.search.filters import passing
from organizer.search.highlight import Highlighter
from organizer.settings import Settings
from organizer.text.words import searchable

SHORTEST_CORRECTED = SHORTEST_INFLECTED = 3
# From this length on, a word may be two slips away from what was meant.
LONG_WORD = 6


class Searcher:
    def __init__(self, view: View, settings: Settings | list[Stemmer]) -> None:
        self.view = view
        self._stemmers = settings if isinstance(settings, list) else stemmers_for(view, settings)

    def matching(self, query: str) -> set[str]:
        """The paths of the strict hits."""
        return {hit.path for hit in self.search(query, len(self.view.documents), snippets=False).hits}

    def complete(self, query: str) -> list[str]:
        """Whole queries that finish the field being typed, likeliest first."""
        last = query.rpartition(" ")[2]
        return [f"{query}{name[len(last) :]}:" for name in FILTERS if last and name.startswith(last)]

    def search(self, query: str, limit: int, typing: bool = False, snippets: bool = True) -> SearchResults:
        if limit < 0:
            raise UsageError("limit cannot be negative.")
        started = time.perf_counter()
        clauses, notes = self._resolve(parse(query, typing))
        total, found = self.view.fulltext.search(clauses, limit) if clauses else (0, [])
        # Another process may have added documents that this view has not met.
        known = [(self.view.by_id[id], score) for id, score in found if id in self.view.by_id]
        known.sort(key=lambda pair: (-pair[1], pair[0].path))
        hits = [Hit(document.path, document.label, round(score, 3)) for document, score in known]
        if snippets:
            hits = self.with_snippets(hits, Highlighter(_texts(clauses)))
        suggestion = None if total else self._suggest(query, _texts(clauses))
        return SearchResults(total, tuple(hits), time.perf_counter() - started, suggestion, tuple(notes))

    def highlighter(self, query: str, typing: bool = False) -> Highlighter:
        return Highlighter(
            self._inflect(part) for c in parse(query, typing) for part in c if isinstance(part, Text)
        )

    def with_snippets(self, hits: list[Hit], highlighter: Highlighter) -> list[Hit]:
        described = []
        with self.view.catalog() as catalog:
            for hit in hits:
                if (document := self.view.documents.get(hit.path)) is None:
                    continue
                text = catalog.text(document.id)
                snippet, highlights, at = highlighter.snippet(text)
                page = text.count("\f", 0, at or 0) + 1 if document.format == "pdf" else None
                described.append(
                    hit._replace(snippet=snippet, highlights=highlights, page=page, offset=at or 0)
                )
        return described

    def _resolve(self, parsed: list[Clause[Text | Filter]]) -> tuple[list[Clause[Text | Ids]], list[str]]:
        clauses, notes = [], []
        for parts in parsed:
            clause: Clause[Text | Ids] = []
            for part in parts:
                if isinstance(part, Text):
                    clause.append(self._inflect(part))
                elif (ids := passing(part, self.view.documents.values())) is not None:
                    clause.append(Ids(ids, part.negated))
                else:
                    notes.append(
                        f"Ignored {part.name}:{part.value}. Write a date as 2024, 2024-03 or 2024-03-17."
                    )
            if clause:
                clauses.append(clause)
        return clauses, notes

    def _inflect(self, text: Text) -> Text:
        """Add the indexed words that share the stem of this one."""
        if text.exact:
            # A phrase that ends in no known word was cut off in the middle of one, as pasted text often is.
            cut_off = len(text.terms) > 2 and not self.view.fulltext.frequency(text.terms[-1])
            return text._replace(prefix=text.prefix or cut_off)
        term = text.terms[0]
        if len(term) < SHORTEST_INFLECTED:
            return text
        forms: set[str] = set()
        spellings = self._spellings(term)
        for stem in self._stemmers:
            stems = set(stem(spellings))
            # Stemmers rewrite the last letters of a stem (pony, poni), so look a little wider.
            shared = os.path.commonprefix([term, *map(searchable, stems)])  # noqa: RUF071
            opening = shared[: max(SHORTEST_INFLECTED, len(shared) - 2)] or term
            pairs = [
                (form, word)
                for form in self.view.fulltext.completions(opening)
                for word in self._spellings(form)
            ]
            found = stem([word for _, word in pairs])
            forms.update(form for (form, _), its in zip(pairs, found, strict=True) if its in stems)
        return text._replace(forms=tuple(sorted(forms - {term})))

    def _spellings(self, term: str) -> list[str]:
        return [term, *self._accented.get(term, ())]

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        """Index terms have lost their accents, which the stemmers of most languages need."""
        found: dict[str, list[str]] = {}
        if self.view.languages != ["english"]:
            words = [word for word in self.view.vocabulary if not word.isascii() and word < "\u0e00"]
            for term, word in zip(searchable("\u00d7".join(words)).split(" "), words, strict=False):
                if term != word:
                    found.setdefault(term, []).append(word)
        return found

    def _suggest(self, query: str, texts: list[Text]) -> str | None:
        corrected = query
        for text in texts:
            for term in () if text.negated or text.forms else text.terms:
                if better := self._nearest(term):
                    old = re.escape(text.written if len(text.terms) == 1 and not text.exact else term)
                    corrected = re.sub(rf"(?i)(?<!\w){old}(?!\w)", better, corrected)
        return corrected if corrected != query else None

    def _nearest(self, term: str) -> str | None:
        fulltext = self.view.fulltext
        if len(term) < SHORTEST_CORRECTED or not term.isalpha() or fulltext.frequency(term):
            return None
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        slips = 2 if len(term) >= LONG_WORD else 1
        near = extract(term, self.view.vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
        ranked = [(distance, -fulltext.frequency(searchable(word)), word) for word, distance, _ in near]
        return min((entry for entry in ranked if entry[1]), default=(0, 0, None))[2]


def _texts(clauses: list[Clause[Text | Ids]]) -> list[Text]:
    return [part for clause in clauses for part in clause if isinstance(part, Text)]
