"""Answering queries from one state of the index."""

import time
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from heapq import nlargest
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from organizer.errors import UsageError
from organizer.index.fulltext.conditions import AnyOf
from organizer.index.view import View
from organizer.model import Hit, SearchResults
from organizer.search import close
from organizer.search.completion import Completer
from organizer.search.filters import FormerNames
from organizer.search.highlight import Highlighter
from organizer.search.passages import best_passage
from organizer.search.places import member_at, page_at
from organizer.search.query import LONGEST_QUERY, tidied
from organizer.search.resolving import Resolved, Resolver
from organizer.search.spelling import corrections
from organizer.search.strictness import check_understood
from organizer.settings import Settings

if TYPE_CHECKING:
    from organizer.search.meaning import Meanings

# With more hits than this, the user is at no dead end, and no close matches are sought.
FEW_HITS = 10
# Each word costs a pass over every text shown. Of a pasted page, the rarest words tell the place.
MOST_MARKED = 16
PAGED_FORMATS = ("pdf", "djvu")


class _Understood(NamedTuple):
    """`meant` also takes the better spellings of `suggestion`."""

    typed: Resolved
    meant: Resolved
    suggestion: str | None


class Searcher:
    def __init__(
        self, view: View, settings: Settings, former_names: Callable[[], FormerNames] = dict
    ) -> None:
        self.view = view
        self._settings = settings
        self._former_names = former_names
        self._completer = Completer(view.documents.values())
        # The highlighter is asked for right after the search.
        self._understood = lru_cache(1)(self._understand)

    def search(self, query: str, limit: int, typing: bool = False, snippets: bool = True) -> SearchResults:
        """With `typing`, the last word is taken to be unfinished."""
        if limit < 0:
            raise UsageError("limit cannot be negative.")
        started = time.perf_counter()
        typed, meant, suggestion = self._understood(query, typing)
        total, scores = self._strict(typed, max(limit, close.MOST_CLOSE))
        is_dead_end = total <= FEW_HITS and bool(typed.loose_words)
        meanings = self._meanings if typed.is_description or (typed.telling and not total) else None
        best = list(islice(scores, close.MOST_CLOSE))
        partial = close.partial_scores(meant, self.view.fulltext) if is_dead_end or meanings else {}
        cosines = meanings.cosines(meant, [*best, *partial]) if meanings else {}
        closest = close.closest(typed, partial, cosines, best)
        dropped = close.dropped_words(typed, closest, self.view.fulltext)
        # What lacks no word is a hit after all, which its words alone had ranked too low to be fetched.
        scores = {id: partial.get(id, 0.0) for id in closest if not dropped[id]} | scores
        ranked = close.with_meaning(scores, cosines, max(scores.values(), default=0.0))
        hits = self._hits(ranked, {})[:limit]
        near = self._hits({id: score for id, score in closest.items() if dropped[id]}, dropped)[:limit]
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
        """The paths of the strict hits. Refuses a query of which a search would pass over a part."""
        check_understood(query)
        _, found = self._strict(self._resolver.resolve(query, False), len(self.view.documents))
        return {self.view.by_id[id].path for id in found if id in self.view.by_id}

    def complete(self, query: str) -> list[str]:
        """Whole queries that finish the field being typed, likeliest first."""
        return self._completer.complete(query)

    def highlighter(self, query: str, typing: bool = False) -> Highlighter:
        return self._highlighter(self._understood(query, typing).meant)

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

    def _strict(self, query: Resolved, limit: int) -> tuple[int, dict[int, float]]:
        return self.view.fulltext.search(query.strict, limit) if query.wanted else (0, {})

    def _hits(self, scores: Mapping[int, float], dropped: Mapping[int, tuple[str, ...]]) -> list[Hit]:
        # Another process may have added documents that this view has not met.
        known = [(self.view.by_id[id], score) for id, score in scores.items() if id in self.view.by_id]
        known.sort(key=lambda pair: (-pair[1], pair[0].path))
        return [Hit(d.path, d.label, round(score, 3), dropped=dropped.get(d.id, ())) for d, score in known]

    def _highlighter(self, query: Resolved) -> Highlighter:
        marked = [wanted for wanted in query.wanted if wanted.marks]
        # Stop words are marked only when there is nothing else to mark.
        marked = [wanted for wanted in marked if not wanted.is_slight] or marked
        weights = [min(map(self.view.fulltext.rarity, wanted.marks)) for wanted in marked]
        kept = sorted(nlargest(MOST_MARKED, range(len(marked)), key=weights.__getitem__))
        return Highlighter([marked[at].marks for at in kept], [weights[at] for at in kept])

    def _understand(self, query: str, typing: bool) -> _Understood:
        typed = self._resolver.resolve(query, typing)
        better = corrections(typed.wanted, self.view.fulltext, len(self.view.documents))
        if not better:
            return _Understood(typed, typed, None)
        respelt = tidied(query)
        for word, spelling in reversed(better):
            respelt = respelt[: word.start] + spelling + respelt[word.start + len(word.written) :]
        return _Understood(
            typed, _either(typed, self._resolver.resolve(respelt[:LONGEST_QUERY], typing)), respelt
        )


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
