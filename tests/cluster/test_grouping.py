import numpy as np
import pytest

from organizer.cluster import blocks
from organizer.cluster.arrays import unit_rows
from organizer.cluster.grouping import group
from organizer.cluster.scoring import accuracy
from organizer.errors import Cancelled
from organizer.model import METHODS
from organizer.workers.compute import Compute


def labels_for(*sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_finds_plain_subjects(method, write, terms_of, compute):
    grouping = group(terms_of(write.documents(a=20, b=20, c=20)), compute, k=3, method=method)
    assert accuracy(labels_for(20, 20, 20), grouping.labels) > (0.6 if method == "paper" else 0.9)
    assert grouping.topics.shape == (3, len(grouping.words))
    assert grouping.loadings.shape == (60, 3)
    assert grouping.topics.min() >= 0 and grouping.loadings.min() >= 0


def test_groups_may_be_very_unequal(write, terms_of, compute):
    grouping = group(terms_of(write.documents(a=150, b=20, c=8, d=6)), compute, k=4)
    assert accuracy(labels_for(150, 20, 8, 6), grouping.labels) > 0.97


@pytest.mark.parametrize("count", [2, 4, 7])
def test_the_number_of_groups_is_found(count, write, terms_of, compute):
    texts = write.documents(**dict.fromkeys("abcdefg"[:count], 15))
    assert len(group(terms_of(texts), compute).topics) == count


def test_boilerplate_shapes_nothing(write, terms_of, compute):
    footer = write.words("y", 300, among=200)
    texts = [f"{text} {footer}" for text in write.documents(a=10, b=10, c=10)]
    grouping = group(terms_of(texts), compute, k=3)
    assert accuracy(labels_for(10, 10, 10), grouping.labels) == 1
    assert not any(word.startswith("y") for word in grouping.words)


def test_near_copies_stay_together_and_make_no_topic(write, terms_of, compute):
    texts = write.documents(a=10, b=10, c=10)
    texts += [f"{texts[0]} {write.words('x', 1)}" for _ in range(10)]
    labels = group(terms_of(texts), compute).labels
    assert accuracy(np.append(labels_for(10, 10, 10), [0] * 10), labels) == 1


def test_reasons_and_alternatives_explain_a_document(write, terms_of, compute):
    texts = [*write.documents(a=12, b=12, c=12), f"{write.words('a', 20)} {write.words('b', 20)}"]
    grouping = group(terms_of(texts), compute, k=3)
    assert [grouping.words[column][0] for column in grouping.reasons[0]].count("a") >= 4
    assert {grouping.labels[-1], grouping.alternatives[-1, 0]} == {grouping.labels[0], grouping.labels[12]}
    assert grouping.alternatives[-1, 2] == -1
    assert grouping.confidence[-1] < 0.7 < grouping.confidence[:-1].min()


def test_a_document_that_resembles_nothing_is_doubtful(write, terms_of, compute):
    texts = write.documents(a=12, b=12)
    texts.append(f"{write.words('q', 80, among=600)} {texts[0].split()[0]}")
    grouping = group(terms_of(texts), compute, k=2)
    assert grouping.labels[-1] >= 0 and grouping.confidence[-1] < 0.7


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("k", [None, 1, 2, 50])
@pytest.mark.parametrize(
    "texts", [[], [""], ["one"], ["one", "two"], ["one", "two", "six"], ["same words"] * 5, ["one", "42"]]
)
def test_tiny_collections_get_sound_groups(texts, k, method, terms_of, compute):
    grouping = group(terms_of(texts), compute, k=k, method=method)
    assert (grouping.labels >= 0).tolist() == [text[:1].isalpha() for text in texts]
    assert set(grouping.labels) - {-1} == set(range(len(grouping.topics)))
    assert ((grouping.confidence >= 0) & (grouping.confidence <= 1)).all()


def test_k_stops_at_the_number_of_distinct_documents(terms_of, compute):
    labels = group(terms_of(["red hen", "blue jay", "red hen"]), compute, k=9).labels
    assert labels.tolist() == [0, 1, 0]


def test_embeddings_group_documents_that_share_no_word(write, terms_of, compute):
    truth = labels_for(6, 6, 6)
    noise = np.random.default_rng(0).normal(0, 0.1, (18, 16))
    embeddings = unit_rows(np.eye(16)[truth] + noise).astype(np.float32)
    terms = terms_of([write.words(letter, 20) for letter in "abcdefghijklmnopqr"])
    assert accuracy(truth, group(terms, compute, k=3, embeddings=embeddings).labels) == 1


def test_embeddings_of_zeros_change_nothing(write, terms_of, compute):
    terms = terms_of(write.documents(a=8, b=8))
    blank = group(terms, compute, embeddings=np.zeros((16, 4), np.float32))
    assert np.array_equal(blank.confidence, group(terms, compute).confidence)


def test_the_number_of_workers_has_no_effect(write, terms_of, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 5000)
    terms = terms_of(write.documents(a=200, b=150, c=100))
    with Compute(1) as one, Compute(3) as three:
        first, second = group(terms, one), group(terms, three)
    for field in ("labels", "confidence", "topics", "loadings", "reasons"):
        assert np.array_equal(getattr(first, field), getattr(second, field))


def test_grouping_can_be_cancelled(write, terms_of, compute):
    compute.progress.cancel()
    with pytest.raises(Cancelled):
        group(terms_of(write.documents(a=5, b=5)), compute)
