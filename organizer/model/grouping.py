"""The ways of grouping, and how well one did."""

from typing import NamedTuple

# Above this many documents, words alone group well, and embedding would add minutes.
MOST_EMBEDDED = 2500
METHODS = ("knmf", "paper", "kmeans", "lsi")


class Evaluation(NamedTuple):
    accuracy: float
    nmi: float
    labels: tuple[str, ...]
    folders: tuple[str, ...]
    confusion: tuple[tuple[int, ...], ...]
    seconds: dict[str, float]
