"""What a proposer has to go on."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from organizer.index.view import View
from organizer.model import Document, Folder, Plan, PlannedFile, parent_of, stamp_of
from organizer.model.duplicates import is_set_aside
from organizer.model.plans import Origin
from organizer.plan import edits
from organizer.plan.places import Places
from organizer.scan.layout import Layout
from organizer.scan.projects import is_source_code
from organizer.settings import Settings
from organizer.workers.progress import Progress

if TYPE_CHECKING:
    from organizer.index.corpus import Corpus
    from organizer.plan.learning import Learner


class Situation:
    """`plan` has what was asked for, the user's decisions and the claims so far. `loose` is the unclaimed.

    Of files that move together, only the leading one is in `loose`. Files without text are there too.
    """

    def __init__(
        self, view: View, places: Places, settings: Settings, progress: Progress, plan: Plan
    ) -> None:
        self.view, self.places, self.settings, self.progress = view, places, settings, progress
        self.plan = plan
        self.loose: dict[str, Document] = {}

    @cached_property
    def corpus(self) -> "Corpus":
        from organizer.index.corpus import Corpus

        return Corpus(self.view, self.settings, self.progress)

    @cached_property
    def learner(self) -> "Learner":
        from organizer.plan.learning import Learner

        return Learner(self)

    def is_of(self, view: View, layout: Layout, settings: Settings) -> bool:
        return self.view is view and self.places.layout is layout and self.settings == settings

    def warn(self, warning: str) -> None:
        self.plan = self.plan._replace(warnings=(*self.plan.warnings, warning))

    def filed(self) -> dict[str, list[Document]]:
        """The files, readable or not, that are in each open folder and that the plan leaves there."""
        leaving = {path for file in self.plan.files() if not file.in_place for path, _ in file.moves}
        found: dict[str, list[Document]] = {}
        for path, document in self.view.documents.items():
            if "/" in path and path not in self.loose and path not in leaving:
                found.setdefault(parent_of(path), []).append(document)
        kept = {
            folder: [document for document in documents if not is_source_code(document.path)]
            for folder, documents in found.items()
            if not (self.places.layout.folder_protection(folder) or is_set_aside(folder))
        }
        return {folder: documents for folder, documents in kept.items() if documents}

    def claim(self, folders: Iterable[Folder]) -> None:
        claims = [folder._replace(name=self.places.as_on_disk(folder.name)) for folder in folders]
        self.plan = edits.with_folders(self.plan, claims)
        for folder in claims:
            for file in folder.files:
                self.loose.pop(file.path, None)


def planned(
    document: Document, origin: Origin, confidence: float = 1.0, why: tuple[str, ...] = ()
) -> PlannedFile:
    stamp = stamp_of(document.size, document.mtime_ns)
    return PlannedFile(document.path, confidence, stamp=stamp, title=document.label, why=why, origin=origin)
