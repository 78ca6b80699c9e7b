"""Grouping documents, and dressing the groups as named folders."""

from collections.abc import Collection
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from organizer.cluster import explain
from organizer.cluster.grouping import Grouping, group
from organizer.cluster.similarity import Similarity
from organizer.index.corpus import Corpus, in_content_order
from organizer.index.language import languages_for
from organizer.model import MOST_EMBEDDED, Document, Folder, PlannedFile
from organizer.plan.homes import Homes, homes_of
from organizer.plan.naming.groups import Group, name_groups
from organizer.plan.situation import planned
from organizer.plan.subject_view import with_kinds, with_subjects
from organizer.text.stemmers import stemmer
from organizer.workers.choice import Workers
from organizer.workers.progress import Stage

# A few documents cannot show which of their words are common, so others of the index make up this number.
BACKGROUND = 100
TERMS_SHOWN = 10


class Request(NamedTuple):
    """New folders go in `parent`, in the style of the folders `beside` them, and are none of those `taken`.

    With `keep_homes`, the folders that the documents are in now keep their names.
    """

    loose: list[Document]
    k: int | None = None
    beside: Collection[str] = ()
    taken: Collection[str] = ()
    parent: str = ""
    keep_homes: bool = False


class Sorted(NamedTuple):
    """`documents` are in the order of the grouping's rows."""

    folders: list[Folder]
    grouping: Grouping
    documents: list[Document]


def sort_documents(corpus: Corpus, request: Request) -> Sorted:
    corpus.progress.report(Stage.GROUPING)
    documents = in_content_order(request.loose)
    grouping = _group(corpus, documents, request.k)
    corpus.progress.report(Stage.NAMING)
    homes = homes_of(documents, grouping, flat=request.k is not None) if request.keep_homes else Homes({}, {})
    return Sorted(_folders(corpus, request, documents, grouping, homes), grouping, documents)


def _group(corpus: Corpus, documents: list[Document], k: int | None) -> Grouping:
    settings = corpus.settings
    with Workers(settings.workers, settings.scheduler).compute(corpus.progress) as compute:
        if k is None:
            known = _with_background(corpus, documents)
            similarity = _similarity(corpus, known)
            if len(known) > len(documents):
                rows = {document.id: row for row, document in enumerate(known)}
                similarity = similarity.only(np.array([rows[document.id] for document in documents]))
            grouping = group(similarity, compute, remember=corpus.memory(documents))
            if settings.method == "knmf":
                return grouping
            k = len(grouping.topics)
        if settings.method == "knmf":
            return group(_similarity(corpus, documents), compute, k=k, remember=corpus.memory(documents))
        from organizer.cluster.baselines import group_by

        return group_by(settings.method, corpus.terms(documents), compute, k)


def _similarity(corpus: Corpus, documents: list[Document]) -> Similarity:
    similarity = corpus.similarity(documents)
    # A collection too large for the model has links enough without the list either.
    if len(documents) > MOST_EMBEDDED:
        return similarity
    similarity = with_kinds(similarity, [document.kind for document in documents])
    usual = languages_for(corpus.view, corpus.settings)[0]
    english = [(document.language or usual) == "english" for document in documents]
    return with_subjects(
        similarity, corpus.terms(documents), english, stemmer(corpus.settings.stemmer or "english")
    )


def _with_background(corpus: Corpus, documents: list[Document]) -> list[Document]:
    if len(documents) >= BACKGROUND:
        return documents
    own = {document.id for document in documents}
    others = (each for each in corpus.view.documents.values() if not (each.reason or each.id in own))
    background = nsmallest(BACKGROUND - len(documents), others, key=lambda each: (each.digest, each.path))
    return in_content_order([*documents, *background])


def _folders(
    corpus: Corpus, request: Request, documents: list[Document], grouping: Grouping, homes: Homes
) -> list[Folder]:
    surest_first = np.argsort(-grouping.own_cosines, kind="stable")
    members: list[list[int]] = [[] for _ in grouping.parents]
    for row, label in zip(surest_first.tolist(), grouping.labels[surest_first].tolist(), strict=True):
        if label >= 0 and row not in homes.of_documents:
            members[label].append(row)
    terms = explain.top_terms(grouping)
    new = [label for label, rows in enumerate(members) if rows and label not in homes.of_groups]
    groups = [Group([documents[row] for row in members[g]], int(grouping.parents[g]), terms[g]) for g in new]
    taken = [*request.taken, *homes.of_groups.values()]
    namings = name_groups(
        corpus, groups, beside=request.beside, taken=taken, under=request.parent, nest=request.k is None
    )
    folders = {g: Folder(name, terms=tuple(terms[g][:TERMS_SHOWN])) for g, name in homes.of_groups.items()}
    for label, naming in zip(new, namings, strict=True):
        folders[label] = Folder(naming.name, terms=naming.terms, other_names=naming.other_names)

    files = _planned_files(grouping, documents)
    # Several groups may have one folder.
    rows_in: dict[str, list[int]] = {}
    for label, folder in folders.items():
        rows_in.setdefault(folder.name, []).extend(members[label])
    for row, home in homes.of_documents.items():
        rows_in.setdefault(home, []).append(row)
    named = {folder.name: folder for folder in reversed(folders.values())}
    found = [
        named.get(name, Folder(name))._replace(files=tuple(files[row] for row in rows))
        for name, rows in rows_in.items()
        if rows
    ]
    return sorted(found, key=lambda each: (-len(each.files), each.name))


def _planned_files(grouping: Grouping, documents: list[Document]) -> list[PlannedFile]:
    """Until the learner has judged them, their confidence is the cosine with their topic."""
    rows = zip(documents, grouping.own_cosines.tolist(), explain.reasons(grouping), strict=True)
    return [planned(document, "topic", min(cosine, 1), tuple(why)) for document, cosine, why in rows]
