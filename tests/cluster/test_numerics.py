import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from organizer.cluster import blocks, scoring
from organizer.cluster.arrays import heaviest, unit_rows
from organizer.cluster.baselines import frobenius_updates, published_weights
from organizer.cluster.blocks import Blocks
from organizer.cluster.spectrum import leading_eigenvectors


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_updates_recover_planted_factors(compute, rng):
    topics = np.kron(np.eye(3), np.ones(10)) * (0.5 + rng.random(30))
    loadings = rng.random((80, 3)) * (rng.random((80, 3)) < 0.5)
    documents = Blocks(csr_array(loadings @ topics, dtype=np.float32), compute)
    found, found_loadings = frobenius_updates(
        documents, rng.random((30, 3)), rng.random((80, 3)), updates=300
    )
    assert (unit_rows(topics) @ found).max(axis=1).min() > 0.99
    assert np.allclose(found_loadings @ found.T, loadings @ topics, atol=0.05)


def test_products_over_blocks_equal_plain_ones(compute, rng, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 7)
    matrix = random_array((40, 30), density=0.1, format="csr", dtype=np.float32, random_state=rng)
    columns = rng.random((30, 2), np.float32)
    cut = Blocks(matrix, compute)
    assert np.allclose(cut.transposed_times(cut.times(columns)), matrix.T @ (matrix @ columns))


@pytest.mark.parametrize("size", [50, 500])
def test_planted_eigenvectors_are_found(size, rng):
    basis = np.linalg.qr(rng.standard_normal((size, 3)))[0]
    matrix = basis * [9, 5, 3] @ basis.T + 0.1 * np.eye(size)
    values, vectors = leading_eigenvectors(lambda columns: matrix @ columns, size, 3, rng)
    assert np.allclose(values, [9.1, 5.1, 3.1], atol=0.01)
    assert np.allclose(abs(vectors.T @ basis), np.eye(3), atol=0.01)


def test_heaviest_keeps_the_largest_of_each_row():
    matrix = csr_array(np.array([[1, 3, 2], [0, 0, 0], [0, 5, 0]], np.float32))
    assert heaviest(matrix, 2).toarray().tolist() == [[0, 3, 2], [0, 0, 0], [0, 5, 0]]


def test_published_weights_are_frequency_times_log_n_over_df():
    counts = csr_array(np.array([[3, 1, 1], [0, 1, 1], [0, 0, 1]], np.float32))
    weights = published_weights(counts)
    expected = np.array([3 * np.log(3), np.log(1.5), 0])
    assert np.allclose(weights.toarray()[0], expected / np.linalg.norm(expected))


def test_scores_ignore_how_groups_are_numbered():
    truth, groups = np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0])
    assert scoring.accuracy(truth, groups) == scoring.nmi(truth, groups) == 1
    assert scoring.nmi(truth, np.array([0, 1, 0, 1])) == pytest.approx(0)


def test_a_label_matches_one_group_and_ungrouped_documents_are_wrong():
    truth, groups = np.array([0, 0, 0, 1, 1]), np.array([0, 0, 1, 2, -1])
    assert scoring.confusion(truth, groups).tolist() == [[2, 1, 0], [0, 0, 1]]
    assert scoring.accuracy(truth, groups) == 0.6
