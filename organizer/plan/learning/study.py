"""The documents that a learner compares: those of the plan, and a sample of those already filed."""

from collections.abc import Collection
from itertools import repeat
from operator import attrgetter

import numpy as np

from organizer.cluster.arrays import Floats, Integers
from organizer.facts.kinds import Kind
from organizer.index.corpus import in_content_order
from organizer.learn.kernel import kernel_of
from organizer.learn.shortlist import nearest_folders
from organizer.learn.threads import one_thread
from organizer.model import Document, Plan, PlannedFile, parent_of
from organizer.plan.learning.hints import Hints, telling_part
from organizer.plan.situation import Situation

# More examples teach a folder little better, and a large library would pay for them at every plan.
EXAMPLES_IN_ALL = 1200
MOST_EXAMPLES, FEWEST_EXAMPLES = 150, 8
# Among more folders than this, only those near some document of the plan are studied.
MOST_WITHOUT_SHORTLIST = 100
# This many files say more about a folder than its name can.
EXAMPLES_THAT_OUTWEIGH_A_NAME = 20

_PAPERWORK = frozenset(Kind) - {
    Kind.DOCUMENT,
    Kind.PAPER,
    Kind.BOOK,
    Kind.LECTURE_NOTES,
    Kind.MANUAL,
    Kind.DATASHEET,
    Kind.MAIL,
    Kind.LETTER,
    Kind.MINUTES,
    Kind.SLIDES,
    Kind.SPREADSHEET,
}


class Study:
    """`filed` has the rows of each existing folder's examples; an empty folder has none.

    Where folders are very many, `nearest` has the few for each row that are worth considering.
    """

    def __init__(self, situation: Situation, plan: Plan, paths: Collection[str]) -> None:
        self._corpus = corpus = situation.corpus
        planned = in_content_order(situation.view.documents[path] for path in paths)
        filed = {} if plan.regroup else _existing(situation, paths)
        allowed = {folder.name for folder in plan.folders} if plan.into else filed.keys()
        filed = {name: filed[name] for name in sorted(filed) if name in allowed}
        near = self._shortlist(planned, filed) if len(filed) > MOST_WITHOUT_SHORTLIST else {}
        if len(filed) > MOST_WITHOUT_SHORTLIST:
            filed = {name: filed[name] for name in sorted(set().union(*near.values()))}
        filed = _sampled(filed)
        self.documents = in_content_order([*planned, *(d for found in filed.values() for d in found)])
        self.paths = np.array([document.path for document in self.documents], object)
        self.rows = {document.path: row for row, document in enumerate(self.documents)}
        self.filed = {name: [self.rows[document.path] for document in found] for name, found in filed.items()}
        self.nearest = {self.rows[path]: names for path, names in near.items()}
        similarity = corpus.similarity(self.documents)
        self.words = similarity.words
        paperwork = np.array([document.kind in _PAPERWORK for document in self.documents])
        with one_thread():
            self.kernel = kernel_of(similarity, _kind_numbers(self.documents), paperwork)
        self._hints = Hints(corpus, self.documents, similarity.embeddings)

    def rows_of(self, files: Collection[PlannedFile]) -> Integers:
        """-1 for a file that is not among the documents."""
        return np.fromiter(
            map(self.rows.get, map(attrgetter("path"), files), repeat(-1)), np.intp, len(files)
        )

    def hints(self, names: dict[int, str]) -> dict[int, Floats]:
        """How well each document answers to each of these folders' names, where the name says anything."""
        # Of very many folders, only those with nothing but a name are worth the time and memory.
        most = 1 if self.nearest else EXAMPLES_THAT_OUTWEIGH_A_NAME
        return {
            number: self._hints.of(name)
            for number, name in names.items()
            if len(self.filed.get(name, ())) < most
        }

    def _shortlist(self, planned: list[Document], filed: dict[str, list[Document]]) -> dict[str, list[str]]:
        names, sample = list(filed), _sampled(filed)
        terms = self._corpus.terms([*planned, *(document for found in sample.values() for document in found)])
        folders = np.repeat(np.arange(-1, len(names)), [len(planned), *map(len, sample.values())])
        named = [self._corpus.stems_of(telling_part(name)) for name in names]
        found = nearest_folders(terms, folders, named)
        return {
            d.path: [names[number] for number in numbers] for d, numbers in zip(planned, found, strict=True)
        }


def _existing(situation: Situation, planned: Collection[str]) -> dict[str, list[Document]]:
    """The readable files of each open folder, and the folders that hold nothing at all."""
    layout = situation.places.layout
    filed = {
        name: [document for document in found if not document.reason and document.path not in planned]
        for name, found in situation.filed().items()
    }
    tree = layout.tree
    occupied = {parent_of(path) for path in tree.folders if path}
    empty = (name for name in tree.folders if name and name not in occupied and name not in filed)
    return {name: found for name, found in filed.items() if found} | {
        name: [] for name in empty if not layout.folder_protection(name)
    }


def _sampled(filed: dict[str, list[Document]]) -> dict[str, list[Document]]:
    """As many of each folder as the budget allows; what small folders leave of it goes to the large."""
    sizes = np.array([len(found) for found in filed.values()])
    limits = np.arange(FEWEST_EXAMPLES + 1, MOST_EXAMPLES + 1)
    most = FEWEST_EXAMPLES + np.count_nonzero(
        np.minimum(sizes[:, None], limits).sum(axis=0) <= EXAMPLES_IN_ALL
    )
    return {name: in_content_order(found)[:most] for name, found in filed.items()}


def _kind_numbers(documents: list[Document]) -> Integers:
    kinds = sorted({document.kind for document in documents} - {"", Kind.DOCUMENT})
    numbers = {kind: number for number, kind in enumerate(kinds)}
    return np.array([numbers.get(document.kind, -1) for document in documents])
