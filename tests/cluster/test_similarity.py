import numpy as np
import pytest

from organizer.cluster.arrays import unit_rows
from organizer.cluster.similarity import similarity_of


def embeddings_for(labels):
    noise = np.random.default_rng(0).normal(0, 0.1, (len(labels), 16))
    return unit_rows(np.eye(16)[labels] + noise).astype(np.float32)


def test_it_is_the_cosine_of_centred_rows(write, terms_of):
    similarity = similarity_of(terms_of(write.documents(a=6, b=6)))
    rows = similarity.weights.toarray()
    centred = unit_rows(rows - rows.mean(axis=0))
    assert np.allclose(similarity.block(range(12)), centred @ centred.T, atol=1e-5)


@pytest.mark.parametrize("embedded", [False, True])
def test_products_blocks_and_subsets_agree(embedded, write, terms_of):
    embeddings = embeddings_for([0] * 6 + [1] * 6) if embedded else None
    similarity = similarity_of(terms_of(write.documents(a=6, b=6)), embeddings)
    whole, some = similarity.times(np.eye(12)), np.array([7, 2, 3])
    assert np.allclose(np.diag(whole), 1, atol=1e-5) and np.allclose(similarity.diagonal, 1, atol=1e-5)
    assert np.allclose(similarity.block(some), whole[some], atol=1e-5)
    assert np.allclose(similarity.only(some).times(np.eye(3)), whole[np.ix_(some, some)], atol=1e-5)
    assert whole[:6, :6].mean() > 0 > whole[:6, 6:].mean()


@pytest.mark.parametrize("texts", [[], [""], ["one"], ["same words"] * 3, ["", "one"]])
def test_documents_that_nothing_tells_apart_are_like_nothing(texts, terms_of):
    assert not similarity_of(terms_of(texts)).times(np.eye(len(texts))).any()
