"""Which files a plan may move, and why the others stay."""

from collections.abc import Mapping

from organizer.model import Document, Left, Plan
from organizer.scan.layout import Layout

# Among companions, the paper speaks for its notes and its citation.
_LEADING_FORMATS = ("pdf", "epub", "docx", "doc", "odt", "pptx", "ppt", "html")


def candidates(
    plan: Plan, layout: Layout, documents: Mapping[str, Document]
) -> tuple[dict[str, Document], list[Left]]:
    """The files in the plan's scope that lead a unit which may move, and those that are protected."""
    paths = [*layout.tree.files, *layout.tree.untouched] if plan.only is None else plan.only
    if plan.only is None and not plan.regroup:
        paths = [path for path in paths if "/" not in path]
    movable, protected = {}, []
    for path in paths:
        if reason := layout.why_stays(path):
            protected.append(Left(path, str(reason)))
        elif path in documents:
            found = leader(path, layout, documents)
            movable[found.path] = found
    return movable, protected


def leader(path: str, layout: Layout, documents: Mapping[str, Document]) -> Document:
    unit = layout.unit(path)
    return (
        documents[path] if len(unit) == 1 else min((documents[p] for p in unit if p in documents), key=_rank)
    )


def _rank(document: Document) -> tuple[bool, int, int, str]:
    formats = (*_LEADING_FORMATS, document.format)
    return bool(document.reason), formats.index(document.format), -document.size, document.path
