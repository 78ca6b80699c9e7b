"""From weighted documents to topics and labels, by each of the methods."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from organizer.cluster import baselines
from organizer.cluster.arrays import TINY, Floats, Integers, memberships, renumber
from organizer.cluster.documents import Documents
from organizer.cluster.filing import file_documents
from organizer.cluster.nmf import factorize, factors_of
from organizer.cluster.partition import partition
from organizer.cluster.refine import refine
from organizer.cluster.task import Task
from organizer.workers.progress import Stage

# From a good start, further updates lower the error but drift away from the subjects.
UPDATES = 1


@dataclass(frozen=True)
class Fit:
    labels: Integers
    topics: Floats  # terms x groups, in columns of unit length
    loadings: Floats  # documents x groups


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = {"start": 0.0, "factorization": 0.0, "assignment": 0.0}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name] += time.perf_counter() - began


def fit(method: str, task: Task, watch: Stopwatch) -> Fit:
    """Every method files into existing folders alike; they differ in how they group the rest."""
    with watch.stage("start"):
        labels = file_documents(task)
        rest = np.flatnonzero(labels < 0)
        k = min(task.k or 0, len(rest))
        if len(rest) and (method == "knmf" or not k):
            found = partition(task.documents.only(rest), k or None, task.seed)
            labels[rest], k = task.folders + found, int(found.max()) + 1
    if method == "knmf" or not k:
        return _knmf(task, labels, task.folders + k, watch)
    return _baseline(method, task, labels, rest, k, watch)


def _knmf(task: Task, start: Integers, groups: int, watch: Stopwatch) -> Fit:
    documents, loose = task.documents, np.flatnonzero(task.filed < 0)
    with watch.stage("start"):
        shares = memberships(start, groups)
        # The multinomial model sees only terms, so it would undo what embeddings add. And among
        # mostly filed documents, the loose ones have too little weight to move it.
        if groups > 1 and not documents.meaning.size and 2 * len(loose) > len(documents):
            shares = refine(documents, shares, loose)
    documents.compute.progress.report(Stage.GROUPING, 8, 10)
    with watch.stage("factorization"):
        topics, loadings = factorize(documents, *factors_of(documents, shares), UPDATES)
    with watch.stage("assignment"):
        cosines = _cosines(documents, topics, shares)
        labels = np.where((task.filed < 0) & cosines.any(axis=1), cosines.argmax(axis=1), start)
        # Each new group keeps its most typical document, so none ends up empty.
        for group in range(task.folders, groups):
            labels[np.where(start == group, cosines[:, group], -np.inf).argmax()] = group
    return Fit(labels, topics, loadings)


def _cosines(documents: Documents, topics: Floats, shares: Floats) -> Floats:
    """Documents x groups: the cosine with each topic, extended by its documents' mean embedding."""
    cosines = documents.times(topics)
    if not documents.meaning.size:
        return cosines
    term_lengths, meanings = (shares * cosines).sum(axis=0), documents.meaning.T @ shares
    lengths = np.sqrt(term_lengths**2 + (meanings**2).sum(axis=0))
    return np.asarray((cosines * term_lengths + documents.meaning @ meanings) / np.maximum(lengths, TINY))


def _baseline(method: str, task: Task, labels: Integers, rest: Integers, k: int, watch: Stopwatch) -> Fit:
    documents = task.documents.only(rest)
    rng = np.random.default_rng(task.seed)
    if method == "paper":
        with watch.stage("factorization"):
            new_topics, new_loadings = baselines.paper_factors(documents, k, rng)
        with watch.stage("assignment"):
            found = documents.times(new_topics).argmax(axis=1)
    else:
        with watch.stage("factorization"):
            rows = baselines.latent_rows(documents, k, rng) if method == "lsi" else documents.matrix
        with watch.stage("assignment"):
            found = baselines.standard_k_means(rows, k, rng)
    labels[rest] = task.folders + renumber(found)
    topics, loadings = factors_of(task.documents, memberships(labels, int(labels.max()) + 1))
    if method == "paper":
        used = np.unique(found)
        topics[:, task.folders :], loadings[rest, task.folders :] = new_topics[:, used], new_loadings[:, used]
    return Fit(labels, topics, loadings)
