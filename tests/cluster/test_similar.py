import numpy as np

from organizer.cluster.similar import near_copies, nearest


def test_nearest_documents_are_on_the_same_subject(write, terms_of):
    found = nearest(terms_of(write.documents(a=6, b=6)), 0, 5)
    assert {row for row, _ in found} == {1, 2, 3, 4, 5}
    assert found == sorted(found, key=lambda hit: -hit[1])


def test_only_embeddings_relate_documents_that_share_no_word(terms_of):
    terms = terms_of(["car", "automobile", "soup", "soup", "stew", "stew"])
    assert nearest(terms, 0, 5) == []
    assert [row for row, _ in nearest(terms, 0, 5, np.eye(2, dtype=np.float32)[[0, 0, 1, 1, 1, 1]])] == [1]


def test_versions_are_near_copies_and_neighbours_are_not(write, terms_of):
    paper = write.words("a", 400, among=600)
    texts = [paper, *write.documents(a=20), f"{paper} {write.words('b', 10)}", paper, "", ""]
    assert near_copies(terms_of(texts)) == [[0, 21, 22]]


def test_a_long_shared_footer_makes_no_copies(write, terms_of):
    footer = write.words("y", 400, among=600)
    assert near_copies(terms_of([f"{text} {footer}" for text in write.documents(a=20)])) == []
