"""Naming groups of documents, and the parents that hold them, as a person would."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from itertools import count
from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.index.corpus import Corpus
from organizer.model import Document, joined
from organizer.plan.naming.candidates import Candidate, Candidates
from organizer.plan.naming.kinds import users_language
from organizer.plan.naming.meaning import by_meaning
from organizer.plan.naming.sample import Sample
from organizer.plan.naming.style import Style, style_of
from organizer.plan.naming.tables import lookup_key
from organizer.text.filenames import name_key

# Documents read from each group: more name it no better. With many groups, fewer keep naming quick.
MOST_READ, FEWEST_READ, READ_IN_ALL = 20, 5, 320
# About a page: the title, and what the writer says first.
OPENING = 3000
# With fewer documents than this to compare with, others from the index show which words are common.
BACKGROUND = 40
RUNNERS_UP = 5
# A parent with no name as good as this would only hide its children.
FIT_FOR_A_PARENT = 0.6
NAMELESS = "documents"


class Group(NamedTuple):
    """`documents` are surest first. Groups with the same `parent`, from 0, share a parent folder."""

    documents: Sequence[Document]
    parent: int = -1
    terms: Sequence[str] = ()


class Naming(NamedTuple):
    """`name` is a path. `other_names` could replace its last part."""

    name: str
    other_names: tuple[str, ...]
    terms: tuple[str, ...]


def name_groups(
    corpus: Corpus,
    groups: Sequence[Group],
    *,
    beside: Iterable[str] = (),
    taken: Iterable[str] = (),
    under: str = "",
) -> list[Naming]:
    """Distinct folders inside `under`, in the style of the folders `beside` them and none of those `taken`.

    A parent that no name fits is left out.
    """
    if not groups:
        return []
    sample, rows = _read(corpus, groups)
    candidates = Candidates(sample, users_language(corpus.view.documents.values()))
    names = _Names(style_of(beside), taken)
    homes = [under] * len(groups)
    for parent in sorted({group.parent for group in groups} - {-1}):
        children = [at for at, group in enumerate(groups) if group.parent == parent]
        found = candidates.of(np.concatenate([rows[at] for at in children])).candidates
        fit = [each for each in found if each.score >= FIT_FOR_A_PARENT and names.is_free(under, each.name)]
        if fit and len(children) > 1:
            home = names.take(under, fit[0].name)
            homes = [home if at in children else old for at, old in enumerate(homes)]
    choices = [candidates.of(own, group.terms) for own, group in zip(rows, groups, strict=True)]
    wanted = by_meaning(corpus, list(sample.documents), rows, [each.candidates for each in choices])
    chosen = names.share_out(homes, wanted)
    return [
        Naming(name, names.runners_up(name, own), each.terms)
        for name, own, each in zip(chosen, wanted, choices, strict=True)
    ]


def _read(corpus: Corpus, groups: Sequence[Group]) -> tuple[Sample, list[Integers]]:
    """A sample of the groups, and each group's rows in it."""
    most = max(FEWEST_READ, min(MOST_READ, READ_IN_ALL // len(groups)))
    documents: list[Document] = []
    rows = []
    for group in groups:
        places = np.linspace(0, len(group.documents) - 1, min(most, len(group.documents))).astype(int)
        rows.append(np.arange(len(documents), len(documents) + len(places), dtype=np.int32))
        documents += [group.documents[place] for place in places.tolist()]
    if (wanted := BACKGROUND - len(documents) + max(map(len, rows))) > 0:
        grouped = {document.id for group in groups for document in group.documents}
        others = (each for each in corpus.view.documents.values() if not (each.reason or each.id in grouped))
        documents += nsmallest(wanted, others, key=lambda document: document.digest)
    with corpus.view.catalog() as catalog:
        return Sample(documents, [catalog.opening(document.id, OPENING) for document in documents]), rows


class _Names:
    """Hands out folder names, none twice."""

    def __init__(self, style: Style, taken: Iterable[str]) -> None:
        self._style = style
        self._taken = set(map(name_key, taken))
        self._given: set[str] = set()

    def is_free(self, home: str, phrase: str) -> bool:
        """Also not a near twin of a new folder anywhere, or of those that it would lie in."""
        key = lookup_key(phrase)
        is_twin = key in self._given or key in map(lookup_key, home.split("/"))
        return not is_twin and name_key(joined(home, self._style.write(phrase))) not in self._taken

    def take(self, home: str, phrase: str) -> str:
        path = joined(home, self._style.write(phrase))
        self._taken.add(name_key(path))
        self._given.add(lookup_key(phrase))
        return path

    def share_out(self, homes: list[str], choices: list[list[Candidate]]) -> list[str]:
        """A name that several groups want goes to the one that it fits best."""
        wishes = sorted((-each.score, at, each.name) for at, own in enumerate(choices) for each in own)
        names: dict[int, str] = {}
        for _, at, phrase in wishes:
            if at not in names and self.is_free(homes[at], phrase):
                names[at] = self.take(homes[at], phrase)
        for at, home in enumerate(homes):
            if at not in names:
                names[at] = self.take(home, next(self._numbered(home, choices[at])))
        return [names[at] for at in range(len(homes))]

    def runners_up(self, name: str, candidates: list[Candidate]) -> tuple[str, ...]:
        others = {lookup_key(each.name): self._style.write(each.name) for each in candidates}
        used = set(map(lookup_key, name.split("/")))
        return tuple(other for key, other in others.items() if key not in used)[:RUNNERS_UP]

    def _numbered(self, home: str, candidates: list[Candidate]) -> Iterator[str]:
        best = candidates[0].name if candidates else NAMELESS
        for number in count(2 if candidates else 1):
            phrase = f"{best} {number}" if number > 1 else best
            if name_key(joined(home, self._style.write(phrase))) not in self._taken:
                yield phrase
