"""Organize's three panes and filter field, and what each shows."""

from collections.abc import Sequence
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widgets import Input

from organizer.api import Organizer
from organizer.errors import DocorgError
from organizer.model import Left, Plan, PlannedFile
from organizer.text.display import printable
from organizer.tui.organize.drawing import draw_file, draw_shelf, reasons
from organizer.tui.organize.folder_rows import FolderRow, FolderRows
from organizer.tui.organize.review import Review
from organizer.tui.session import Session
from organizer.tui.widgets.bars import Bar
from organizer.tui.widgets.cells import Line
from organizer.tui.widgets.page import Field, PageView
from organizer.tui.widgets.reader import Page, Reader, reflowed
from organizer.tui.widgets.rows import Rows

OPENING = 2500
SAVE_SECONDS = 1.0


class OrganizePanes(PageView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "organize")
        self.review = Review(session, self.show_plan)
        self.shelves = FolderRows()
        self.matching: set[str] | None = None
        self.field = Field("filter", "Filter by name, title or text")
        self.warning = Bar(id="warning")
        self.field.display = self.warning.display = False
        self.folders = Rows(
            "shelves", self._draw_shelf, lambda s: (s.kind, s.folder.name), self._shelf_chosen
        )
        self.files = Rows(
            "planned", self._draw_file, lambda row: row.path, self._file_chosen, self.action_accept
        )
        self.why = Reader("why")
        self._largest = 1
        self._shown: FolderRow | None = None
        self._explained: object = None

    def compose(self) -> ComposeResult:
        yield self.warning
        yield self.field
        with Horizontal():
            yield self.folders
            with Container(classes="pair"):
                yield self.files
                yield self.why

    def on_mount(self) -> None:
        self.why.set_title("Why here")
        self.show_plan()
        self.set_interval(SAVE_SECONDS, self.review.save)

    def action_accept(self) -> None:
        raise NotImplementedError

    def on_input_changed(self, event: Input.Changed) -> None:
        def found(paths: set[str] | None) -> None:
            self.matching = paths
            self.show_plan()

        plan, text = self.review.plan, event.value
        self.session.filtering.replace(
            lambda o: _matching(o, plan, text) if plan and text.strip() else None, found
        )

    def on_input_submitted(self) -> None:
        self.field.display = bool(self.field.value)
        self.screen.set_focus(self.files)

    def show_plan(self) -> None:
        plan = self.review.plan or Plan("")
        shelves = self.shelves.arrange(plan, self.matching)
        self._largest = max((shelf.tally.files for shelf in self.shelves.folders), default=1) or 1
        tally = self.shelves.tally
        scope = " · regrouping" if plan.regroup else " · selection" if plan.only is not None else ""
        progress = (
            f"✓ {tally.accepted:,}  ✗ {tally.rejected:,}  {tally.pending:,} to go" if tally.files else ""
        )
        self.folders.set_title(f"Folders · {len(plan.folders)}{scope}", progress)
        self.warning.display = bool(plan.warnings)
        self.warning.show([(printable(" ".join(plan.warnings)), "bold $text-warning", "")])
        self.files.explain_empty(self._why_empty())
        self.folders.show(shelves, row_height=2)

    def _why_empty(self) -> str:
        key = self.session.key
        if self.review.problem:
            return f"{printable(self.review.problem)}\n\nPress {key('restart')} to start over."
        if self.review.plan is None:
            return f"Reading and grouping your documents…\n\nPress {key('browse')} to search meanwhile."
        if self.matching is not None:
            return f"Nothing in the plan matches. Press {key('back')} to clear the filter."
        return f"Every file is in a folder.\n\nPress {key('regroup')} to reconsider the subfolders."

    def _shelf_chosen(self) -> None:
        shelf, before = self.folders.current, self._shown
        self._shown = shelf
        if shelf is not before or shelf is None:
            same = bool(shelf and before and shelf.folder.name == before.folder.name)
            self.files.set_title(f"{shelf.folder.name} · {len(shelf.rows):,}" if shelf else "Files")
            self.files.show(shelf.rows if shelf else (), keep_place=same)

    def _file_chosen(self) -> None:
        row = self.files.current
        if row == self._explained:
            return
        self._explained, text = row, ""
        with suppress(DocorgError):  # the next pass over the folder mends the index
            view = self.session.organizer.store.view if row else None
            if view and row and (document := view.documents.get(row.path)):
                text = view.text(document, OPENING).lstrip().removeprefix(document.title).lstrip()
        self.why.show(Page(reasons(row), reflowed(text)) if row else Page())

    def _draw_shelf(self, shelf: FolderRow, width: int) -> Sequence[Line]:
        return draw_shelf(shelf, self._largest, width)

    def _draw_file(self, row: PlannedFile | Left, width: int) -> Sequence[Line]:
        return draw_file(row, width, with_folder=bool(self._shown and self._shown.kind == "doubtful"))


def _matching(organizer: Organizer, plan: Plan, text: str) -> set[str]:
    searcher, wanted = organizer.searcher(), text.strip().casefold()
    hits = searcher.search(text, len(searcher.view.documents), typing=True, snippets=False).hits
    found = {hit.path for hit in hits} | {
        entry.path for entry in plan.left if wanted in entry.path.casefold()
    }
    for folder in plan.folders:
        whole = wanted in folder.name.casefold()
        found.update(file.path for file in folder.files if whole or wanted in file.path.casefold())
    return found
