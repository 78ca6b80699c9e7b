"""The likeness along which a decision spreads: similarity, shared themes, and kind.

Two documents on one subject often share few words, but they resemble the same other documents. Their
`themes` say which: each one's similarities to a sample, along that sample's leading eigenvectors.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from organizer.cluster.arrays import (
    TINY,
    Flags,
    Floats,
    Integers,
    memberships,
    renumber,
    scale_rows,
    spread_over,
    with_values,
)
from organizer.cluster.similarity import Similarity

# Themes from a larger sample are little better, and its decomposition takes cubic time.
THEME_SAMPLE = 500
THEMES = 64
# Weights beside the similarity's 1.
THEME_WEIGHT = 1.5
KIND_WEIGHT = 0.5
# The same in every collection, so that scores mean the same.
MEAN_THEME_SQUARE = 0.7


@dataclass(frozen=True)
class Kernel:
    """Documents x documents, never formed: `terms @ terms.T + left @ right.T`. The diagonal is 1 or 0."""

    terms: csr_array
    left: Floats
    right: Floats
    themes: Floats  # as among the columns of `left` and `right`, but with the small ones brought out
    kinds: Integers  # -1 for none in particular
    paperwork: Flags  # whether the kind is one that people file by, rather than by subject
    foreign: Flags  # whether it is in another language than most
    diagonal: Floats
    plain: csr_array  # TF-IDF rows, not centred, whose products are the cosines of the whole documents

    def __len__(self) -> int:
        return len(self.diagonal)

    def only(self, rows: Integers) -> "Kernel":
        return Kernel(*(part[rows] for part in vars(self).values()))

    def mixed(self, shares: csr_array) -> "Mixtures":
        """One made-up document for each row of `shares`, which weighs the real ones."""
        return Mixtures(shares @ self.terms, shares @ self.left, shares @ self.right)

    def times(self, mixtures: "Mixtures", weights: Floats) -> Floats:
        """(Documents x mixtures) times (mixtures x m)."""
        weights = weights.astype(np.float32)
        product = self.terms @ (mixtures.terms.T @ weights)
        product += self.left @ (mixtures.right.T @ weights)
        return np.asarray(product)

    def paired(self, mixtures: "Mixtures", chosen: Integers) -> Floats:
        """Each document's likeness to the one mixture `chosen` for it."""
        dense = np.einsum("ij,ij->i", self.left, mixtures.right[chosen])
        return np.asarray(paired_products(self.terms, mixtures.terms, chosen) + dense)


@dataclass(frozen=True)
class Mixtures:
    terms: csr_array
    left: Floats
    right: Floats

    def likeness(self) -> Floats:
        """Mixtures x mixtures."""
        return np.asarray((self.terms @ self.terms.T).toarray() + self.left @ self.right.T)


def kernel_of(similarity: Similarity, kinds: Integers, paperwork: Flags) -> Kernel:
    themes = _themes(similarity) * np.float32(np.sqrt(THEME_WEIGHT))
    shared = np.hstack([similarity.meaning, themes, _kind_columns(kinds) * np.float32(np.sqrt(KIND_WEIGHT))])
    added = shared[:, similarity.meaning.shape[1] :]
    squares = similarity.diagonal + np.einsum("ij,ij->i", added, added)
    known = (similarity.diagonal > 0.5) | (kinds >= 0)
    scales = np.where(known, 1 / np.sqrt(np.maximum(squares, 1)), 0).astype(np.float32)[:, None]
    return Kernel(
        terms=scale_rows(similarity.scaled, scales[:, 0]),
        left=np.hstack([similarity.left, shared]) * scales,
        right=np.hstack([similarity.right, shared]) * scales,
        themes=_evened(themes * scales),
        kinds=kinds,
        paperwork=paperwork,
        foreign=similarity.foreign,
        diagonal=np.asarray(squares * scales[:, 0] ** 2, np.float32),
        plain=_plain(similarity),
    )


def averaging(groups: Integers, count: int) -> csr_array:
    """Groups x documents: the shares that average each group's members. -1 is in no group."""
    rows = np.flatnonzero(groups >= 0)
    shares = 1 / np.bincount(groups[rows], minlength=count)[groups[rows]]
    places = groups[rows].astype(np.int32), rows.astype(np.int32)
    return csr_array((shares.astype(np.float32), places), shape=(count, len(groups)))


def ranks_within(groups: Integers) -> Integers:
    """For each row, how many rows before it are of the same group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), np.intp)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def paired_products(rows: csr_array, others: csr_array, chosen: Integers) -> Floats:
    """Each row's product with the row of `others` that is `chosen` for it."""
    table = others.toarray()
    products = table.take(np.repeat(chosen * table.shape[1], np.diff(rows.indptr)) + rows.indices)
    products *= rows.data
    return np.asarray(with_values(rows, products).sum(axis=1), np.float32)


def _plain(similarity: Similarity) -> csr_array:
    """The terms that only near copies share are not among the weights. A column a set stands for them."""
    plain, firsts = scale_rows(similarity.weights, similarity.coverage), similarity.first_copies
    rows = np.flatnonzero(np.bincount(firsts)[firsts] > 1).astype(np.int32)
    if not len(rows):
        return plain
    rest = np.sqrt(np.maximum(1 - similarity.coverage[rows] ** 2, 0))
    sets = renumber(firsts[rows]).astype(np.int32)
    return csr_array(
        hstack([plain, csr_array((rest, (rows, sets)), shape=(len(firsts), sets.max() + 1))], "csr")
    )


def _themes(similarity: Similarity) -> Floats:
    rows = spread_over(np.arange(len(similarity)), THEME_SAMPLE)
    sample = similarity.only(rows)
    values, vectors = np.linalg.eigh(sample.block(np.arange(len(rows))))
    # An eigenvalue of 1 is a document's likeness to itself, and no theme.
    vectors = np.ascontiguousarray(vectors[:, values > 1 + 1e-3][:, -THEMES:])
    themes = similarity.scaled @ (sample.scaled.T @ vectors)
    themes += similarity.left @ (sample.right.T @ vectors) + similarity.meaning @ (sample.meaning.T @ vectors)
    themes[rows] -= sample.diagonal[:, None] * vectors
    return np.asarray(themes, np.float32)


def _evened(themes: Floats) -> Floats:
    """Each theme's strength becomes its root, or the largest subject would absorb its neighbours."""
    strengths = np.einsum("ij,ij->j", themes, themes)
    themes = themes / np.maximum(strengths, TINY) ** 0.25
    return np.asarray(
        themes * np.sqrt(MEAN_THEME_SQUARE * len(themes) / max(np.sqrt(strengths).sum(), TINY)), np.float32
    )


def _kind_columns(kinds: Integers) -> Floats:
    """Centred, so that a kind which every document has counts for nothing."""
    members = memberships(kinds, int(kinds.max(initial=-1)) + 1)
    return np.asarray(
        (members - members.sum(axis=0) / max(len(kinds), TINY)) * (kinds >= 0)[:, None], np.float32
    )
