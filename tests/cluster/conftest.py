from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from string import ascii_lowercase

import numpy as np
import pytest
from scipy.sparse import csr_array

from organizer.cluster.grouping import Grouping, group
from organizer.cluster.similarity import similarity_of
from organizer.cluster.terms import Language, Terms, fold_terms
from organizer.text.words import count_words
from organizer.workers.compute import Compute


class Writer:
    """Made-up documents. A subject's words begin with its letter, and common words with `z`."""

    def __init__(self) -> None:
        self._rng = np.random.default_rng(0)

    def words(self, letter: str, count: int, among: int = 100) -> str:
        endings = ["".join(pair) for pair in product(ascii_lowercase, repeat=2)]
        return " ".join(letter + endings[index] for index in self._rng.integers(among, size=count))

    def documents(self, **sizes: int) -> list[str]:
        return [
            f"{self.words(letter, 30)} {self.words('z', 40, among=600)}"
            for letter, size in sizes.items()
            for _ in range(size)
        ]


def _terms_of(texts: list[str], languages: list[int] | None = None) -> Terms:
    counted = [count_words(text) for text in texts]
    columns = {word: column for column, word in enumerate(sum(counted, Counter()))}
    counts = np.zeros((len(texts), len(columns)), np.float32)
    for row, words in zip(counts, counted, strict=True):
        row[[columns[word] for word in words]] = list(words.values())
    matrix, spoken = csr_array(counts), np.array(languages or [0] * len(texts), int)
    return fold_terms(matrix, matrix.data, list(columns), [Language(frozenset(), list)] * 3, spoken)


@pytest.fixture
def write() -> Writer:
    return Writer()


@pytest.fixture(scope="session")
def terms_of() -> Callable[[list[str]], Terms]:
    return _terms_of


@pytest.fixture
def compute() -> Iterator[Compute]:
    with Compute() as compute:
        yield compute


@pytest.fixture
def grouped(compute: Compute) -> Callable[..., Grouping]:
    return lambda texts, k=None, languages=None: group(
        similarity_of(_terms_of(texts, languages)), compute, k=k
    )


def labels_for(*sizes: int) -> np.ndarray:
    return np.repeat(np.arange(len(sizes)), sizes)
