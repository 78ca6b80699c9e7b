"""What is to be grouped."""

from dataclasses import dataclass

from organizer.cluster.arrays import Integers
from organizer.cluster.documents import Documents


@dataclass(frozen=True)
class Task:
    documents: Documents
    filed: Integers  # each document's existing folder, or -1
    folders: int
    k: int | None
    seed: int
