from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.cluster import tree
from organizer.cluster.communities import communities
from organizer.cluster.scoring import accuracy
from tests.cluster.conftest import labels_for


@pytest.mark.parametrize("count", [2, 4, 7, 45])
def test_there_are_as_many_groups_as_subjects(count, write, grouped):
    prefixes = ["".join(pair) for pair in product("abcdefg", repeat=2)][:count]
    grouping = grouped(write.documents(**dict.fromkeys(prefixes, 12)))
    assert accuracy(labels_for(*[12] * count), grouping.labels) == 1
    assert grouping.parents.tolist() == [-1] * count


def test_related_subjects_share_a_parent(write, grouped):
    narrow = [f"{write.words('a', 20)} {write.words(letter, 30, 40)}" for letter in "mn" for _ in range(10)]
    grouping = grouped([*narrow, *write.documents(b=20, c=20, d=20, e=20)])
    assert accuracy(labels_for(10, 10, 20, 20, 20, 20), grouping.labels) == 1
    first, second, *others = grouping.parents[grouping.labels[[0, 10, 20, 40, 60, 80]]]
    assert first == second >= 0 and others == [-1] * 4


def test_documents_beyond_the_sample_are_placed(write, grouped, monkeypatch):
    monkeypatch.setattr(tree, "SAMPLE", 40)
    assert accuracy(labels_for(60, 60, 60), grouped(write.documents(a=60, b=60, c=60)).labels) == 1


def test_unrelated_documents_make_no_folder(write, grouped):
    odd = [f"{write.words(letter, 60, 600)} {write.words('z', 20, 600)}" for letter in "klmnopqr"]
    labels = grouped([*write.documents(a=12, b=12), *odd]).labels
    assert labels[24:].tolist() == [-1] * 8 and labels[:24].min() == 0


def test_a_language_alone_makes_no_folder_but_a_subject_in_it_does(write, grouped):
    scattered = [f"{write.words(letter, 60, 600)} {write.words('y', 40, 300)}" for letter in "klmnopq"]
    related = [f"{write.words('x', 30)} {write.words('y', 40, 300)}" for _ in range(5)]
    home = write.documents(a=15, b=15)
    assert set(grouped([*home, *scattered], languages=[1] * 30 + [2] * 7).labels[30:]) == {-1}
    labels = grouped([*home, *related], languages=[1] * 30 + [2] * 5).labels
    assert accuracy(labels_for(15, 15, 5), labels) == 1


@settings(max_examples=30)
@given(st.integers(1, 25), st.integers(0, 1000))
def test_no_single_move_improves_the_communities(size, seed):
    values = np.random.default_rng(seed).normal(size=(size, size))
    pairs = values + values.T
    np.fill_diagonal(pairs, 0)
    labels = communities(pairs)
    pulls = pairs @ (labels[:, None] == np.arange(size + 1))
    assert np.allclose(pulls[np.arange(size), labels], pulls.max(axis=1))
