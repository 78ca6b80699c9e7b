"""Looking through a folder: lists, previews and opening files. Most calls read the index."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from organizer.browse import listing
from organizer.browse.destinations import Destinations
from organizer.errors import Reason
from organizer.model import Document, DuplicateGroup, Hit, ancestors, parent_of
from organizer.workspace import Workspace

if TYPE_CHECKING:
    from organizer.facts.comparison import Comparison
    from organizer.search.highlight import Highlighter


class Content(NamedTuple):
    """`start` is where the text is best opened. `problem` says why there is none."""

    document: Document
    text: str
    start: int
    problem: str


class Browser:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def listing(self, source: listing.Source) -> listing.Listing:
        return listing.build(self._workspace, source)

    def folder_sizes(self) -> dict[str, int]:
        """Each folder's files, those of its subfolders included, in the order of a tree."""
        sizes: Counter[str] = Counter()
        for folder, count in Counter(map(parent_of, self._workspace.index.view.documents)).items():
            sizes.update(dict.fromkeys(["", *ancestors(folder)], count))
        return dict(sorted(sizes.items(), key=lambda pair: pair[0].casefold().split("/")))

    def content(self, path: str, longest: int | None = None) -> Content | None:
        from organizer.search.places import reading_start

        index = self._workspace.index
        view = index.view
        if (document := view.documents.get(path)) is None:
            return None
        text = view.text(document, longest)
        return Content(
            document,
            text,
            reading_start(text),
            index.reason(document) if document.reason not in ("", Reason.NOT_A_DOCUMENT) else "",
        )

    def with_snippets(self, hits: Iterable[Hit], highlighter: "Highlighter") -> list[Hit]:
        return self._workspace.searcher().with_snippets(list(hits), highlighter)

    def matching(self, typed: str) -> set[str]:
        """The files that a query finds, with its last word perhaps unfinished."""
        searcher = self._workspace.searcher()
        hits = searcher.search(typed, len(searcher.view.documents), typing=True, snippets=False).hits
        return {hit.path for hit in hits}

    def completions(self, typed: str) -> list[str]:
        return self._workspace.searcher().complete(typed)

    def similar(self, path: str, limit: int) -> list[Hit]:
        return listing.similar(self._workspace, path, limit)

    def duplicates(self) -> list[DuplicateGroup]:
        return listing.duplicates(self._workspace)

    def destinations(self) -> Destinations:
        return Destinations(self._workspace.places())

    def compare(self, one: str, other: str) -> "Comparison":
        from organizer.facts.comparison import compare

        left, right, view = (
            self._workspace.document(one),
            self._workspace.document(other),
            self._workspace.index.view,
        )
        return compare(left, view.text(left), right, view.text(right))

    def suggested_name(self, document: Document) -> str:
        """Needs no disk."""
        from organizer.plan.renaming import proposed_name

        return proposed_name(document, self._workspace.settings.names)

    def correct(self, path: str, **facts: str | Sequence[str] | None) -> None:
        """The next refresh shows the result."""
        from organizer.index import corrections

        workspace = self._workspace
        document = workspace.document(path)
        with workspace.index.view.catalog() as catalog:
            corrections.correct(workspace.root, document, catalog.opening(document.id), **facts)

    def open(self, path: str, page: int | None = None) -> None:
        from organizer.browse.launching import launch

        launch(self._workspace.root / path, page, self._workspace.settings.viewer)
