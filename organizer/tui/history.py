"""The History page: runs, their moves, and undo."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from organizer.errors import DocorgError
from organizer.model import Move, Run
from organizer.text.display import counted, printable
from organizer.tui import keys
from organizer.tui.moving import Moving
from organizer.tui.session import Session
from organizer.tui.widgets.cells import FILL, Cell, Line
from organizer.tui.widgets.page import Hint, PageView
from organizer.tui.widgets.reader import Page, Reader
from organizer.tui.widgets.rows import Rows

_RUN_TONES = {"applied": "good", "interrupted": "bad", "partly undone": "doubt"}
_MOVE_TONES = {"moved": "good", "restored": "muted", "skipped": "bad"}
_UNDOABLE = ("moved", "returning", "waiting")


class History(PageView):
    BINDINGS = keys.bindings("History")

    def __init__(self, session: Session, moving: Moving) -> None:
        super().__init__(session, "history")
        self._moving = moving
        self.runs = Rows("runs", _draw_run, lambda run: run.id, self._show_moves)
        self.moves = Rows("moves", _draw_move, lambda move: (move.source, move.target), self._show_detail)
        self.detail = Reader("move-detail")
        self.detail.can_focus = False
        moving.on_moved.append(lambda _: self._load())

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.runs
            with Vertical():
                yield self.moves
                yield self.detail

    def enter(self) -> Widget:
        self.runs.set_title("Runs")
        self.moves.set_title("Moves")
        self.detail.set_title("Paths")
        self._load()
        return self.runs

    def hints(self) -> list[Hint]:
        run = self.runs.current
        if run is None:
            return ["organize", "browse"]
        finish: list[Hint] = ["finish"] if run.status == "interrupted" else []
        if self.moves.active:
            return [("undo", "undo this file"), *finish, ("left", "runs"), "organize", "browse"]
        return [("undo", "undo this run"), *finish, "right", "organize", "browse"]

    def back(self) -> None:
        self.screen.set_focus(self.runs)

    def action_undo(self) -> None:
        run, move = self.runs.current, self.moves.current if self.moves.active else None
        if run and any(each.state in _UNDOABLE for each in ([move] if move else run.moves)):
            self._moving.undo(run.id, move.target if move else None)
        else:
            self.session.tell("There is nothing to undo here.")

    def action_finish(self) -> None:
        self._moving.offer_recovery(
            next((run for run in self.runs.rows if run.status == "interrupted"), None)
        )

    def _load(self) -> None:
        def loaded(runs: list[Run]) -> None:
            self.runs.explain_empty(
                f"Nothing has been moved yet. Press {self.session.key('organize')} to organize."
            )
            self.runs.set_title(f"Runs · {len(runs)}")
            self.runs.show(runs, keep_place=len(runs) == len(self.runs.rows), row_height=2)

        def failed(error: DocorgError) -> None:
            self.runs.explain_empty(printable(str(error)))

        self.session.recording.submit(lambda organizer: organizer.history(), loaded, failed)

    def _show_moves(self) -> None:
        run = self.runs.current
        title = f"Run {run.id} · {counted(len(run.moves), 'move')}" if run else "Moves"
        self.moves.show(run.moves if run else (), keep_place=title == self.moves.titles[0])
        self.moves.set_title(title)

    def _show_detail(self) -> None:
        move = self.moves.current
        paths = (
            [(f"from {move.source}", ""), (f"to   {move.target}", ""), (move.note, "doubt")] if move else []
        )
        self.detail.show(Page([(printable(text), tone) for text, tone in paths if text]))


def _draw_run(run: Run, width: int) -> list[Line]:
    return [
        [Cell(f"Run {run.id}", "strong", FILL), Cell(run.status, _RUN_TONES.get(run.status, "muted"))],
        [Cell(run.time[:16].replace("T", " "), "muted", FILL), Cell(f"{len(run.moves):,}", "muted")],
    ]


def _draw_move(move: Move, width: int) -> list[Line]:
    state = Cell(move.state, _MOVE_TONES.get(move.state, "doubt"), 10)
    return [
        [
            state,
            Cell(move.source, width=max((width - 13) * 2 // 5, 1)),
            Cell(" → ", "muted"),
            Cell(move.target, width=FILL),
        ]
    ]
