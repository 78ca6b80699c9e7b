"""How alike documents are: the one measure that grouping, learning and `similar` share.

It is the cosine of centred rows, so 0 means "no more alike than any two of these documents". The
documents x documents matrix is never formed, and time and memory grow with the number of stored terms.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from organizer.cluster.arrays import (
    TINY,
    Arrays,
    Flags,
    Floats,
    Integers,
    memberships,
    packed,
    renumber,
    scale_rows,
    spread_over,
    squared_lengths,
    unit_rows,
    unpacked,
)
from organizer.cluster.copies import first_copies
from organizer.cluster.terms import Terms
from organizer.cluster.weights import weigh

# The embeddings' share of the variation between pairs. Cosines of terms vary far less than those of
# embeddings, and by an amount that depends on the documents' length, so no fixed weight would do.
EMBEDDING_SHARE = 0.4
# Embeddings must count even where no term is shared.
LEAST_SPREAD = 0.03
# A view that tells little must not be blown up to its share.
LEAST_VIEW_SPREAD = 0.08
# Embeddings that vary more than this show plain groups, and must not be scaled down for it.
MOST_EMBEDDING_SPREAD = 0.2
# Unrelated texts have about this cosine through their language alone, where few others are in it.
LANGUAGE_COSINE = 0.03
# Documents whose pairs are enough to measure a spread on.
SPREAD_SAMPLE = 300
# A row that centring leaves shorter than this is rounding error.
SHORTEST_ROW = 0.01

_DENSE_FIELDS = ("coverage", "first_copies", "foreign", "scales", "left", "right", "meaning")


@dataclass(frozen=True)
class Similarity:
    """Documents x documents: `scaled @ scaled.T + left @ right.T + meaning @ meaning.T`."""

    weights: csr_array  # documents x terms: TF-IDF in rows of unit length, not centred
    words: list[str]  # the columns of `weights`, as they are most often spelled
    stems: list[str]
    coverage: Floats  # the share of each document's length that lay in terms which others have too
    embeddings: Floats | None  # as the model gave them; a row of zeros where there is none
    first_copies: Integers  # the first row that each is a near copy of; most often itself
    foreign: Flags  # whether a document is in another language than most
    mean_cosine: float  # of terms, shared or not, among all that it was made from; `only` keeps it
    scales: Floats  # what each row of `weights` is multiplied by
    left: Floats  # with `right`, the few columns that centre the terms
    right: Floats
    meaning: Floats  # centred and scaled embeddings; no columns without the model

    def __len__(self) -> int:
        return int(self.weights.shape[0])

    @cached_property
    def scaled(self) -> csr_array:
        return scale_rows(self.weights, self.scales)

    @property
    def uncentred(self) -> csr_array:
        """Non-negative terms that make rows of unit length together with `meaning`."""
        if not self.meaning.size:
            return self.weights
        # Terms keep some weight even where centring leaves nothing of them.
        rest = np.maximum(1 - np.einsum("ij,ij->i", self.meaning, self.meaning), SHORTEST_ROW)
        return scale_rows(self.weights, np.sqrt(rest))

    @cached_property
    def diagonal(self) -> Floats:
        """1, or 0 for a document that nothing is known of."""
        dense = np.einsum("ij,ij->i", self.left, self.right) + np.einsum(
            "ij,ij->i", self.meaning, self.meaning
        )
        return np.asarray(squared_lengths(self.scaled) + dense)

    @cached_property
    def spread(self) -> float:
        """The standard deviation over pairs of different documents."""
        sample = spread_over(np.arange(len(self)), SPREAD_SAMPLE)
        return _spread(self.block(sample, sample))

    def times(self, columns: Floats) -> Floats:
        """The similarity times documents x m."""
        columns = np.asarray(columns, np.float32)
        dense = self.left @ (self.right.T @ columns) + self.meaning @ (self.meaning.T @ columns)
        return np.asarray(self.scaled @ (self.scaled.T @ columns) + dense)

    def block(self, rows: ArrayLike, others: ArrayLike | None = None) -> Floats:
        """`rows` x `others`, which by default are all."""
        these, those = self.only(np.asarray(rows, np.intp)), self
        if others is not None:
            those = self.only(np.asarray(others, np.intp))
        terms = (those.scaled @ these.scaled.T).toarray().T
        return np.asarray(terms + these.left @ those.right.T + these.meaning @ those.meaning.T)

    def only(self, rows: Integers) -> "Similarity":
        """The same values, among `rows` alone."""
        _, firsts, sets = np.unique(self.first_copies[rows], return_index=True, return_inverse=True)
        return replace(
            self,
            first_copies=firsts[sets],
            weights=self.weights[rows],
            coverage=self.coverage[rows],
            embeddings=None if self.embeddings is None else self.embeddings[rows],
            foreign=self.foreign[rows],
            scales=self.scales[rows],
            left=self.left[rows],
            right=self.right[rows],
            meaning=self.meaning[rows],
        )


def packed_similarity(similarity: Similarity) -> Arrays:
    """Of a similarity without embeddings."""
    texts = {name: "\n".join(getattr(similarity, name)).encode() for name in ("words", "stems")}
    return {
        **packed(similarity.weights, "weights"),
        "mean_cosine": np.array(similarity.mean_cosine),
        **{name: np.frombuffer(text, np.uint8) for name, text in texts.items()},
        **{name: getattr(similarity, name) for name in _DENSE_FIELDS},
    }


def unpacked_similarity(arrays: Arrays) -> Similarity:
    words, stems = (arrays[name].tobytes().decode().split("\n") for name in ("words", "stems"))
    dense = {name: arrays[name] for name in _DENSE_FIELDS}
    return Similarity(
        unpacked(arrays, "weights"),
        words,
        stems,
        embeddings=None,
        mean_cosine=float(arrays["mean_cosine"]),
        **dense,
    )


def similarity_of(terms: Terms, embeddings: Floats | None = None) -> Similarity:
    """Near copies count once in what is rare and what is common."""
    copies = first_copies(terms.counts)
    counted = (copies == np.arange(len(copies))) & (np.diff(terms.counts.indptr) > 0)
    weights, columns, coverage = weigh(terms, np.flatnonzero(counted))
    languages = _languages(terms.languages)
    scales, left, right = _centring(weights, coverage, languages, counted)
    by_terms = Similarity(
        weights=weights,
        words=[terms.words[column] for column in columns.tolist()],
        stems=[terms.stems[column] for column in columns.tolist()],
        coverage=coverage,
        embeddings=embeddings,
        first_copies=copies,
        mean_cosine=_mean_cosine(weights, coverage * counted),
        foreign=languages[:, 0] == 0,
        scales=scales,
        left=left,
        right=right,
        meaning=np.zeros((len(scales), 0), np.float32),
    )
    return by_terms if embeddings is None else _blended(by_terms, embeddings, languages)


def _mean_cosine(weights: csr_array, lengths: Floats) -> float:
    total, size = weights.T @ lengths, int(np.count_nonzero(lengths))
    return float(total @ total - lengths @ lengths) / max(size * (size - 1), 1)


def _languages(numbers: Integers) -> Floats:
    """Documents x languages, the commonest first. A document that shows none counts as in that one."""
    commonest = np.bincount(numbers[numbers > 0], minlength=1).argmax()
    ranks = renumber(np.where((numbers == 0) | (numbers == commonest), -1, numbers))
    return memberships(ranks, int(ranks.max(initial=0)) + 1)


def _centring(
    weights: csr_array, coverage: Floats, languages: Floats, counted: Flags
) -> tuple[Floats, Floats, Floats]:
    """The scales and dense columns that turn cosines of rows into cosines of rows less their centres.

    Each language has its own centre, or the few documents in one would all be alike.
    """
    members = languages * counted[:, None]
    sizes = np.maximum(members.sum(axis=0), 1)
    centres = weights.T @ (members / sizes)
    # The few may well be on one subject, so they lose only the likeness that a language explains.
    explained = LANGUAGE_COSINE / np.maximum(coverage @ members / sizes, SHORTEST_ROW) ** 2
    kept = np.sqrt(np.maximum(1 - explained / np.maximum((centres**2).sum(axis=0), TINY), 0))
    centres[:, 1:] *= 1 - kept[1:]
    # For rows a and b with centres p and q: (a - p).(b - q) = a.b - (a.q - p.q / 2) - (b.p - p.q / 2)
    offsets = weights @ centres - languages @ (centres.T @ centres) / 2
    lengths = np.sqrt(np.maximum(1 - 2 * (offsets * languages).sum(axis=1), 0))
    telling = (np.diff(weights.indptr) > 0) & (lengths > SHORTEST_ROW)
    scales = np.where(telling, 1 / np.maximum(lengths, TINY), 0).astype(np.float32)
    left, right = np.hstack([languages, offsets]), -np.hstack([offsets, languages])
    return scales, left * scales[:, None], right * scales[:, None]


def _blended(by_terms: Similarity, embeddings: Floats, languages: Floats) -> Similarity:
    present = np.count_nonzero(embeddings, axis=1) > 0
    members = languages * present[:, None]
    # The model knows English. Of any other text it sees chiefly which language it is in.
    centred = embeddings - members @ (members.T @ embeddings / np.maximum(members.sum(axis=0), 1)[:, None])
    present = np.linalg.norm(centred, axis=1) > SHORTEST_ROW
    if not present.any():
        return by_terms
    centred = unit_rows(centred * present[:, None])
    return with_view(by_terms, centred, EMBEDDING_SHARE, MOST_EMBEDDING_SPREAD)


def with_view(similarity: Similarity, rows: Floats, share: float, most_spread: float = 1) -> Similarity:
    """Blend in centred `rows`, no longer than 1, so that they make `share` of the variation between pairs."""
    sample = rows[spread_over(np.arange(len(rows)), SPREAD_SAMPLE)]
    spreads = max(similarity.spread, LEAST_SPREAD) / np.clip(
        _spread(sample @ sample.T), LEAST_VIEW_SPREAD, most_spread
    )
    rows = rows * np.float32(np.sqrt(share / (1 - share) * spreads))
    lengths = np.sqrt(np.maximum(similarity.diagonal + np.einsum("ij,ij->i", rows, rows), TINY))[:, None]
    return replace(
        similarity,
        scales=similarity.scales / lengths[:, 0],
        left=similarity.left / lengths,
        right=similarity.right / lengths,
        meaning=np.asarray(np.hstack([similarity.meaning, rows]) / lengths, np.float32),
    )


def _spread(block: Floats) -> float:
    pairs = block[np.triu_indices(len(block), 1)]
    return float(pairs.std()) if len(pairs) else 0.0
