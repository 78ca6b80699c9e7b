"""Putting suggested file names into a plan. A file that goes nowhere is renamed where it is."""

from collections.abc import Callable, Container, Iterable, Mapping

from organizer.model import Document, Folder, Left, Plan, PlannedFile, parent_of
from organizer.plan import edits
from organizer.plan.situation import planned

# About the share of suggested names whose title is right, less those that a user would word otherwise.
CONFIDENCE = 0.8


class NewNames:
    def __init__(
        self, documents: Mapping[str, Document], suggest: Callable[[Document], str], refused: Container[str]
    ) -> None:
        self._documents, self._suggest, self._refused = documents, suggest, refused
        self._suggested: dict[str, str] = {}

    def given_to(self, plan: Plan) -> Plan:
        """Names that the user chose stay. The others follow the facts, also once they are accepted."""
        outdated = {
            file.path: name
            for file in plan.files()
            if not (file.name_chosen or file.origin == "duplicate" or file.decision == "rejected")
            and file.new_name != (name := self._name_for(file))
        }
        plan = edits.changing(
            plan, set(outdated), lambda f: f._replace(new_name=outdated[f.path], copy_number=0)
        )
        staying = self.in_place(entry for entry in plan.left if entry.code != "protected")
        return edits.placing(plan, staying) if staying else plan

    def in_place(self, staying: Iterable[Left]) -> list[Folder]:
        files = (
            planned(self._documents[entry.path], "folder", CONFIDENCE)._replace(
                new_name=name,
                alternatives=entry.guesses,
                decision="rejected" if entry.path in self._refused else "pending",
            )
            for entry in staying
            if (name := self._name(entry.path))
        )
        return in_own_folders(files)

    def _name_for(self, file: PlannedFile) -> str:
        return "" if file.path in self._refused and not file.in_place else self._name(file.path)

    def _name(self, path: str) -> str:
        if (name := self._suggested.get(path)) is None:
            name = self._suggested[path] = (
                self._suggest(self._documents[path]) if path in self._documents else ""
            )
        return name


def in_own_folders(files: Iterable[PlannedFile]) -> list[Folder]:
    found: dict[str, list[PlannedFile]] = {}
    for file in files:
        found.setdefault(parent_of(file.path), []).append(file)
    return [Folder(name, files=edits.by_confidence(members)) for name, members in sorted(found.items())]
