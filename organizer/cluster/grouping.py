"""The entry point: terms in, groups with their confidence and reasons out."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from organizer.cluster import explain
from organizer.cluster.arrays import Floats, Integers, memberships
from organizer.cluster.cohesion import leave_one_out
from organizer.cluster.copies import first_copies
from organizer.cluster.documents import Documents, meaning_of
from organizer.cluster.methods import Fit, Stopwatch, fit
from organizer.cluster.task import Task
from organizer.cluster.terms import Terms
from organizer.cluster.weights import weigh
from organizer.model import METHODS
from organizer.workers.compute import Compute
from organizer.workers.progress import Stage


@dataclass(frozen=True)
class Grouping:
    """Groups are numbered with the existing folders first. Lists are padded with -1."""

    labels: Integers  # documents; -1 for a loose one with no term, or with no group to go to
    confidence: Floats  # documents; roughly the chance that the label is right
    alternatives: Integers  # documents x 3 next-best groups
    alternative_scores: Floats  # documents x 3, on the scale of `confidence`
    reasons: Integers  # documents x 5 columns of `weights`
    weights: csr_array  # documents x terms, TF-IDF
    words: list[str]  # the columns of `weights`
    topics: Floats  # groups x terms: W transposed
    loadings: Floats  # documents x groups: H transposed
    seconds: dict[str, float]  # "start", "factorization" and "assignment"


def group(
    terms: Terms,
    compute: Compute,
    *,
    k: int | None = None,
    method: str = "knmf",
    filed: Integers | None = None,
    embeddings: Floats | None = None,
    seed: int = 0,
) -> Grouping:
    """File the loose documents that fit an existing folder, and put the rest in `k` new groups.

    `filed` holds each row's existing folder, or -1 for a loose one. `k` is chosen when it is None,
    and lowered when fewer distinct documents remain. `embeddings` has a row of unit length for
    each document, or of zeros where there is none.
    """
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
    if k is not None and k < 0:
        raise ValueError("the number of groups cannot be negative")
    filed = np.full(terms.counts.shape[0], -1) if filed is None else filed.astype(np.intp)
    folders = int(filed.max(initial=-1)) + 1
    watch = Stopwatch()
    compute.progress.report(Stage.GROUPING, 0, 10)
    # The workers are the parallelism; one BLAS thread each also keeps the rounding the same.
    with threadpool_limits(1, "blas"):
        with watch.stage("start"):
            rows, stand_ins = _distinct_rows(terms.counts, filed, merge_copies=method == "knmf")
            weights, columns, coverage = weigh(terms.counts, rows, published=method == "paper")
            matrix = weights if len(rows) == len(filed) else weights[rows]
            used = embeddings[rows] if embeddings is not None and method == "knmf" else None
            documents = Documents(matrix, meaning_of(used, matrix), compute)
        if len(rows) and (folders or k != 0):
            found = fit(method, Task(documents, filed[rows], folders, k, seed), watch)
            cosines = leave_one_out(documents, memberships(found.labels, found.topics.shape[1]))
            chances = explain.chances(cosines, found.labels, filed[rows] < 0, coverage[rows])
        else:
            chances = np.zeros((len(rows), folders), np.float32)
            found = Fit(np.full(len(rows), -1), np.zeros((len(columns), folders), np.float32), chances)

    labels = np.where(filed >= 0, filed, np.append(found.labels, -1)[stand_ins])
    chances = _spread(chances, stand_ins)
    alternatives, alternative_scores = explain.next_best(chances, labels)
    compute.progress.report(Stage.GROUPING, 10, 10)
    return Grouping(
        labels=labels,
        confidence=(chances * memberships(labels, chances.shape[1])).sum(axis=1),
        alternatives=alternatives,
        alternative_scores=alternative_scores,
        reasons=explain.reasons(weights, found.topics, labels),
        weights=weights,
        words=[terms.words[column] for column in columns.tolist()],
        topics=np.ascontiguousarray(found.topics.T),
        loadings=_spread(found.loadings, stand_ins),
        seconds=watch.seconds,
    )


def _distinct_rows(counts: csr_array, filed: Integers, merge_copies: bool) -> tuple[Integers, Integers]:
    """The rows to group, and for every row the place among them of the one that stands for it.

    A row with no term has none (-1). Loose copies follow a filed copy if there is one, or else the first.
    """
    leaders = own = np.arange(len(filed))
    if merge_copies:
        first = first_copies(counts)
        examples = np.flatnonzero(filed >= 0)
        sets, earliest = np.unique(first[examples], return_index=True)
        leader_of_set = own.copy()
        leader_of_set[sets] = examples[earliest]
        leaders = np.where(filed >= 0, own, leader_of_set[first])
    rows = np.flatnonzero((leaders == own) & (np.diff(counts.indptr) > 0))
    places = np.full(len(filed), -1)
    places[rows] = np.arange(len(rows))
    return rows, places[leaders]


def _spread(values: Floats, stand_ins: Integers) -> Floats:
    """Each row gets the values of its stand-in, or zeros."""
    return np.pad(values, ((0, 1), (0, 0)))[stand_ins]
