"""Spare copies of a file go to the Duplicates folder, and the best one stays. Near copies stay too."""

from collections.abc import Iterator
from pathlib import Path

from organizer.errors import Reason
from organizer.facts.file_names import is_marked_as_copy, is_meaningless
from organizer.index.likeness import identical_sets
from organizer.model import Document, Folder, name_of, parent_of
from organizer.model.duplicates import DUPLICATES_FOLDER
from organizer.plan.candidates import leader
from organizer.plan.situation import Situation, planned
from organizer.scan.layout import Layout


def propose(situation: Situation) -> list[Folder]:
    """Loose copies of what is filed already. Copies that are all loose are sorted together instead."""
    # When regrouping, the filed are unclaimed too.
    documents, loose = situation.view.documents, {path for path in situation.loose if "/" not in path}
    if situation.plan.into or not any("/" in path and path not in loose for path in documents):
        return []
    layout = situation.places.layout
    unplaced = {member for path in loose for member in layout.unit(path)}
    unplaced.update(path for file in situation.plan.files() if not file.in_place for path, _ in file.moves)
    kept_for = {}
    for same in identical_sets(documents.values(), Path(situation.plan.root), situation.progress, loose):
        if filed := [document for document in same if "/" in document.path and document.path not in unplaced]:
            best = best_copy(filed, layout)
            kept_for.update({document.path: best for document in same if document.path in loose})
    return _set_aside(kept_for, situation)


def propose_all(situation: Situation) -> list[Folder]:
    """Every spare copy in the tree."""
    kept_for = {}
    for same in identical_sets(
        situation.view.documents.values(), Path(situation.plan.root), situation.progress
    ):
        best = best_copy(same, situation.places.layout)
        kept_for.update({document.path: best for document in same if document is not best})
    return _set_aside(kept_for, situation)


def best_copy(same: list[Document], layout: Layout) -> Document:
    def rank(document: Document) -> tuple[object, ...]:
        folder, name = parent_of(document.path), name_of(document.path)
        return (
            not folder,
            # A project's own copy is no reason to take the one that the user filed.
            bool(layout.folder_protection(folder)),
            not layout.file_protection(document.path),
            len(layout.unit(document.path)) == 1,
            is_meaningless(name),
            is_marked_as_copy(name),
            document.mtime_ns,
            len(name),
            document.path,
        )

    return min(same, key=rank)


def _set_aside(kept_for: dict[str, Document], situation: Situation) -> list[Folder]:
    files = tuple(
        planned(spare, "duplicate", why=(_why(kept_for[spare.path]),))
        for spare in _movable(kept_for, situation)
    )
    is_open = files and not situation.places.layout.folder_protection(
        situation.places.as_on_disk(DUPLICATES_FOLDER)
    )
    return [Folder(DUPLICATES_FOLDER, files=files)] if is_open else []


def _movable(spares: dict[str, Document], situation: Situation) -> Iterator[Document]:
    """A copy with companions of its own, such as notes, is not spare."""
    layout, documents = situation.places.layout, situation.view.documents
    for path in sorted(spares):
        is_spare = all(member in spares for member in layout.unit(path))
        is_free = not layout.file_protection(path) and documents[path].reason != Reason.SECRET
        if is_spare and is_free and leader(path, layout, documents).path == path:
            yield documents[path]


def _why(kept: Document) -> str:
    folder = parent_of(kept.path)
    return f"Already in {folder}" if folder else f"Same as {kept.path}"
