"""Real labelled text: the docstrings of scipy's functions, labelled by subpackage."""

import importlib
import inspect
import re

import numpy as np
import pytest

from organizer.cluster.baselines import group_by
from organizer.cluster.grouping import group
from organizer.cluster.scoring import accuracy, nmi
from organizer.cluster.similarity import similarity_of

PACKAGES = ["linalg", "ndimage", "signal", "special", "stats"]
MOST_A_PACKAGE = 70


@pytest.fixture(scope="module")
def corpus(terms_of):
    texts, labels = [], []
    for label, name in enumerate(PACKAGES):
        package = importlib.import_module(f"scipy.{name}")
        members = [getattr(package, member) for member in sorted(package.__all__)]
        docstrings = [member.__doc__ or "" for member in members if inspect.isfunction(member)]
        long_ones = [text for text in docstrings if len(text) > 600][:MOST_A_PACKAGE]
        # The examples import the subpackage, which would give the answer away.
        texts += [re.sub("|".join(PACKAGES), "", text) for text in long_ones]
        labels += [label] * len(long_ones)
    return terms_of(texts), np.array(labels)


def test_knmf_finds_the_subpackages_and_beats_the_published_method(corpus, compute):
    terms, truth = corpus
    ours = accuracy(truth, group(similarity_of(terms), compute, k=5).labels)
    assert ours > 0.7
    assert ours > accuracy(truth, group_by("paper", terms, compute, 5).labels)


def test_the_chosen_number_of_groups_is_about_as_good(corpus, compute):
    terms, truth = corpus
    assert nmi(truth, group(similarity_of(terms), compute).labels) > 0.85 * nmi(
        truth, group(similarity_of(terms), compute, k=5).labels
    )
