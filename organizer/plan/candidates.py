"""Which files a plan may move, and why the others stay."""

from collections.abc import Container, Mapping

from organizer.errors import Reason
from organizer.model import Document, Left, Plan, PlannedFile, name_of, stamp_of
from organizer.model.duplicates import is_set_aside
from organizer.model.obstacles import Cause, Obstacle
from organizer.plan import edits
from organizer.plan.decisions import is_extra
from organizer.plan.places import Places
from organizer.plan.spares import last_copies
from organizer.scan.layout import Layout

# Among companions, the paper speaks for its notes and its citation.
_LEADING_FORMATS = ("pdf", "epub", "docx", "doc", "odt", "pptx", "ppt", "html")


def candidates(
    plan: Plan, layout: Layout, documents: Mapping[str, Document]
) -> tuple[dict[str, Document], list[Left]]:
    """The files in the plan's scope that lead a unit which may move, and those that are protected."""
    paths = [*layout.tree.files, *layout.tree.untouched] if plan.only is None else plan.only
    if plan.only is None:
        paths = [path for path in paths if "/" not in path or (plan.regroup and not is_set_aside(path))]
    movable, protected = {}, []
    for path in paths:
        if obstacle := protection(path, layout, documents):
            protected.append(Left(path, str(obstacle)))
        elif path in documents:
            found = leader(path, layout, documents)
            movable[found.path] = found
    return movable, protected


def protection(path: str, layout: Layout, documents: Mapping[str, Document]) -> Obstacle | None:
    """The layout goes by names. Only the index has seen that a file holds secrets."""
    if obstacle := layout.file_protection(path):
        return obstacle
    for member in layout.unit(path):
        if (document := documents.get(member)) and document.reason == Reason.SECRET:
            return Obstacle(Cause.SECRET, companion="" if member == path else name_of(member))
    return None


def leader(path: str, layout: Layout, documents: Mapping[str, Document]) -> Document:
    unit = layout.unit(path)
    return (
        documents[path] if len(unit) == 1 else min((documents[p] for p in unit if p in documents), key=_rank)
    )


def _rank(document: Document) -> tuple[bool, int, int, str]:
    formats = (*_LEADING_FORMATS, document.format)
    return bool(document.reason), formats.index(document.format), -document.size, document.path


def still_valid(
    plan: Plan, movable: Container[str], places: Places, documents: Mapping[str, Document]
) -> Plan:
    """An earlier plan without the files that have gone, changed or become protected since."""

    def stands(file: PlannedFile) -> bool:
        document = documents.get(file.path)
        if document is None or file.path in needed:
            return False
        the_users = file.decision != "pending" or file.name_chosen
        # A decision outlives an annotation, but not another document saved under the same name.
        same = file.stamp in ("", _stamp(document)) or (the_users and file.title == document.label)
        wanted = file.path in movable or (
            (the_users or is_extra(file)) and not protection(file.path, places.layout, documents)
        )
        return same and wanted

    def restamped(file: PlannedFile) -> PlannedFile:
        document = documents[file.path]
        # Another file may have taken its name since.
        return file._replace(stamp=_stamp(document), title=document.label, copy_number=0)

    needed = last_copies(plan, places.layout.tree)
    folders = []
    for folder in map(edits.owning, plan.folders):
        name = places.as_on_disk(folder.name)
        files = filter(stands, folder.files)
        if places.layout.folder_protection(
            name
        ):  # the user's decisions stay, for apply to say why they cannot hold
            files = filter(lambda file: file.decision != "pending", files)
        folders.append(folder._replace(name=name, files=tuple(map(restamped, files))))
    return edits.with_folders(plan._replace(folders=()), folders)


def _stamp(document: Document) -> str:
    return stamp_of(document.size, document.mtime_ns)
