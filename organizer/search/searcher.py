"""Answering queries from one state of the index."""

import time
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from organizer.errors import UsageError
from organizer.index.fulltext.conditions import AllOf, AnyOf
from organizer.index.view import View
from organizer.model import Hit, SearchResults
from organizer.search import close
from organizer.search.completion import Completer
from organizer.search.filters import FormerNames
from organizer.search.highlight import Highlighter
from organizer.search.passages import best_passage
from organizer.search.places import member_at, page_at
from organizer.search.query import tidied
from organizer.search.resolving import Resolved, Resolver
from organizer.search.spelling import corrections
from organizer.settings import Settings

if TYPE_CHECKING:
    from organizer.search.meaning import Meanings

# With more hits than this, the user is at no dead end, and no close matches are sought.
FEW_HITS = 10
# A description has at least this many words that are not stop words.
SHORTEST_DESCRIPTION = 3
PAGED_FORMATS = ("pdf", "djvu")


class Searcher:
    def __init__(
        self, view: View, settings: Settings, former_names: Callable[[], FormerNames] = dict
    ) -> None:
        self.view = view
        self._settings = settings
        self._former_names = former_names
        self._completer = Completer(view.documents.values())

    def search(self, query: str, limit: int, typing: bool = False, snippets: bool = True) -> SearchResults:
        """With `typing`, the last word is taken to be unfinished."""
        if limit < 0:
            raise UsageError("limit cannot be negative.")
        started = time.perf_counter()
        typed = self._resolver.resolve(query, typing)
        total, scores = (
            self.view.fulltext.search(typed.strict, max(limit, FEW_HITS)) if typed.wanted else (0, {})
        )
        hits = self._hits(scores)[:limit]
        suggestion = self._suggestion(query, typed) if total <= FEW_HITS else None
        meant = _either(typed, self._resolver.resolve(suggestion, False)) if suggestion else typed
        near = self._close(typed, meant, total, scores)[:limit] if total <= FEW_HITS else []
        if snippets:
            highlighter = self._highlighter(meant)
            hits, near = self.with_snippets(hits, highlighter), self.with_snippets(near, highlighter)
        return SearchResults(
            total=total,
            hits=tuple(hits),
            seconds=time.perf_counter() - started,
            suggestion=suggestion,
            notes=typed.notes,
            close=tuple(near),
            dropped=near[0].dropped if near else (),
        )

    def matching(self, query: str) -> set[str]:
        """The paths of the strict hits."""
        typed = self._resolver.resolve(query, False)
        found = self.view.fulltext.search(typed.strict, len(self.view.documents))[1] if typed.wanted else {}
        return {self.view.by_id[id].path for id in found if id in self.view.by_id}

    def complete(self, query: str) -> list[str]:
        """Whole queries that finish the field being typed, likeliest first."""
        return self._completer.complete(query)

    def highlighter(self, query: str, typing: bool = False) -> Highlighter:
        return self._highlighter(self._resolver.resolve(query, typing))

    def with_snippets(self, hits: list[Hit], highlighter: Highlighter) -> list[Hit]:
        described = []
        with self.view.catalog() as catalog:
            for hit in hits:
                if (document := self.view.documents.get(hit.path)) is None:
                    continue
                text = catalog.text(document.id)
                snippet, highlights, offset = best_passage(text, document.title, highlighter)
                member = member_at(text, offset)
                is_paged = (
                    member.lower().endswith(PAGED_FORMATS) if member else document.format in PAGED_FORMATS
                )
                page = page_at(text, offset) if is_paged else None
                described.append(
                    hit._replace(
                        snippet=snippet, highlights=highlights, page=page, member=member, offset=offset
                    )
                )
        return described

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.view, self._settings, self._former_names)

    @cached_property
    def _meanings(self) -> "Meanings | None":
        if not self._settings.semantic:
            return None
        from organizer.search.meaning import Meanings
        from organizer.semantic.model import is_available, model_folder

        model = model_folder(self._settings) if is_available(self._settings) else None
        return Meanings(self.view, model) if model else None

    def _hits(self, scores: Mapping[int, float]) -> list[Hit]:
        # Another process may have added documents that this view has not met.
        known = [(self.view.by_id[id], score) for id, score in scores.items() if id in self.view.by_id]
        known.sort(key=lambda pair: (-pair[1], pair[0].path))
        return [Hit(document.path, document.label, round(score, 3)) for document, score in known]

    def _highlighter(self, query: Resolved) -> Highlighter:
        marked = [wanted for wanted in query.wanted if wanted.marks]
        # Stop words are marked only when there is nothing else to mark.
        marked = [wanted for wanted in marked if not wanted.is_slight] or marked
        weights = [min(map(self.view.fulltext.rarity, wanted.marks)) for wanted in marked]
        return Highlighter([wanted.marks for wanted in marked], weights)

    def _suggestion(self, query: str, typed: Resolved) -> str | None:
        better = corrections(typed.wanted, self.view.fulltext, len(self.view.documents))
        query = tidied(query)
        for at, spelling in reversed(better.items()):
            if word := typed.wanted[at].word:
                query = query[: word.start] + spelling + query[word.start + len(word.written) :]
        return query if better else None

    def _close(self, typed: Resolved, meant: Resolved, total: int, hits: Mapping[int, float]) -> list[Hit]:
        """Beside hits, only documents that do better than the best of them are worth showing."""
        fulltext = self.view.fulltext
        telling = [wanted for wanted in typed.wanted if wanted.is_loose and not wanted.is_slight]
        if not any(wanted.is_loose for wanted in typed.wanted):
            return []
        scores = close.partial_scores(meant, fulltext)
        if len(telling) >= (SHORTEST_DESCRIPTION if total else 1) and self._meanings:
            strict = close.strict_part(typed)
            allowed = fulltext.search(AllOf(strict), len(self.view.documents))[1] if strict else None
            description = " ".join(wanted.written for wanted in meant.wanted if wanted.is_loose)
            scores = close.blended(scores, self._meanings.cosines(description, scores, allowed))
        least = max((scores.get(id, 0.0) for id in hits), default=-1.0)
        better = sorted(
            (id for id in scores if scores[id] > least and id not in hits), key=lambda id: -scores[id]
        )
        found = close.with_dropped({id: scores[id] for id in better[: close.MOST_CLOSE]}, typed, fulltext)
        dropped = {self.view.by_id[one.id].path: one.dropped for one in found if one.id in self.view.by_id}
        return [
            hit._replace(dropped=dropped[hit.path])
            for hit in self._hits({one.id: one.score for one in found})
        ]


def _either(typed: Resolved, corrected: Resolved) -> Resolved:
    """The query with each loose word as it was typed or as it was probably meant."""
    if len(typed.wanted) != len(corrected.wanted):
        return typed
    wanted = [
        new._replace(condition=AnyOf((old.condition, new.condition)), marks=old.marks + new.marks)
        if old.is_loose and old.written != new.written
        else old
        for old, new in zip(typed.wanted, corrected.wanted, strict=True)
    ]
    return typed._replace(wanted=wanted, near=corrected.near)
