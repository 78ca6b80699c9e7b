"""The History page: runs, their moves, a filter, and undo."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input

from organizer.errors import DocorgError
from organizer.model import Move, Run, is_within, name_of, parent_of
from organizer.model.runs import UNDOABLE
from organizer.moves.history import filtered
from organizer.moves.summary import Destination, by_destination
from organizer.text.display import counted, printable
from organizer.tui import keys
from organizer.tui.moving import Moving
from organizer.tui.session import Session
from organizer.tui.widgets.cells import FILL, Cell, Line
from organizer.tui.widgets.page import Field, Hint, PageView
from organizer.tui.widgets.reader import Page, Reader
from organizer.tui.widgets.rows import Rows

_RUN_TONES = {"applied": "good", "interrupted": "bad", "partly undone": "doubt"}
_MOVE_MARKS = {"moved": ("✓", "good"), "restored": ("↩", "muted"), "skipped": ("✗", "bad")}
# From this width on there is room for a file's old name beside its title.
_WIDE = 76
# Room for "Run 99" beside "partly undone", and for a title above two long paths.
_RUNS_WIDTH, _DETAIL_HEIGHT = 26, 8


class History(PageView):
    BINDINGS = keys.bindings("History")

    def __init__(self, session: Session, moving: Moving) -> None:
        super().__init__(session, "history")
        self._moving = moving
        self._all: list[Run] = []
        self.field = Field("history-filter", "Filter by name, title, folder, state or date")
        self.runs = Rows("runs", _draw_run, lambda run: run.id, self._show_moves)
        self.moves = Rows("moves", _draw_row, _identify, self._show_detail)
        self.detail = Reader("move-detail")
        self.field.display = self.detail.can_focus = False
        self.runs.styles.width, self.detail.styles.height = _RUNS_WIDTH, _DETAIL_HEIGHT
        moving.on_moved.append(lambda _: self._load())
        session.on_settled.append(lambda: self._load() if self.display else None)

    def compose(self) -> ComposeResult:
        yield self.field
        with Horizontal():
            yield self.runs
            with Vertical():
                yield self.moves
                yield self.detail

    def enter(self) -> Widget:
        self.runs.set_title("Runs")
        self.moves.set_title("Moves")
        self._load()
        return self.runs

    def hints(self) -> list[Hint]:
        run = self.runs.current
        clear: list[Hint] = [("back", "clear filter")] if self.field.value else []
        if run is None:
            return [*clear, "organize", "browse"]
        first: list[Hint] = [("undo", f"undo {self._undoing()}")]
        first += ["finish"] if run.status == "interrupted" else []
        first += ["undo_folder"] if self.moves.active else ["right"]
        return [*first, *clear, ("search", "filter"), "range", "organize", "browse"]

    def _undoing(self) -> str:
        if self.moves.active and len(self.moves.span) > 1:
            return counted(sum(isinstance(row, Move) for row in self.moves.chosen), "file")
        if self.moves.active:
            return "this file" if isinstance(self.moves.current, Move) else "these files"
        if self.field.value:
            return "these files"
        return counted(len(self.runs.span), "run") if len(self.runs.span) > 1 else "this run"

    def back(self) -> None:
        if not self.typing and (self.moves.end_range() or self.runs.end_range()):
            return
        if self.typing or not self.field.value:
            self.screen.set_focus(self.runs)
        self.field.value, self.field.display = "", False

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._filter()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.field.display = bool(self.field.value)
        self.screen.set_focus(self.moves if self.field.value else self.runs)

    def action_undo(self) -> None:
        if not self.moves.active:
            runs = self.runs.chosen
            self._undo(runs, [move for run in runs for move in run.moves], whole=not self.field.value)
        elif len(self.moves.span) == 1 and isinstance(self.moves.current, Destination):
            self._undo_moves(self.moves.current.moves)
        else:
            self._undo_moves([row for row in self.moves.chosen if isinstance(row, Move)])

    def action_undo_folder(self) -> None:
        """With its subfolders, and whatever the filter hides."""
        run, row = self.runs.current, self.moves.current
        if run and row:
            folder = parent_of(row.target) if isinstance(row, Move) else row.folder
            unfiltered = next(each for each in self._all if each.id == run.id).moves
            places = ((move, parent_of(move.target)) for move in unfiltered)
            self._undo_moves([move for move, at in places if (is_within(at, folder) if folder else not at)])

    def action_finish(self) -> None:
        self._moving.offer_recovery(next((run for run in self._all if run.status == "interrupted"), None))

    def _undo_moves(self, moves: Sequence[Move]) -> None:
        self._undo([self.runs.current] if self.runs.current else [], moves, whole=False)

    def _undo(self, runs: Sequence[Run], moves: Sequence[Move], whole: bool) -> None:
        paths = [move.target for move in moves if move.state in UNDOABLE]
        if not paths:
            self.session.tell("There is nothing to undo here.")
            return
        self.moves.end_range()
        self.runs.end_range()
        self._moving.undo([run.id for run in runs], () if whole else paths)

    def _load(self) -> None:
        def loaded(runs: list[Run]) -> None:
            is_new = len(runs) != len(self._all)
            self._all = runs
            self._filter(keep_place=not is_new)

        def failed(error: DocorgError) -> None:
            self.runs.explain_empty(printable(str(error)))

        self.session.recording.submit(lambda organizer: organizer.history(), loaded, failed)

    def _filter(self, keep_place: bool = True) -> None:
        everything, query = self._all, self.field.value

        def show(runs: list[Run]) -> None:
            nothing_yet = f"Nothing has been moved yet. Press {self.session.key('organize')} to organize."
            self.runs.explain_empty("No move matches." if everything else nothing_yet)
            self.runs.set_title(f"Runs · {len(runs):,}{f' of {len(everything):,}' if query else ''}")
            self.runs.show(runs, keep_place=keep_place, row_height=2)

        def show_if_wanted(runs: list[Run]) -> None:
            if query == self.field.value:
                show(runs)

        if query:
            self.session.filtering.replace(lambda _: filtered(everything, query), show_if_wanted)
        else:
            show(everything)

    def _show_moves(self) -> None:
        run = self.runs.current
        name = f"Run {run.id} ·" if run else "Moves"
        rows: list[Move | Destination] = []
        for destination in by_destination(run.moves if run else ()):
            rows += [destination, *destination.moves]
        same_run = self.moves.titles[0].startswith(name)
        on_a_file = not self.moves.active or isinstance(self.moves.current, Move)
        self.moves.show(rows, keep_place=same_run)
        if on_a_file and isinstance(self.moves.current, Destination):
            self.moves.step(1)
        self.moves.set_title(f"{name} {counted(len(run.moves), 'file')}" if run else name)

    def _show_detail(self) -> None:
        move = self.moves.current
        if isinstance(move, Destination):
            self.detail.set_title("Folder")
            self.detail.show(Page([(printable(f"{move.folder or '.'}/"), "strong")]))
            return
        lines = [(move.title, "strong"), (move.note, "doubt")] if move else []
        lines += [(f"from {move.source}", ""), (f"to   {move.target}", "")] if move else []
        self.detail.set_title(move.state.capitalize() if move else "Paths")
        self.detail.show(Page([(printable(text), tone) for text, tone in lines if text]))


def _draw_run(run: Run, width: int) -> list[Line]:
    return [
        [Cell(f"Run {run.id}", "strong", FILL), Cell(run.status, _RUN_TONES.get(run.status, "muted"))],
        [Cell(run.time[:16].replace("T", " "), "muted", FILL), Cell(f" {len(run.moves):,}", "muted")],
    ]


def _draw_row(row: Move | Destination, width: int) -> list[Line]:
    if isinstance(row, Destination):
        name = row.folder if cell_len(row.folder) < width - 8 else f"…/{name_of(row.folder)}"
        return [[Cell(f"{name or '.'}/", "accent", FILL), Cell(f" {len(row.moves):,}", "muted")]]
    mark, tone = _MOVE_MARKS.get(row.state, ("…", "doubt"))
    line = [Cell(f" {mark}", "doubt" if row.obstacle and row.state == "moved" else tone, 3)]
    line.append(Cell(row.title or name_of(row.target), width=FILL))
    return [[*line, Cell(f"  {row.source}", "muted", width // 4)] if width >= _WIDE else line]


def _identify(row: Move | Destination) -> tuple[str, str]:
    return (row.source, row.target) if isinstance(row, Move) else ("", row.folder)
