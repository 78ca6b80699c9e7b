import numpy as np
import pytest

from organizer.cluster.grouping import group
from organizer.model import METHODS


@pytest.fixture
def sort(write, terms_of, compute):
    """Labels for loose documents, beside folders 0, 1 and 2 on the subjects a, b and c."""

    def sort(loose, examples=10, **options):
        texts = write.documents(a=examples, b=examples, c=examples) + loose
        filed = np.append(np.repeat([0, 1, 2], examples), [-1] * len(loose)).astype(int)
        labels = group(terms_of(texts), compute, filed=filed, **options).labels
        assert np.array_equal(labels[filed >= 0], filed[filed >= 0])
        return labels[filed < 0].tolist()

    return sort


@pytest.mark.parametrize("examples", [1, 10])
def test_known_subjects_are_filed_and_others_get_new_groups(examples, sort, write):
    labels = sort(write.documents(a=10, b=10, c=10, d=10, e=10), examples)
    assert labels[:30] == [0] * 10 + [1] * 10 + [2] * 10
    assert labels[30:] in ([3] * 10 + [4] * 10, [4] * 10 + [3] * 10)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("k", [None, 3])
def test_a_few_new_documents_are_just_filed(method, k, sort, write):
    assert sort(write.documents(a=3, b=1, c=1), method=method, k=k) == [0, 0, 0, 1, 2]


@pytest.mark.parametrize("method", METHODS)
def test_k_counts_only_new_groups(method, sort, write):
    assert sort(write.documents(a=8, d=8, e=8), method=method, k=1) == [0] * 8 + [3] * 16


def test_k_of_zero_makes_no_new_group(sort, write):
    assert set(sort(write.documents(a=8, d=8), k=0)) <= {0, 1, 2}


def test_nothing_loose_is_nothing_to_do(sort):
    assert sort([]) == []


def test_a_loose_copy_follows_the_filed_one(write, terms_of, compute):
    texts = write.documents(a=6, b=6)
    filed = np.array([-1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1])
    assert group(terms_of([texts[0], *texts]), compute, filed=filed).labels[0] == 1
