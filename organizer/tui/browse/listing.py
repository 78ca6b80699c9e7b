"""What the file list can show, worked out away from the screen."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from organizer.api import Organizer
from organizer.model import Document, Hit, ancestors, extension_of, name_of, parent_of
from organizer.text.display import counted

if TYPE_CHECKING:
    from organizer.search.highlight import Highlighter

ORDERS: dict[str, Callable[[Document], Any]] = {
    "title": lambda document: document.label.casefold(),
    "type": lambda document: type_of(document),
    "size": lambda document: -document.size,
    "date": lambda document: -document.mtime_ns,
}
# Hits fetched with each key; the rest come when the cursor nears them.
FIRST_HITS, FIRST_SNIPPETS = 200, 16
SIMILAR = 50


class Source(NamedTuple):
    """An empty `order` is the natural one: by title in a folder, by relevance elsewhere."""

    kind: Literal["folder", "search", "similar", "duplicates", "skipped"] = "folder"
    value: str = ""
    order: str = ""
    reverse: bool = False
    whole: bool = False


class Listing(NamedTuple):
    """`notes` hold a second line for each row, by path; a search has `snippets` there instead."""

    source: Source = Source()
    documents: list[Document] = []  # noqa: RUF012
    title: str = "Files"
    total: int = 0
    notes: dict[str, str] = {}  # noqa: RUF012
    snippets: dict[str, Hit] = {}  # noqa: RUF012
    highlighter: "Highlighter | None" = None
    suggestion: str | None = None
    remark: str = ""


class Branch(NamedTuple):
    source: Source
    label: str
    files: int | None = None
    depth: int = 0
    open: bool | None = None


def type_of(document: Document) -> str:
    return extension_of(document.path) or document.format


def build(organizer: Organizer, source: Source) -> Listing:
    listing = _BUILDERS[source.kind](organizer, source)
    order = source.order or ("title" if source.kind == "folder" else "")
    documents = sorted(listing.documents, key=ORDERS[order]) if order else listing.documents
    return listing._replace(
        documents=documents[::-1] if source.reverse else documents, total=listing.total or len(documents)
    )


def folder_sizes(organizer: Organizer) -> dict[str, int]:
    """Each folder's files, those of its subfolders included, in the order of a tree."""
    sizes: Counter[str] = Counter()
    for folder, count in Counter(map(parent_of, organizer.store.view.documents)).items():
        sizes.update(dict.fromkeys(["", *ancestors(folder)], count))
    return dict(sorted(sizes.items(), key=lambda pair: pair[0].casefold().split("/")))


def branches(sizes: dict[str, int], unfolded: Collection[str], skipped: int | None) -> list[Branch]:
    parents = set(map(parent_of, sizes))
    folders = [
        Branch(
            Source("folder", path),
            name_of(path),
            size,
            path.count("/"),
            path in unfolded if path in parents else None,
        )
        for path, size in sizes.items()
        if path and all(level in unfolded for level in ancestors(parent_of(path)))
    ]
    extras = [Branch(Source("duplicates"), "Duplicates"), Branch(Source("skipped"), "Skipped", skipped)]
    return [Branch(Source(), "All files", sizes.get("", 0)), *folders, *extras]


def _folder(organizer: Organizer, source: Source) -> Listing:
    prefix = f"{source.value}/" if source.value else ""
    documents = [d for path, d in organizer.store.view.documents.items() if path.startswith(prefix)]
    return Listing(source, documents, f"{source.value or 'All files'} · {len(documents):,}")


def _search(organizer: Organizer, source: Source) -> Listing:
    searcher = organizer.searcher()
    limit = len(searcher.view.documents) if source.whole or source.order or source.reverse else FIRST_HITS
    results = searcher.search(source.value, limit, typing=True, snippets=False)
    organizer.progress.check()
    highlighter = searcher.highlighter(source.value, typing=True)
    snippets = {
        hit.path: hit
        for hit in searcher.with_snippets(list(islice(results.hits, FIRST_SNIPPETS)), highlighter)
    }
    documents = [searcher.view.documents[hit.path] for hit in results.hits]
    title = f"{counted(results.total, 'hit')} · {results.seconds * 1000:.0f} ms"
    total = results.total if len(results.hits) == limit else 0
    return Listing(
        source,
        documents,
        title,
        total,
        {},
        snippets,
        highlighter,
        results.suggestion,
        " ".join(results.notes),
    )


def _similar(organizer: Organizer, source: Source) -> Listing:
    notes = {
        hit.path: f"{hit.score:.0%} alike · {hit.path}" for hit in organizer.similar(source.value, SIMILAR)
    }
    return _noted(
        organizer, source, notes, f"Similar to {organizer.store.view.documents[source.value].label}"
    )


def _duplicates(organizer: Organizer, source: Source) -> Listing:
    notes: dict[str, str] = {}
    groups = organizer.duplicates()
    for number, group in enumerate(groups, 1):
        for path in group.paths:
            label = f"{'identical' if group.kind == 'identical' else 'near copy'} {number}"
            notes[path] = f"{label} · {notes.pop(path, path)}"
    return _noted(organizer, source, notes, f"Duplicates · {counted(len(groups), 'group')}")


def _skipped(organizer: Organizer, source: Source) -> Listing:
    notes = dict(organizer.store.skipped())
    return _noted(organizer, source, notes, f"Skipped · {len(notes):,}")


def _noted(organizer: Organizer, source: Source, notes: dict[str, str], title: str) -> Listing:
    known = organizer.store.view.documents
    documents = [
        known.get(path) or Document(0, path, 0, 0, 0, 0, b"", "", "", why, "", False)
        for path, why in notes.items()
    ]
    return Listing(source, documents, title, notes=notes)


_BUILDERS = {
    "folder": _folder,
    "search": _search,
    "similar": _similar,
    "duplicates": _duplicates,
    "skipped": _skipped,
}
