"""Grouping documents, and dressing the groups as named folders."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from organizer.cluster.grouping import Grouping, group
from organizer.cluster.shortlist import shortlist
from organizer.index.corpus import Corpus, in_content_order
from organizer.model import (
    Alternative,
    Document,
    Folder,
    PlannedFile,
    Skipped,
    joined,
    parent_of,
    stamp_of,
)
from organizer.plan.edits import by_confidence
from organizer.plan.names import Naming, name_topics
from organizer.text.filenames import name_key
from organizer.workers.choice import Workers
from organizer.workers.progress import Stage

# More examples than this teach a folder no better, and a large library would pay for them at every plan.
MOST_EXAMPLES = 100
NO_WORDS = "no words to go by"


class Sorted(NamedTuple):
    folders: list[Folder]
    left: list[Skipped]
    grouping: Grouping
    documents: list[Document]


class Request(NamedTuple):
    """`examples` teach the folders that may be joined. New folders go in `parent`, and avoid `taken` keys."""

    loose: list[Document]
    k: int | None = None
    examples: Mapping[str, list[Document]] = {}
    taken: frozenset[str] = frozenset()
    parent: str = ""
    keep_homes: bool = False

    def among(self, folders: list[str]) -> "Request":
        return self._replace(examples={folder: self.examples[folder] for folder in folders})


def sort_documents(corpus: Corpus, request: Request, shortlisted: bool = False) -> Sorted:
    known = sorted(request.examples)
    documents = in_content_order(request.loose)
    loose_count = len(documents)
    filed = [-1] * loose_count
    for number, name in enumerate(known):
        examples = in_content_order(request.examples[name])[:MOST_EXAMPLES]
        documents += examples
        filed += [number] * len(examples)
    settings, progress = corpus.settings, corpus.progress
    progress.report(Stage.GROUPING)
    terms = corpus.terms(documents)
    if not shortlisted and len(near := shortlist(terms.counts, np.array(filed))) < len(known):
        return sort_documents(corpus, request.among([known[number] for number in near]), shortlisted=True)
    embeddings = corpus.embeddings(documents)
    with Workers(settings.workers, settings.scheduler).compute(progress) as compute:
        grouping = group(
            terms,
            compute,
            k=request.k,
            method=settings.method,
            filed=np.array(filed) if known else None,
            embeddings=embeddings,
        )
    progress.report(Stage.NAMING)
    labels = grouping.labels[:loose_count].tolist()
    used = sorted(set(labels) - {-1})
    namings = name_topics(corpus, terms, grouping, documents, used, len(known))
    homes = _homes(documents, labels) if request.keep_homes else {}
    names = dict(enumerate(known)) | homes
    names |= _unique_names({label: namings[label] for label in used if label not in names}, request, names)
    files = _planned_files(grouping, documents[:loose_count], names)
    folders = [
        Folder(names[label], terms=namings[label].terms, files=by_confidence(files[label])) for label in used
    ]
    folders.sort(key=lambda folder: (-len(folder.files), folder.name))
    return Sorted(folders, [Skipped(file.path, NO_WORDS) for file in files.get(-1, ())], grouping, documents)


def _homes(documents: list[Document], labels: list[int]) -> dict[int, str]:
    """A group that is mostly one subfolder, and holds most of it, keeps that folder's name."""
    places = [parent_of(document.path) for document in documents[: len(labels)]]
    sizes, members = Counter(places), Counter(labels)
    shared = Counter(zip(labels, places, strict=True))
    return {g: home for (g, home), n in shared.items() if home and 2 * n > max(sizes[home], members[g])}


def _unique_names(namings: dict[int, Naming], request: Request, settled: dict[int, str]) -> dict[int, str]:
    names = {}
    taken = {*request.taken, *map(name_key, settled.values())}
    for label, naming in namings.items():
        options = (joined(request.parent, option) for option in naming.options())
        names[label] = next(name for name in options if name_key(name) not in taken)
        taken.add(name_key(names[label]))
    return names


def _planned_files(
    grouping: Grouping, documents: list[Document], names: dict[int, str]
) -> dict[int, list[PlannedFile]]:
    files: dict[int, list[PlannedFile]] = {}
    words = grouping.words
    rows = zip(
        documents,
        grouping.labels.tolist(),
        grouping.confidence.astype(float).round(2).tolist(),
        grouping.reasons.tolist(),
        grouping.alternatives.tolist(),
        grouping.alternative_scores.astype(float).round(2).tolist(),
        strict=False,  # the examples' rows follow
    )
    for document, label, confidence, reasons, others, scores in rows:
        why = tuple([words[column] for column in reasons if column >= 0])
        alternatives = tuple(
            [Alternative(names[g], s) for g, s in zip(others, scores, strict=True) if g in names]
        )
        stamp = stamp_of(document.size, document.mtime_ns)
        planned = PlannedFile(
            document.path, confidence, "pending", "", stamp, document.label, why, alternatives
        )
        files.setdefault(label, []).append(planned)
    return files
