"""The one screen: three pages between the top line and the footer."""

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Input

from organizer.review import Review
from organizer.tui import keys
from organizer.tui.browse.page import Browse
from organizer.tui.dialogs import help_dialog
from organizer.tui.history import History
from organizer.tui.moving import Moving
from organizer.tui.organize.page import Organize
from organizer.tui.session import Session
from organizer.tui.widgets.bars import Bar, Part, footer_line, progress_text, top_line
from organizer.tui.widgets.page import Hint, PageView
from organizer.workers.progress import Stage

BAR_SECONDS = 0.1
WATCH_SECONDS = 1.0
# Moves cannot be cancelled, and nothing waits for the later pages.
_NOT_WORTH_CANCELLING = (Stage.MOVING, Stage.MOVING_BACK, Stage.READING_REST, Stage.READING_SCANS)


class Main(Screen[None]):
    BINDINGS = keys.bindings("Everywhere")
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.moving = Moving(self.app, session)
        self.browse = Browse(session, self.moving, self._organize_only, self._rules_changed)
        self.organize = Organize(session, self.moving)
        self.history = History(session, self.moving)
        self.pages: tuple[PageView, ...] = (self.browse, self.organize, self.history)
        self.page: PageView = self.browse
        self.top, self.footer = Bar(id="top"), Bar(id="footer")
        self.organize.display = self.history.display = False

    def compose(self) -> ComposeResult:
        yield self.top
        yield from self.pages
        yield self.footer

    def on_mount(self) -> None:
        self._turn_to(self.browse)
        self.set_interval(WATCH_SECONDS, self.session.watch)
        self.set_interval(BAR_SECONDS, self.draw_bars)
        self.call_after_refresh(self._begin)

    def _begin(self) -> None:
        self.draw_bars()
        self.session.rescan()
        self.session.recording.submit(lambda organizer: organizer.interrupted(), self.moving.offer_recovery)

    def draw_bars(self) -> None:
        session, width = self.session, self.size.width
        tabs = [
            (page.id or "", f"{session.key(page.id or '')} {type(page).__name__}", page is self.page)
            for page in self.pages
        ]
        self.top.show(top_line(session.organizer.root, tabs, self._state(), width))
        hints: list[Hint] = self.page.hints()
        last: list[Hint] = ["help", "quit"] if width >= 100 or self.page is not self.organize else ["help"]
        if session.status and session.status.stage not in _NOT_WORTH_CANCELLING:
            last.insert(0, "stop")
        named = [(hint, keys.KEYS[hint].hint) if isinstance(hint, str) else hint for hint in (*hints, *last)]
        shown = [(name, session.key(name), label) for name, label in named]
        if self.page.typing:
            shown, last = (
                [("submit", "enter", "go to the results"), ("back", session.key("back"), "clear")],
                [],
            )
        self.footer.show(footer_line(shown, len(last), width))

    def _state(self) -> Part:
        session, report = self.session, self.session.report
        if session.status:
            return progress_text(session.status, self.size.width), "$text-accent", ""
        if session.paused:
            return f"Indexing stopped · {session.key('rescan')} resumes", "$text-warning", "rescan"
        count = report.added + report.updated + report.moved + report.unchanged if report else 0
        return f"{count:,} indexed" if report else "", "$text-muted", ""

    def _turn_to(self, page: PageView) -> None:
        self.page.last_focus = self.focused if not isinstance(self.focused, Input) else None
        self.page = page
        for each in self.pages:
            each.display = each is page
        start = page.enter()
        self.set_focus(page.last_focus or start)

    def _organize_only(self, paths: list[str]) -> None:
        if paths:
            self.organize.reviewing.run(lambda review: review.confine(paths), Stage.GROUPING)
            self._turn_to(self.organize)

    def _rules_changed(self) -> None:
        if self.organize.reviewing.plan is not None:
            self.organize.reviewing.run(Review.replan, Stage.GROUPING)

    def action_browse(self) -> None:
        self._turn_to(self.browse)

    def action_organize(self) -> None:
        self._turn_to(self.organize)

    def action_history(self) -> None:
        self._turn_to(self.history)

    def action_set_copies_aside(self) -> None:
        if self.session.report and not self.page.typing:
            self.organize.reviewing.run(Review.set_copies_aside, Stage.COMPARING)
            self._turn_to(self.organize)

    def action_next_pane(self) -> None:
        if not (self.page is self.browse and self.browse.complete()):
            self.focus_next("Lines")

    def action_previous_pane(self) -> None:
        self.focus_previous("Lines")

    def action_search(self) -> None:
        self.page.search()

    def action_back(self) -> None:
        self.page.back()

    def action_stop(self) -> None:
        self.session.stop()

    def action_rescan(self) -> None:
        self.session.rescan()

    def action_palette(self) -> None:
        self.app.action_command_palette()

    def action_help(self) -> None:
        self.app.push_screen(help_dialog(type(self.page).__name__, self.session.organizer.settings.keys))

    def action_quit(self) -> None:
        self.app.exit()
