"""What is to be grouped."""

from dataclasses import dataclass

from organizer.cluster.arrays import Floats, Integers
from organizer.cluster.blocks import Blocks


@dataclass(frozen=True)
class Task:
    documents: Blocks
    embeddings: Floats | None
    filed: Integers  # each document's existing folder, or -1
    folders: int
    k: int | None
    seed: int

    def only(self, rows: Integers) -> tuple[Blocks, Floats | None]:
        if len(rows) == len(self.documents):
            return self.documents, self.embeddings
        subset = Blocks(self.documents.matrix[rows], self.documents.compute)
        return subset, None if self.embeddings is None else self.embeddings[rows]
