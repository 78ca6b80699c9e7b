"""For each stage, documents that come out right with it and wrong without it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from organizer.cluster.grouping import group
from organizer.cluster.scoring import accuracy
from organizer.cluster.similarity import similarity_of
from organizer.cluster.terms import Terms
from organizer.plan.subject_view import with_kinds, with_subjects
from tests.cluster.ablations import without
from tests.cluster.conftest import labels_for


def with_and_without(stage, measure):
    found = measure()
    with without(stage):
        return found, measure()


def drawn(sizes, telling, common, vocabulary=60, seed=0):
    """Documents of `telling` words of their subject and `common` words of anyone's, both with long tails."""
    rng = np.random.default_rng(seed)
    truth, shared = labels_for(*sizes), 2000
    counts = np.zeros((len(truth), shared + vocabulary * len(sizes)), np.float32)
    for row, label in zip(counts, truth, strict=True):
        np.add.at(row, (rng.random(common) ** 2 * shared).astype(int), 1)
        np.add.at(row, shared + label * vocabulary + (rng.random(telling) ** 2 * vocabulary).astype(int), 1)
    matrix, words = csr_array(counts), list(map(str, range(counts.shape[1])))
    return similarity_of(Terms(matrix, matrix.data, words, words, np.zeros(len(truth), int))), truth


@pytest.mark.parametrize(
    ("stage", "collection", "gain"),
    [
        ("votes", ([12] * 12, 6, 25), 0.04),
        ("factorization", ([20] * 6, 7, 40), 0.01),
        ("divergence", ([150] * 4, 10, 60, 1000), 0.04),
        ("balance", ([150, 20, 8, 6], 20, 40), 0.1),
    ],
)
def test_a_stage_gains_accuracy(stage, collection, gain, compute):
    draws = [drawn(*collection, seed=seed) for seed in range(2)]

    def measure():
        return np.mean(
            [accuracy(truth, group(each, compute, k=truth.max() + 1).labels) for each, truth in draws]
        )

    found, ablated = with_and_without(stage, measure)
    assert found > ablated + gain


def test_the_head_outweighs_the_rest(terms_of):
    terms = terms_of(["first later", "first", "later", "other", "other", "more", "more"])
    terms = replace(terms, in_head=terms.in_head * (terms.counts.indices != terms.words.index("later")))
    found, ablated = with_and_without("head", lambda: similarity_of(terms).block([0])[0])
    assert found[1] > found[2] + 0.1 and ablated[1] == pytest.approx(ablated[2])


def test_words_that_long_documents_repeat_outweigh_those_said_once(write, terms_of):
    openings = ["theme aside", "theme " * 9, "aside", "", "", "", "", ""]
    terms = terms_of(
        [
            f"{opening} {write.words(letter, 400, 600)}"
            for opening, letter in zip(openings, "bcdefghi", strict=True)
        ]
    )

    def ratio():
        similarity = similarity_of(terms)
        theme, aside = (similarity.weights[0, similarity.words.index(word)] for word in ("theme", "aside"))
        return theme / aside

    found, ablated = with_and_without("repeats", ratio)
    assert found > 1.5 and ablated == pytest.approx(1)


def test_a_language_alone_makes_documents_no_more_alike(write, terms_of):
    foreign = [f"{write.words(letter, 60, 600)} {write.words('y', 40, 300)}" for letter in "klmnopq"]
    terms = terms_of([*write.documents(a=15, b=15), *foreign], [1] * 30 + [2] * 7)
    pairs = np.triu_indices(7, 1)
    found, ablated = with_and_without(
        "languages", lambda: similarity_of(terms).block(range(30, 37), range(30, 37))[pairs].mean()
    )
    assert found < 0.02 and ablated > 0.1


def test_the_list_of_subjects_links_documents_that_share_no_word(terms_of, compute):
    sport = ["rugby scrum", "tennis wimbledon", "golf birdie", "cricket wicket"]
    terms = terms_of([*sport, "galaxy telescope", "quantum particle", "molecule chemistry", "gene dna"])

    def measure():
        labels = group(with_subjects(similarity_of(terms), terms, [True] * 8, list), compute, k=2).labels
        return accuracy(labels_for(4, 4), labels)

    found, ablated = with_and_without("subjects", measure)
    assert found == 1 > ablated


def test_a_kind_links_documents_that_share_no_word(write, terms_of, compute):
    similarity = similarity_of(terms_of([write.words(letter, 20) for letter in "abcdefgh"]))
    kinds = ["invoice"] * 4 + ["ticket"] * 4
    found, ablated = with_and_without(
        "kinds", lambda: accuracy(labels_for(4, 4), group(with_kinds(similarity, kinds), compute, k=2).labels)
    )
    assert found == 1 > ablated


def test_a_document_that_resembles_nothing_stays_out(write, grouped):
    texts = write.documents(a=12, b=12)
    texts.append(f"{write.words('q', 80, among=600)} {texts[0].split()[0]}")
    found, ablated = with_and_without("misfits", lambda: grouped(texts).labels)
    assert found[-1] == -1 < found[:-1].min() and ablated[-1] >= 0


def test_neighbours_show_the_narrow_subjects_within_a_broad_one(write, grouped):
    narrow = [f"{write.words('a', 30)} {write.words(letter, 15, 60)}" for letter in "mn" for _ in range(15)]
    texts = [*narrow, *write.documents(b=20, c=20, d=20, e=20)]
    found, ablated = with_and_without("neighbours", lambda: grouped(texts).labels[:30])
    assert accuracy(labels_for(15, 15), found) > 0.9 > accuracy(labels_for(15, 15), ablated)


def test_subfolders_leave_documents_with_their_broad_subject(compute):
    draws = [drawn([30] * 5, 7, 40, seed=seed) for seed in range(4)]

    def measure():
        found = [(group(similarity, compute), truth) for similarity, truth in draws]
        return sum(accuracy(truth, broad_labels(grouping)) for grouping, truth in found)

    found, ablated = with_and_without("leaning", measure)
    assert found > ablated


def broad_labels(grouping):
    alone = np.arange(len(grouping.parents)) + grouping.parents.max() + 1
    return np.append(np.where(grouping.parents < 0, alone, grouping.parents), -1)[grouping.labels]
