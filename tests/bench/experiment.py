"""Gautam and Shrestha's experiment: 2 to 10 newsgroups of 5 posts each. Run it on 20 Newsgroups."""

import random
import shutil

import numpy as np

from organizer import Organizer
from organizer.cluster.baselines import group_by
from organizer.cluster.grouping import group
from organizer.cluster.scoring import accuracy
from organizer.cluster.similarity import similarity_of
from organizer.index.corpus import Corpus
from organizer.model import METHODS
from organizer.workers.compute import Compute
from tests.folders import index_of

PUBLISHED = [0.80, 0.75, 0.66, 0.60, 0.56, 0.68, 0.625, 0.533, 0.60]
STEMMERS = ("english", "porter", "lovins", "iterated-lovins", "none")
POSTS, SAMPLES, RUNS = 5, 10, 3


def published_experiment(bench):
    pool = {label: files for label, files in bench.labelled.items() if len(files) >= POSTS}
    sizes = range(2, min(10, len(pool)) + 1)
    scores = {(method, stemmer): [] for method in METHODS for stemmer in STEMMERS}
    for k in sizes:
        for sample in range(SAMPLES):
            for key, runs in _sample(bench, pool, k, random.Random(f"{k}/{sample}")).items():
                scores[key].append(runs)
    print(f"  {'newsgroups':38}", *(f"{k:4}" for k in sizes), " mean")
    _line("published, best of three", PUBLISHED[: len(sizes)])
    for (method, stemmer), runs in scores.items():
        table = np.reshape(runs, (len(sizes), SAMPLES, RUNS))
        _line(f"{method}, {stemmer}, mean", table.mean(axis=(1, 2)))
        _line(f"{method}, {stemmer}, best of three", table.max(axis=2).mean(axis=1))


def _sample(bench, pool, k, rng):
    folder = bench.scratch / "sample"
    shutil.rmtree(folder, ignore_errors=True)
    for number, label in enumerate(rng.sample(sorted(pool), k)):
        (folder / str(number)).mkdir(parents=True)
        for path in rng.sample(pool[label], POSTS):
            shutil.copy2(path, folder / str(number))
    organizer, found = Organizer(folder), {}
    organizer.index()
    documents = sorted(
        (d for d in index_of(organizer).view.documents.values() if not d.reason), key=lambda d: d.digest
    )
    truth = np.array([int(document.path.partition("/")[0]) for document in documents])
    with Compute() as compute:
        for stemmer in STEMMERS:
            settings = organizer.settings.override(stemmer=stemmer)
            terms = Corpus(index_of(organizer).view, settings, organizer.progress).terms(documents)
            for method in METHODS:
                runs = (_group(method, terms, compute, k, seed) for seed in range(RUNS))
                found[method, stemmer] = [accuracy(truth, run.labels) for run in runs]
    return found


def _group(method, terms, compute, k, seed):
    if method == "knmf":
        return group(similarity_of(terms), compute, k=k, seed=seed)
    return group_by(method, terms, compute, k, seed)


def _line(name, values):
    print(f"  {name:38}", *(f"{value:.2f}" for value in values), f"{np.mean(values):.3f}")
