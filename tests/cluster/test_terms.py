import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.terms import Language, fold_terms

VOCABULARY = ["cats", "the", "dog", "cat", "2024", "unused", "dogs"]
COUNTS = np.array([[3, 5, 1, 1, 2, 0, 0], [0, 1, 0, 1, 0, 0, 1]], np.float32)


def fold(order):
    vocabulary = [VOCABULARY[column] for column in order]
    language = Language(frozenset({"the"}), lambda words: [w[:3] for w in words])
    counts = csr_array(COUNTS[:, order])
    return fold_terms(counts, np.ones_like(counts.data), vocabulary, [language], np.zeros(2, int))


def test_words_fold_into_their_commonest_spelling():
    terms = fold(range(7))
    assert terms.words == ["cats", "dog"]
    assert terms.counts.toarray().tolist() == [[4, 1], [1, 1]]
    assert terms.in_head.tolist() == [2, 1, 1, 1]


def test_the_order_of_the_vocabulary_has_no_effect():
    forward, backward = fold(range(7)), fold(range(6, -1, -1))
    assert forward.words == backward.words
    assert np.array_equal(forward.counts.indices, backward.counts.indices)
    assert np.array_equal(forward.counts.data, backward.counts.data)


def test_each_document_has_its_own_stop_words_and_stems():
    english = Language(frozenset({"the"}), lambda words: [w.removesuffix("s") for w in words])
    german = Language(frozenset({"die"}), lambda words: [w.removesuffix("en") for w in words])
    vocabulary = ["die", "dies", "rechnung", "rechnungen", "siemens"]
    counts = csr_array(np.array([[2, 1, 0, 0, 1], [0, 0, 0, 0, 1], [9, 0, 2, 1, 1]], np.float32))
    terms = fold_terms(counts, counts.data, vocabulary, [english, german], np.array([0, 0, 1]))
    assert terms.words == ["die", "rechnung", "siemens"]
    assert terms.counts.toarray().tolist() == [[3, 0, 1], [0, 0, 1], [0, 3, 1]]
