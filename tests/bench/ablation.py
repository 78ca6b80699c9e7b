"""What each stage of the method earns: the corpus's scores with that stage taken out."""

import random
from collections import Counter

import numpy as np

from organizer import Organizer
from organizer.cluster.scoring import accuracy
from organizer.index.corpus import Corpus
from organizer.plan.sorting import Request, sort_documents
from tests.cluster.ablations import STAGES, without
from tests.folders import index_of

# A corpus with more than this is sampled too, as a person's folder might be.
LARGE = 1000
DRAWS, SAMPLE = 5, 200


def each_stage(bench):
    organizer = Organizer(bench.corpus)
    organizer.index()
    view = index_of(organizer).view
    documents = [d for _, d in sorted(view.documents.items()) if "/" in d.path and not d.reason]
    samples = [random.Random(n).sample(documents, SAMPLE) for n in range(DRAWS) if len(documents) > LARGE]
    print(f"  {'without':16}accuracy with k, B-cubed without: all documents, then samples of {SAMPLE}")
    for stage in ("", *STAGES):
        corpus = Corpus(view, organizer.settings, organizer.progress)
        # What is kept on disk was made with every stage.
        corpus.memory = lambda _: lambda _name, make: make()
        with without(stage):
            scores = [
                np.mean([_scores(corpus, each) for each in sets], axis=0)
                for sets in ([documents], samples)
                if sets
            ]
        print(f"  {stage or 'nothing':16}", *(f"{score:.3f}" for score in np.ravel(scores)), flush=True)


def _scores(corpus, documents):
    labels = {document.path: document.path.partition("/")[0] for document in documents}
    names, truth = np.unique(list(labels.values()), return_inverse=True)
    given, chosen = (sort_documents(corpus, Request(documents, k)).folders for k in (len(names), None))
    numbers = {file.path: number for number, folder in enumerate(given) for file in folder.files}
    leaves = {file.path: folder.name for folder in chosen for file in folder.files}
    tops = {path: name.partition("/")[0] for path, name in leaves.items()}
    found = accuracy(truth, np.array([numbers.get(path, -1) for path in labels]))
    return found, max(_b_cubed(labels, leaves), _b_cubed(labels, tops))


def _b_cubed(labels, folders):
    """A document with no folder counts as wrong."""
    both = Counter((labels[path], folder) for path, folder in folders.items())
    in_folder, in_label = Counter(folders.values()), Counter(labels[path] for path in folders)
    precision = sum(count**2 / in_folder[folder] for (_, folder), count in both.items()) / len(labels)
    recall = sum(count**2 / in_label[label] for (label, _), count in both.items()) / len(labels)
    return 2 * precision * recall / (precision + recall) if both else 0
