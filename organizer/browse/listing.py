"""What a list of files can show."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from organizer.model import Document, DuplicateGroup, Hit, extension_of
from organizer.workspace import Workspace

if TYPE_CHECKING:
    from organizer.model import SearchResults
    from organizer.search.highlight import Highlighter

ORDERS: dict[str, Callable[[Document], Any]] = {
    "title": lambda document: document.label.casefold(),
    "author": lambda document: _by_author(document),
    "year": lambda document: (not document.date, [-int(part) for part in document.date.split("-") if part]),
    "type": lambda document: type_of(document),
    "size": lambda document: -document.size,
    "modified": lambda document: -document.mtime_ns,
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
    """`total` counts the rows that there are to fetch. The other fields are filled by kind of source."""

    source: Source = Source()
    documents: list[Document] = []  # noqa: RUF012
    total: int = 0
    # Search and similar: each row's hit, and those of them that have their snippet.
    hits: dict[str, Hit] = {}  # noqa: RUF012
    snippets: dict[str, Hit] = {}  # noqa: RUF012
    results: "SearchResults | None" = None
    highlighter: "Highlighter | None" = None
    like: Document | None = None
    groups: list[DuplicateGroup] = []  # noqa: RUF012
    reasons: dict[str, str] = {}  # noqa: RUF012


def type_of(document: Document) -> str:
    return extension_of(document.path) or document.format


def build(workspace: Workspace, source: Source) -> Listing:
    listing = _BUILDERS[source.kind](workspace, source)
    order = source.order or ("title" if source.kind == "folder" else "")
    documents = sorted(listing.documents, key=ORDERS[order]) if order else listing.documents
    return listing._replace(
        documents=documents[::-1] if source.reverse else documents, total=listing.total or len(documents)
    )


def similar(workspace: Workspace, path: str, limit: int) -> list[Hit]:
    from organizer.index import likeness

    return likeness.similar(workspace.corpus(workspace.settings), path, limit)


def duplicates(workspace: Workspace) -> list[DuplicateGroup]:
    from organizer.index import likeness

    return likeness.duplicates(workspace.corpus(workspace.settings._replace(semantic=False)), workspace.root)


def _by_author(document: Document) -> tuple[bool, str]:
    from organizer.facts.byline import byline

    known = bool(document.authors or document.issuer)
    return not known, byline(document).casefold() if known else ""


def _folder(workspace: Workspace, source: Source) -> Listing:
    prefix = f"{source.value}/" if source.value else ""
    return Listing(
        source, [d for path, d in workspace.index.view.documents.items() if path.startswith(prefix)]
    )


def _search(workspace: Workspace, source: Source) -> Listing:
    searcher = workspace.searcher()
    limit = len(searcher.view.documents) if source.whole or source.order or source.reverse else FIRST_HITS
    results = searcher.search(source.value, limit, typing=True, snippets=False)
    workspace.progress.check()
    highlighter = searcher.highlighter(source.value, typing=True)
    more_to_fetch = len(results.hits) < results.total and len(results.hits) == limit
    hits = [*results.hits, *(() if more_to_fetch else results.close)]
    return Listing(
        source,
        [searcher.view.documents[hit.path] for hit in hits],
        results.total if more_to_fetch else 0,
        hits={hit.path: hit for hit in hits},
        snippets={hit.path: hit for hit in searcher.with_snippets(hits[:FIRST_SNIPPETS], highlighter)},
        results=results._replace(notes=(*results.notes, *filter(None, [workspace.index.unread_note()]))),
        highlighter=highlighter,
    )


def _similar(workspace: Workspace, source: Source) -> Listing:
    hits = {hit.path: hit for hit in similar(workspace, source.value, SIMILAR)}
    known = workspace.index.view.documents
    return Listing(
        source, [known[path] for path in hits if path in known], hits=hits, like=known.get(source.value)
    )


def _duplicates(workspace: Workspace, source: Source) -> Listing:
    groups, known = duplicates(workspace), workspace.index.view.documents
    paths = dict.fromkeys(path for group in groups for path in group.paths)
    return Listing(source, [known[path] for path in paths if path in known], groups=groups)


def _skipped(workspace: Workspace, source: Source) -> Listing:
    reasons = {entry.path: entry.reason for entry in workspace.index.skipped()}
    known = workspace.index.view.documents
    documents = [known.get(path) or Document(0, path, 0, 0, 0, 0) for path in reasons]
    return Listing(source, documents, reasons=reasons)


_BUILDERS = {
    "folder": _folder,
    "search": _search,
    "similar": _similar,
    "duplicates": _duplicates,
    "skipped": _skipped,
}
