import numpy as np
import pytest

from organizer.cluster import blocks, explain
from organizer.cluster.arrays import unit_rows
from organizer.cluster.baselines import group_by
from organizer.cluster.grouping import group
from organizer.cluster.scoring import accuracy
from organizer.cluster.similarity import similarity_of
from organizer.errors import Cancelled
from organizer.model import METHODS
from organizer.workers.compute import Compute
from tests.cluster.conftest import labels_for

TINY_COLLECTIONS = [
    [],
    [""],
    ["one"],
    ["one", "two"],
    ["one", "two", "six"],
    ["same words"] * 5,
    ["one", "42"],
]


def by_method(method, terms, compute, k):
    return (
        group(similarity_of(terms), compute, k=k) if method == "knmf" else group_by(method, terms, compute, k)
    )


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_plain_subjects(method, write, terms_of, compute):
    grouping = by_method(method, terms_of(write.documents(a=20, b=20, c=20)), compute, 3)
    assert accuracy(labels_for(20, 20, 20), grouping.labels) > (0.6 if method == "paper" else 0.9)
    assert grouping.topics.shape == (3, len(grouping.words))
    assert grouping.loadings.shape == (60, 3)
    assert grouping.topics.min() >= 0 and grouping.loadings.min() >= 0


def test_boilerplate_shapes_nothing(write, grouped):
    footer = write.words("y", 300, among=200)
    grouping = grouped([f"{text} {footer}" for text in write.documents(a=10, b=10, c=10)], k=3)
    assert accuracy(labels_for(10, 10, 10), grouping.labels) == 1
    assert not any(word.startswith("y") for word in grouping.words)


def test_near_copies_stay_together_and_make_no_topic(write, grouped):
    texts = write.documents(a=10, b=10, c=10)
    texts += [f"{texts[0]} {write.words('x', 1)}" for _ in range(10)]
    assert accuracy(np.append(labels_for(10, 10, 10), [0] * 10), grouped(texts).labels) == 1


def test_the_factors_give_terms_and_reasons(write, grouped):
    grouping = grouped(write.documents(a=12, b=12, c=12), k=3)
    assert {word[0] for word in explain.top_terms(grouping)[grouping.labels[0]]} == {"a"}
    assert [word[0] for word in explain.reasons(grouping)[-1]].count("c") >= 4


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("k", [1, 2, 50])
@pytest.mark.parametrize("texts", TINY_COLLECTIONS)
def test_tiny_collections_get_sound_groups(texts, k, method, terms_of, compute):
    grouping = by_method(method, terms_of(texts), compute, k)
    assert (grouping.labels >= 0).tolist() == [text[:1].isalpha() for text in texts]
    assert set(grouping.labels) - {-1} == set(range(len(grouping.topics)))
    assert len(explain.reasons(grouping)) == len(grouping.own_cosines) == len(texts)


@pytest.mark.parametrize("texts", TINY_COLLECTIONS)
def test_tiny_collections_suggest_no_group(texts, grouped):
    grouping = grouped(texts)
    assert grouping.labels.tolist() == [-1] * len(texts) and not explain.top_terms(grouping)


def test_k_stops_at_the_number_of_distinct_documents(grouped):
    assert grouped(["red hen", "blue jay", "red hen"], k=9).labels.tolist() == [0, 1, 0]


@pytest.mark.parametrize("k", [7, 15, 23])
def test_a_given_number_is_met_exactly(k, write, grouped):
    grouping = grouped([*write.documents(a=12, b=12), write.words("q", 50)], k=k)
    assert set(grouping.labels) == set(range(k)) and set(grouping.parents) == {-1}


@pytest.mark.parametrize("k", [None, 3])
def test_embeddings_group_documents_that_share_no_word(k, write, terms_of, compute):
    truth = labels_for(6, 6, 6)
    noise = np.random.default_rng(0).normal(0, 0.1, (18, 16))
    embeddings = unit_rows(np.eye(16)[truth] + noise).astype(np.float32)
    terms = terms_of([write.words(letter, 20) for letter in "abcdefghijklmnopqr"])
    assert accuracy(truth, group(similarity_of(terms, embeddings), compute, k=k).labels) == 1


def test_embeddings_of_zeros_change_nothing(write, terms_of, compute):
    terms = terms_of(write.documents(a=8, b=8))
    blank = group(similarity_of(terms, np.zeros((16, 4), np.float32)), compute)
    assert np.array_equal(blank.cosines, group(similarity_of(terms), compute).cosines)


@pytest.mark.parametrize("k", [None, 3])
def test_the_number_of_workers_has_no_effect(k, write, terms_of, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 5000)
    similarity = similarity_of(terms_of(write.documents(a=200, b=150, c=100)))
    with Compute(1) as one, Compute(3) as three:
        first, second = group(similarity, one, k=k), group(similarity, three, k=k)
    for field in ("labels", "parents", "cosines", "topics", "loadings"):
        assert np.array_equal(getattr(first, field), getattr(second, field))


def test_grouping_can_be_cancelled(write, grouped, compute):
    compute.progress.cancel()
    with pytest.raises(Cancelled):
        grouped(write.documents(a=5, b=5))
