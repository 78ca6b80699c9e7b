"""Naming groups of documents, and the parents that hold them, as a person would."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.index.corpus import Corpus
from organizer.model import Document, name_of
from organizer.plan.naming.candidates import Candidates
from organizer.plan.naming.kinds import users_language
from organizer.plan.naming.meaning import by_meaning
from organizer.plan.naming.parents import Child, families, joined_by_subject, repeats, score_for_subfolder
from organizer.plan.naming.registry import Registry
from organizer.plan.naming.sample import Sample
from organizer.plan.naming.style import style_of
from organizer.plan.naming.subjects import subjects_covering

# Documents read from each group: more name it no better. With many groups, fewer keep naming quick.
MOST_READ, FEWEST_READ, READ_IN_ALL = 40, 5, 320
# About a page: the title, and what the writer says first. Less where there are very many groups.
OPENING, SHORTEST_OPENING = 3000, 1000
# With fewer documents than this to compare with, others from the index show which words are common.
BACKGROUND = 40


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
    nest: bool = False,
) -> list[Naming]:
    """Folders inside `under`, in the style of the folders `beside` them and none of those `taken`.

    A group lies under its parent only if the parent has a name that is true of it. There, a group with no
    good name of its own gets the parent's folder. With `nest`, groups also gather under the
    broader built-in subject that they share, and those with only one good name between them share it.
    """
    if not groups:
        return []
    sample, rows = _read(corpus, groups)
    stands_for = np.ones(len(sample.documents))
    for group, own in zip(groups, rows, strict=True):
        stands_for[own] = len(group.documents) / len(own)
    candidates = Candidates(sample, stands_for, users_language(corpus.view.documents.values()))
    names = Registry(style_of(beside), taken, may_share=nest)
    choices = [candidates.of(own, group.terms) for own, group in zip(rows, groups, strict=True)]
    wanted = by_meaning(corpus, list(sample.documents), rows, [each.candidates for each in choices])
    too_broad = subjects_covering(name_of(under))
    wanted = [[each for each in own if each.subject not in too_broad] for own in wanted]
    homes, needed = [under] * len(groups), [0.0] * len(groups)
    members = [
        Child(g.parent, len(g.documents), own, w) for g, own, w in zip(groups, rows, wanted, strict=True)
    ]
    parents = families(members, candidates)
    made: dict[str, str] = {}
    for parent, children in joined_by_subject(parents, members) if nest else parents:
        if parent.name not in made and names.is_free(under, parent.name):
            made[parent.name] = names.take(under, parent.name)
        if home := made.get(parent.name):
            size = sum(members[at].size for at in children)
            for at in children:
                homes[at], needed[at] = home, score_for_subfolder(members[at], parent, size)
                wanted[at] = [each for each in wanted[at] if not repeats(each, parent)]
    chosen = names.share_out(homes, wanted, needed)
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
    length = max(SHORTEST_OPENING, min(OPENING, OPENING * READ_IN_ALL // len(documents)))
    with corpus.view.catalog() as catalog:
        return Sample(documents, [catalog.opening(document.id, length) for document in documents]), rows
