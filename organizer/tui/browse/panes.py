"""Browse's three panes and search field, and what each shows."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.suggester import Suggester
from textual.widgets import Input

from organizer.browse import Browser
from organizer.browse.listing import Listing, Source
from organizer.errors import DocorgError
from organizer.model import Document, Hit
from organizer.text.display import printable
from organizer.tui.browse.drawing import draw_document, remark_on, title_of
from organizer.tui.browse.preview import preview_of
from organizer.tui.browse.tree import branches, draw_branch
from organizer.tui.session import Session
from organizer.tui.widgets.cells import Line
from organizer.tui.widgets.page import Field, PageView
from organizer.tui.widgets.reader import Page, Reader
from organizer.tui.widgets.rows import Rows
from organizer.workers.progress import Stage

_SLOW = {"similar": Stage.COMPARING, "duplicates": Stage.COMPARING}


class Completer(Suggester):
    """Completes field names and their values, in grey after the cursor."""

    def __init__(self, browser: Browser) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._browser = browser
        self.latest = ""

    async def get_suggestion(self, value: str) -> str | None:
        options: list[str] = []
        with suppress(DocorgError):  # the search itself will say what is wrong
            options = await asyncio.to_thread(self._browser.completions, value)
        self.latest = printable(next((each for each in options if each != value), ""))
        return (
            value + self.latest[len(value) :] if self.latest.casefold().startswith(value.casefold()) else None
        )


class BrowsePanes(PageView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "browse")
        self.source, self.listing = Source(), Listing()
        self.selected: set[str] = set()
        self.unfolded: set[str] = set()
        self.field = Field("query", f"Press {session.key('search')} to search")
        self.field.suggester = self.completer = Completer(session.browser)
        self.folders = Rows(
            "tree", draw_branch, lambda branch: branch.source, self._branch_chosen, self.action_open
        )
        self.files = Rows(
            "files", self._draw, lambda document: document.path, self._file_chosen, self.action_open
        )
        self.preview = Reader("preview")
        self._sizes: dict[str, int] = {}
        self._branch = Source()
        self._snippets_asked: tuple[Listing, set[str]] = (self.listing, set())
        self._previewed: tuple[Document | None, Source] | None = None
        session.on_documents.append(self._reload)

    def compose(self) -> ComposeResult:
        yield self.field
        with Horizontal():
            yield self.folders
            with Container(classes="pair"):
                yield self.files
                yield self.preview

    def on_mount(self) -> None:
        self.folders.set_title("Folders")
        self.files.set_title("Files")
        self.preview.set_title("Preview")
        self.files.explain_empty("Looking through the folder…")

    def action_open(self) -> None:
        raise NotImplementedError

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value.strip():
            self.show_list(Source("search", event.value))
        elif self.source.kind == "search":
            self.show_list(self._branch)

    def on_input_submitted(self) -> None:
        results = self.listing.results
        # With hits on the screen, Enter is for them. Down always is.
        if results and results.suggestion and not results.total and self.listing.source == self.source:
            self.field.value = results.suggestion + " "
            self.field.action_end()
        self.screen.set_focus(self.files)

    def show_list(self, source: Source, then: Callable[[], None] = lambda: None) -> None:
        def listed(listing: Listing) -> None:
            same = listing.source._replace(whole=False) == self.listing.source._replace(whole=False)
            self.listing = listing
            self.files.explain_empty(self._why_empty())
            self.files.show(
                listing.documents, keep_place=same, row_height=1 if source.kind == "folder" else 2
            )
            self.show_list_title()
            then()

        self.source = source
        if source.kind != "search":
            self.field.value = ""
        self.session.listing.replace(
            lambda _: self.session.browser.listing(source), listed, _SLOW.get(source.kind)
        )

    def list_folder(self) -> None:
        """Leave a search or a comparison for the folder that was being shown."""
        if self._branch.kind == "folder":
            self.show_list(self._branch)
        else:
            self.folders.go_to(0)

    def show_list_title(self) -> None:
        source = self.listing.source
        order = (
            f"by {source.order or 'title'}{' ↑' if source.reverse else ''}"
            if source.order or source.reverse
            else ""
        )
        selected = f"{len(self.selected):,} selected" if self.selected else ""
        self.files.set_title(
            title_of(self.listing), " · ".join(filter(None, (remark_on(self.listing), selected, order)))
        )

    def previews(self, document: Document) -> bool:
        return (
            self._previewed is not None and self._previewed[0] == document and not self.session.reading.busy
        )

    def show_tree(self) -> None:
        report = self.session.report
        self.folders.show(branches(self._sizes, self.unfolded, len(report.skipped) if report else None))

    def _reload(self) -> None:
        def sized(sizes: dict[str, int]) -> None:
            self._sizes = sizes
            self.show_tree()

        self.session.recording.submit(lambda _: self.session.browser.folder_sizes(), sized)
        if self.source.kind not in _SLOW or not self.session.indexing.status:
            self.show_list(self.source)

    def _why_empty(self) -> str:
        key, kind = self.session.key, self.source.kind
        if self.session.problem:
            return f"{printable(self.session.problem)}\n\nPress {key('rescan')} to try again."
        if self.listing.results and self.listing.results.suggestion:
            meant = printable(self.listing.results.suggestion.strip())
            return f"No hits. Did you mean “{meant}”?\n\nPress enter to search for that."
        if self.session.report is None and not self.session.paused:
            return "Indexing… Files appear here as they are read."
        return {
            "folder": "This folder has no files. Put some in, and they will appear here.",
            "search": f"No hits. Try fewer words, or press {key('back')} to clear the search.",
            "similar": f"No other document has words in common with it. Press {key('back')} to go back.",
            "duplicates": f"No duplicates. Press {key('back')} to go back.",
            "skipped": f"Every document was read. Press {key('back')} to go back.",
        }[kind]

    def _branch_chosen(self) -> None:
        branch = self.folders.current
        if branch and branch.source != self._branch:
            self._branch = branch.source
            order = self.source if self.source.kind == branch.source.kind else Source()
            self.show_list(branch.source._replace(order=order.order, reverse=order.reverse))

    def _file_chosen(self) -> None:
        document, listing, width = self.files.current, self.listing, self.preview.text_width
        near_end = self.files.cursor + self.files.page >= len(listing.documents) < listing.total
        if near_end and listing.source == self.source and not self.source.whole:
            self.show_list(self.source._replace(whole=True))
        if (document, listing.source) == self._previewed:
            return
        self._previewed = (document, listing.source)

        def read(page: Page) -> None:
            self.preview.show(page)
            self.preview.call_after_refresh(self.preview.open_at_passage)

        self.session.reading.replace(
            lambda _: preview_of(self.session.browser, document, listing, width) if document else Page(), read
        )

    def _draw(self, document: Document, width: int) -> Sequence[Line]:
        listing = self.listing
        if listing.highlighter and document.path not in listing.snippets:
            self._fetch_snippet(listing, document.path)
        return draw_document(document, width, document.path in self.selected, listing)

    def _fetch_snippet(self, listing: Listing, path: str) -> None:
        def fetch(_: object) -> list[Hit]:
            assert listing.highlighter
            wanted = [listing.hits[path]] if listing is self.listing else []
            return self.session.browser.with_snippets(wanted, listing.highlighter)

        def fetched(hits: list[Hit]) -> None:
            listing.snippets.update((hit.path, hit) for hit in hits)
            self.files.refresh()

        if self._snippets_asked[0] is not listing:
            self._snippets_asked = (listing, set())
        if path not in self._snippets_asked[1]:
            self._snippets_asked[1].add(path)
            self.session.filtering.submit(fetch, fetched)
