"""The entry point: a similarity in; groups, their topics and their parents out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from organizer.cluster import knmf
from organizer.cluster.arrays import Floats, Integers, Remember, forgetful, memberships, without_small_groups
from organizer.cluster.balance import rebalance
from organizer.cluster.consensus import consensus
from organizer.cluster.matrix import DocumentMatrix
from organizer.cluster.misfits import misfits
from organizer.cluster.recipes import LARGE_GROUP
from organizer.cluster.similarity import Similarity
from organizer.cluster.tree import SMALLEST_GROUP, Start, subjects
from organizer.workers.compute import Compute
from organizer.workers.progress import Stage

# A broad subject is surer than a narrow one, so a subfolder of another subject draws only this strongly.
ACROSS_SUBJECTS = 0.8


@dataclass(frozen=True)
class Grouping:
    labels: Integers  # documents; -1 for one that has no term, or fits no group
    parents: Integers  # groups; those with the same number are on one broader subject, and -1 is none
    cosines: Floats  # documents x groups
    weights: csr_array  # documents x terms: V transposed
    words: list[str]  # the columns of `weights`
    topics: Floats  # groups x terms: W transposed
    loadings: Floats  # documents x groups: H transposed
    seconds: dict[str, float]  # "start", "factorization" and "assignment"

    @property
    def own_cosines(self) -> Floats:
        return np.asarray((self.cosines * memberships(self.labels, len(self.parents))).sum(axis=1))


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = {"start": 0.0, "factorization": 0.0, "assignment": 0.0}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        # The workers are the parallelism; one BLAS thread each also keeps the rounding the same.
        with threadpool_limits(1, "blas"):
            yield
        self.seconds[name] += time.perf_counter() - began


def group(
    similarity: Similarity,
    compute: Compute,
    *,
    k: int | None = None,
    seed: int = 0,
    remember: Remember = forgetful,
) -> Grouping:
    """Put every document in one of `k` groups, or without `k` those that fit in as many as they suggest.

    `k` is lowered when there are fewer distinct documents. Near copies count once, and stay together.
    `remember` may keep what holds for any `k`.
    """
    watch = Stopwatch()
    compute.progress.report(Stage.GROUPING, 0, 10)
    with watch.stage("start"):
        rows, stand_ins = _distinct_rows(similarity)
        distinct = similarity if len(rows) == len(similarity) else similarity.only(rows)
        documents = DocumentMatrix(distinct.uncentred, compute, distinct.meaning)
    start_of = partial(_start_of, documents, seed=seed, remember=remember)
    if k is None or not len(rows):
        fit, parents = _into_tree(distinct, documents, start_of, watch)
    else:
        fit = _into_exactly(min(k, len(rows)), documents, start_of, watch)
        parents = np.full(fit.shares.shape[1], -1)
    with watch.stage("assignment"):
        topics, loadings = knmf.factors_of(documents, fit.shares * (fit.labels >= 0)[:, None])
    compute.progress.report(Stage.GROUPING, 10, 10)
    return Grouping(
        labels=np.append(fit.labels, -1)[stand_ins],
        parents=parents,
        cosines=_spread(fit.cosines, stand_ins),
        weights=similarity.weights,
        words=similarity.words,
        topics=np.ascontiguousarray(topics.T),
        loadings=_spread(loadings, stand_ins),
        seconds=watch.seconds,
    )


def _into_tree(
    similarity: Similarity, documents: DocumentMatrix, start_of: Start, watch: Stopwatch
) -> tuple[knmf.Fit, Integers]:
    with watch.stage("start"):
        tree = subjects(similarity, documents, start_of)
    documents.compute.progress.report(Stage.GROUPING, 8, 10)
    with watch.stage("factorization"):
        leaning = np.where(tree.broad[:, None] == tree.parents, np.float32(1), np.float32(ACROSS_SUBJECTS))
        fit = knmf.factorize(documents, tree.narrow, leaning=leaning)
    with watch.stage("assignment"):
        labels = np.where(misfits(similarity, np.append(tree.parents, -1)[fit.labels]), -1, fit.labels)
        kept = np.unique(labels[without_small_groups(labels, SMALLEST_GROUP) >= 0])
        # The few of a group that has shrunk go to the nearest other one, if they fit it.
        cosines = fit.cosines[:, kept]
        nearest = np.column_stack([np.zeros(len(labels)), cosines]).argmax(axis=1) - 1
        moved = (labels >= 0) & ~np.isin(labels, kept)
        labels = np.where(labels >= 0, nearest, -1)
        if moved.any():
            labels[moved & misfits(similarity, labels)] = -1
        fit = knmf.Fit(labels, fit.shares[:, kept], cosines)
    return fit, _of_several(tree.parents[kept])


def _into_exactly(k: int, documents: DocumentMatrix, start_of: Start, watch: Stopwatch) -> knmf.Fit:
    with watch.stage("start"):
        start = start_of(k)
    documents.compute.progress.report(Stage.GROUPING, 8, 10)
    with watch.stage("factorization"):
        fit = knmf.factorize(documents, start, close_subjects=True)
    return fit._replace(labels=_none_empty(fit, start))


def _start_of(documents: DocumentMatrix, k: int, seed: int, remember: Remember) -> Integers:
    if k in (1, len(documents)):
        return np.arange(len(documents)) % k
    labels, coordinates = consensus(documents, k, seed, remember)
    # Large groups are sure enough of their borders for one assignment to do.
    updates = 0 if len(documents) >= LARGE_GROUP * k else knmf.UPDATES
    labels = rebalance(
        documents, coordinates, knmf.factorize(documents, labels, updates=updates).labels, k, seed
    )
    # Documents that nothing tells apart leave groups empty: each takes one from the largest.
    for empty in np.flatnonzero(np.bincount(labels, minlength=k) == 0):
        labels[np.argmax(labels == np.bincount(labels).argmax())] = empty
    return labels


def _none_empty(fit: knmf.Fit, start: Integers) -> Integers:
    """A group that the factorization emptied gets back the most typical document that it started with."""
    labels, groups = fit.labels.copy(), fit.shares.shape[1]
    while len(empty := np.flatnonzero(np.bincount(labels, minlength=groups) == 0)):
        labels[np.where(start == empty[0], fit.cosines[:, empty[0]], -1).argmax()] = empty[0]
    return labels


def _of_several(parents: Integers) -> Integers:
    """A parent with one child is none."""
    return np.where(np.bincount(parents + 1)[parents + 1] > 1, parents, -1)


def _distinct_rows(similarity: Similarity) -> tuple[Integers, Integers]:
    """The rows to group, and for every row the place among them of its first copy; -1 if it has no term."""
    own = np.arange(len(similarity))
    rows = np.flatnonzero((similarity.first_copies == own) & (np.diff(similarity.weights.indptr) > 0))
    places = np.full(len(own), -1)
    places[rows] = np.arange(len(rows))
    return rows, places[similarity.first_copies]


def _spread(values: Floats, stand_ins: Integers) -> Floats:
    """Each row gets the values of its stand-in, or zeros."""
    return np.pad(values, ((0, 1), (0, 0)))[stand_ins]
