"""Moves that the user has rejected, kept between plans."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from organizer import storage
from organizer.index.view import View
from organizer.model import Document, Folder, Plan, PlannedFile, parent_of, stamp_of
from organizer.plan import edits
from organizer.state import state_directory
from organizer.text.sketch import SKETCHED, is_same_document, sketch

VERSION = 2


class Rejection(NamedTuple):
    """The `folder` that was refused, and what the file is known by. Version 1 kept only the digest."""

    digest: str
    folder: str | None = None
    stamp: str = ""
    sketch: tuple[int, ...] | None = None
    of_name: bool = False  # only a new name was refused, which says nothing against a move


class Rejections:
    def __init__(self, root: Path) -> None:
        self._path = state_directory("data", root) / "rejections.json"

    def current(self, view: View) -> dict[str, Rejection]:
        """Those whose file is there now, by its present path."""
        stored = self._stored()
        followed = _followed(stored, view) if stored else {}
        return {path: stored[known_as] for path, known_as in followed.items()}

    def record(self, view: View, rejected: Mapping[str, str], taken_back: Mapping[str, str]) -> None:
        """Both have the folder that was proposed for each path. Other rejections stay as they are."""
        if not rejected and not self.edition():
            return
        with storage.changing(self._path):
            stored = self._stored()
            followed = _followed(stored, view)
            # One whose file is gone is kept, in case that comes back.
            present = set(followed.values())
            kept = {path: each for path, each in stored.items() if path not in present}
            kept |= {
                path: stored[known_as]
                for path, known_as in followed.items()
                if path not in taken_back or stored[known_as].of_name != (taken_back[path] == parent_of(path))
            }
            with view.catalog() as catalog:
                for path, folder in rejected.items():
                    if document := view.documents.get(path):
                        opening = sketch(catalog.text(document.id, SKETCHED))
                        kept[path] = Rejection(
                            document.digest.hex(),
                            folder,
                            _stamp(document),
                            opening,
                            folder == parent_of(path),
                        )
            if kept != stored:
                entries = {path: each._asdict() for path, each in sorted(kept.items())}
                storage.write_versioned(self._path, VERSION, rejected=entries)

    def edition(self) -> tuple[int, int] | None:
        return storage.edition(self._path)

    def _stored(self) -> dict[str, Rejection]:
        return storage.read_versioned(self._path, VERSION, "rejected moves", _parse) or {}


def refused_folders(plan: Plan) -> dict[str, str]:
    return {
        file.path: folder.name
        for folder in plan.folders
        for file in folder.files
        if file.decision == "rejected"
    }


def with_rejections(plan: Plan, rejected: Mapping[str, Rejection], on_disk: Collection[str]) -> Plan:
    """Each goes back under the folder that it was refused, if that is still there, to count against it."""
    if not rejected:
        return plan
    known = {*on_disk, *(folder.name for folder in plan.folders)}
    files = {
        file.path: file
        for file in plan.files()
        if file.path in rejected and rejected[file.path].of_name == file.in_place
    }
    files |= {
        e.path: PlannedFile(e.path, 0.0)
        for e in plan.left
        if e.path in rejected and e.code == "fits_nothing" and not rejected[e.path].of_name
    }
    refused = [
        Folder(folder, files=(file,))
        for path, file in files.items()
        if (folder := rejected[path].folder) and folder in known and folder != file.folder
    ]
    return edits.decide(edits.placing(plan, refused), files.keys(), "rejected") if files else plan


def _parse(stored: Any) -> dict[str, Rejection]:
    import msgspec

    entries = stored["rejected"].items()
    fields = {path: {"digest": each} if stored["version"] == 1 else each for path, each in entries}
    rows = {path: tuple(Rejection(**each)) for path, each in fields.items()}
    return msgspec.convert(rows, dict[str, Rejection])


def _stamp(document: Document) -> str:
    return stamp_of(document.size, document.mtime_ns)


def _followed(stored: dict[str, Rejection], view: View) -> dict[str, str]:
    """A rejection follows its file through edits and renames. Maps present paths to those stored."""
    found = {}
    untouched = cache(lambda: {(_stamp(each), each.digest.hex()) for each in view.documents.values()})
    with view.catalog() as catalog:
        for path, rejection in stored.items():
            if (document := view.documents.get(path)) and (
                rejection.sketch is None
                or rejection.stamp == _stamp(document)
                or (rejection.digest and rejection.digest == document.digest.hex())
                # Next month's bill is much like this one, but no edit of a file that has only been renamed.
                or (
                    (rejection.stamp, rejection.digest) not in untouched()
                    and is_same_document(rejection.sketch, sketch(catalog.text(document.id, SKETCHED)))
                )
            ):
                found[path] = path
    # Pictures and the like have no digest, but a rename keeps their size and time.
    elsewhere = {each.digest or each.stamp: path for path, each in stored.items() if path not in found}
    elsewhere.pop("", None)
    for path, document in view.documents.items() if elsewhere else ():
        if known_as := elsewhere.get(document.digest.hex()) or elsewhere.get(_stamp(document)):
            found.setdefault(path, known_as)
    return found
