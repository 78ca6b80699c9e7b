"""Organize's three panes and filter field, and what each shows."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.widgets import Input

from organizer.browse import Browser, Content
from organizer.model import Plan, PlannedFile
from organizer.text.display import counted, printable
from organizer.tui.organize.drawing import describe_entry, describe_folder, draw_entry, draw_folder
from organizer.tui.organize.folder_rows import Entry, FolderRow, FolderRows, Tally, held_in_place
from organizer.tui.organize.reviewing import Reviewing
from organizer.tui.session import Session
from organizer.tui.widgets.bars import Bar
from organizer.tui.widgets.cells import Line
from organizer.tui.widgets.page import Field, PageView
from organizer.tui.widgets.reader import Page, Reader, reflowed
from organizer.tui.widgets.rows import Rows

# Characters fetched for a glance at a document, which reach past a paper's abstract.
GLANCE = 6000
SAVE_SECONDS = 0.5


class OrganizePanes(PageView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "organize")
        self.reviewing = Reviewing(session, self.show_plan)
        self.folder_rows = FolderRows()
        self.accepted = 0
        self.matching: set[str] | None = None
        self.field = Field("filter", "Filter by name, title or text")
        self.notice = Bar(id="notice")
        self.field.display = self.notice.display = False
        self.folders = Rows("planned-folders", draw_folder, lambda row: row.key, self._folder_chosen)
        self.files = Rows(
            "planned", self._draw_entry, lambda entry: entry.path, self._explain, self.action_accept
        )
        self.why = Reader("why")
        self._row: FolderRow | None = None
        self._content: Content | None = None
        self._fetching = ""

    def compose(self) -> ComposeResult:
        yield self.notice
        yield self.field
        with Horizontal():
            yield self.folders
            with Container(classes="pair"):
                yield self.files
                yield self.why

    def on_mount(self) -> None:
        self.why.set_title("Why here")
        self.show_plan()
        self.set_interval(SAVE_SECONDS, self.reviewing.save_if_due)

    def on_descendant_focus(self) -> None:
        self._folder_chosen()

    def action_accept(self) -> None:
        raise NotImplementedError

    def on_input_changed(self, event: Input.Changed) -> None:
        def found(paths: set[str] | None) -> None:
            self.matching, self._row = paths, None
            self.show_plan()

        plan, text = self.reviewing.plan, event.value
        self.session.filtering.replace(
            lambda _: _matching(self.session.browser, plan, text) if plan and text.strip() else None, found
        )

    def on_input_submitted(self) -> None:
        self.field.display = bool(self.field.value)
        self.screen.set_focus(self.files)
        release = self.session.hold_keys()  # the next key acts on what the filter shows
        self.session.filtering.submit(lambda _: None, lambda _: release(), lambda _: release())

    def show_plan(self) -> None:
        plan = self.reviewing.plan or Plan("")
        rows = self.folder_rows.arrange(plan, self.matching)
        tally = self.folder_rows.tally
        self.accepted = tally.accepted if self.matching is None else Tally.of(list(plan.files())).accepted
        scope = " · regrouping" if plan.regroup else " · selection" if plan.only is not None else ""
        progress = (
            f"✓ {tally.accepted:,}  ✗ {tally.rejected:,}  {tally.pending:,} to go" if tally.files else ""
        )
        self.folders.set_title(f"Folders · {sum(bool(f.name) for f in plan.folders)}{scope}", progress)
        self._show_notice(plan)
        self.files.explain_empty(self._why_empty(bool(rows)))
        self.folders.show(rows, onto=self._successor(rows, plan))

    def _successor(self, rows: list[FolderRow], plan: Plan) -> int | None:
        """When the folder in view is renamed or emptied, the view follows the file under the cursor."""
        row, entry = self._row, self.files.current
        if row is None or entry is None or row.kind != "folder" or any(each.key == row.key for each in rows):
            return None
        home = next((file.folder for file in plan.files() if file.path == entry.path), "")
        if self.folders.active:  # a parent stays a parent
            home = "/".join(home.split("/")[: max(home.count("/") + 1 - _depth_below(row, entry), 0)])
        at = next((n for n, each in enumerate(rows) if each.key == ("folder", home)), None)
        self._row = row if at is None else rows[at]
        return at

    def _show_notice(self, plan: Plan) -> None:
        key = self.session.key
        parts = [(printable(" ".join(plan.warnings)), "bold $text-warning", "")] if plan.warnings else []
        if not parts and self.reviewing.review.model.is_on_offer:
            parts = [
                ("A 24 MB language model sorts better. ", "$text-muted", ""),
                (key("model"), "bold $text-accent", "model"),
                (" download it  ", "", "model"),
                (key("no_model"), "bold $text-accent", "no_model"),
                (" no thanks", "", "no_model"),
            ]
        self.notice.display = bool(parts)
        self.notice.show(parts)

    def _why_empty(self, has_rows: bool) -> str:
        key = self.session.key
        if self.reviewing.problem:
            return f"{printable(self.reviewing.problem)}\n\nPress {key('restart')} to start over."
        if self.reviewing.plan is None:
            return f"Reading and grouping your documents…\n\nPress {key('browse')} to search meanwhile."
        if has_rows:
            return f"Nothing here yet. {key('reject')} drops this folder."
        if self.matching is not None:
            return f"Nothing in the plan matches. Press {key('back')} to clear the filter."
        return (
            f"Every file is in a folder.\n\nPress {key('regroup')} to reconsider the subfolders, "
            f"or {key('rename_everywhere')} to give their files real names."
        )

    def _folder_chosen(self) -> None:
        row, before, plan = self.folders.current, self._row, self.reviewing.plan
        self._row = row
        same = bool(row and before and row.key == before.key)
        entries = row.entries if row else ()
        if same and plan and not self.folders.active:
            entries = held_in_place(self.files.rows, entries, plan)
        followed = self.reviewing.followed
        self.files.set_title(
            f"{row.folder.name} · {row.tally.files:,}" if row else "Files",
            f"{counted(followed, 'file')} followed" if followed else "",
        )
        self.files.show(entries, keep_place=same, row_height=2 if self._tall else 1)

    @property
    def _tall(self) -> bool:
        """Lists that mix folders, or that show only renames, need a second line."""
        row = self._row
        return row is not None and (row.kind != "folder" or row.only_renames)

    def _explain(self) -> None:
        def fetched(content: Content | None) -> None:
            self._content = content
            self._explain()

        row, entry = self._row, self.files.current
        if entry and entry.path != self._fetching:
            path = self._fetching = entry.path
            self.session.reading.replace(lambda _: self.session.browser.content(path, GLANCE), fetched)
        content = (
            self._content if entry and self._content and self._content.document.path == entry.path else None
        )
        head = [
            *(describe_folder(row) if row and (self.folders.active or not entry) else ()),
            *(describe_entry(entry, content) if entry else ()),
        ]
        text = glance(content)
        if (head, text) != (self.why.shown.head, self.why.shown.text):
            self.why.show(Page(head, text))

    def _draw_entry(self, entry: Entry, width: int) -> Sequence[Line]:
        assert self._row
        return draw_entry(entry, self._row, width, self._tall)


def _depth_below(row: FolderRow, entry: Entry) -> int:
    return (
        max(entry.folder.count("/") - row.folder.name.count("/"), 0) if isinstance(entry, PlannedFile) else 0
    )


def glance(content: Content | None) -> str:
    if content is None:
        return ""
    return "\n" + reflowed(
        content.text[content.start :].lstrip().removeprefix(content.document.title).lstrip()
    )


def _matching(browser: Browser, plan: Plan, text: str) -> set[str]:
    wanted = text.strip().casefold()
    found = browser.matching(text) | {entry.path for entry in plan.left if wanted in entry.path.casefold()}
    for folder in plan.folders:
        whole = wanted in folder.name.casefold()
        found.update(file.path for file in folder.files if whole or wanted in file.path.casefold())
    return found
