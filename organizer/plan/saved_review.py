"""The review in progress, kept between runs as a plan."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from organizer import storage
from organizer.errors import DocorgError, PlanError
from organizer.model import Document, Folder, Left, Plan, PlannedFile
from organizer.plan import edits, jsonform
from organizer.state import state_directory, write_whole


class SavedReview:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._path = state_directory("data", root) / "review.json"
        self._written: dict[int, tuple[Folder, str]] = {}
        self._seen: tuple[int, int] | None = None

    def changing(self) -> AbstractContextManager[None]:
        return storage.changing(self._path)

    def has_news(self) -> bool:
        """Whether another docorg has saved since this one last loaded or saved."""
        return storage.edition(self._path) != self._seen

    def load(self) -> Plan | None:
        self._seen = storage.edition(self._path)
        try:
            # The folder may have been renamed since.
            return self._seen and jsonform.loads(self._path.read_bytes())._replace(root=str(self._root))
        except (PlanError, OSError) as error:
            raise DocorgError(
                f"Cannot open the saved review {self._path}: {error} Delete it to start again."
            ) from error

    def save(self, plan: Plan | None) -> None:
        if plan is None:
            self._path.unlink(missing_ok=True)
        else:
            # An edit changes few folders, and a large plan takes a second to write out whole.
            self._written = {
                id(f): self._written.get(id(f)) or (f, jsonform.folder_json(f)) for f in plan.folders
            }
            write_whole(
                self._path, jsonform.dumps(plan, lambda folder: self._written[id(folder)][1]).encode()
            )
        self._seen = storage.edition(self._path)

    def purge(self, documents: Mapping[str, Document]) -> None:
        """Take out what the review quotes from files that are gone, ignored, or no longer read."""
        if not self._path.exists():
            return
        with self.changing():
            try:
                plan = self.load() or Plan("")
            except DocorgError:  # opening the review will say so
                return
            quoting: list[PlannedFile | Left] = [
                *plan.files(),
                *(entry for entry in plan.left if entry.title),
            ]
            gone = {
                entry.path
                for entry in quoting
                if not (document := documents.get(entry.path))
                or (document.reason and entry.title != document.label)
            }
            if gone:
                folders = (
                    f._replace(terms=(), other_names=()) if any(file.path in gone for file in f.files) else f
                    for f in plan.folders
                )
                rest = edits.without(plan._replace(folders=tuple(folders)), gone)
                self.save(rest._replace(next=tuple(path for path in rest.next if path not in gone)))
