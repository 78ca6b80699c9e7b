"""The History page: runs, their moves, a filter, and undo."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input

from organizer.errors import DocorgError
from organizer.model import Move, Run, is_within, name_of, parent_of
from organizer.model.runs import UNDOABLE
from organizer.moves.history import filtered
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
_WIDE = 84


class History(PageView):
    BINDINGS = keys.bindings("History")
    DEFAULT_CSS = (
        "History #runs { width: 25%; min-width: 23; max-width: 30; } History #move-detail { height: 8; }"
    )

    def __init__(self, session: Session, moving: Moving) -> None:
        super().__init__(session, "history")
        self._moving = moving
        self._all: list[Run] = []
        self.field = Field("history-filter", "Filter by name, title, folder, state or date")
        self.runs = Rows("runs", _draw_run, lambda run: run.id, self._show_moves)
        self.moves = Rows("moves", _draw_move, lambda move: (move.source, move.target), self._show_detail)
        self.detail = Reader("move-detail")
        self.field.display = self.detail.can_focus = False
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
        rows = self.moves if self.moves.active else self.runs
        whole = "file" if self.moves.active else "run"
        what = counted(len(rows.span), whole) if len(rows.span) > 1 else f"this {whole}"
        first: list[Hint] = [("undo", "undo these files" if clear and self.runs.active else f"undo {what}")]
        first += ["finish"] if run.status == "interrupted" else []
        first += ["undo_folder"] if self.moves.active else ["right"]
        return [*first, *clear, ("search", "filter"), "range", "organize", "browse"]

    def search(self) -> bool:
        self.field.display = True
        self.screen.set_focus(self.field)
        return True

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
        if self.moves.active:
            self._undo_moves(self.moves.chosen)
        else:
            runs = self.runs.chosen
            self._undo(runs, [move for run in runs for move in run.moves], whole=not self.field.value)

    def action_undo_folder(self) -> None:
        run, move = self.runs.current, self.moves.current
        if run and move:
            folder = parent_of(move.target)
            unfiltered = next(each for each in self._all if each.id == run.id).moves
            places = ((each, parent_of(each.target)) for each in unfiltered)
            self._undo_moves([each for each, at in places if (is_within(at, folder) if folder else not at)])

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
        # By folder, so that a range can take one, and companions stand together.
        moves = sorted(run.moves, key=lambda move: parent_of(move.target).split("/")) if run else []
        self.moves.show(moves, keep_place=self.moves.titles[0].startswith(name))
        self.moves.set_title(f"{name} {counted(len(moves), 'file')}" if run else name)

    def _show_detail(self) -> None:
        move = self.moves.current
        lines = [(move.title, "strong"), (move.note, "doubt")] if move else []
        lines += [(f"from {move.source}", ""), (f"to   {move.target}", "")] if move else []
        self.detail.set_title(move.state.capitalize() if move else "Paths")
        self.detail.show(Page([(printable(text), tone) for text, tone in lines if text]))


def _draw_run(run: Run, width: int) -> list[Line]:
    return [
        [Cell(f"Run {run.id}", "strong", FILL), Cell(run.status, _RUN_TONES.get(run.status, "muted"))],
        [Cell(run.time[5:16].replace("T", " "), "muted", FILL), Cell(f"{len(run.moves):,}", "muted")],
    ]


def _draw_move(move: Move, width: int) -> list[Line]:
    mark, tone = _MOVE_MARKS.get(move.state, ("…", "doubt"))
    line = [Cell(mark, "doubt" if move.obstacle and move.state == "moved" else tone, 2)]
    line.append(Cell(move.title or name_of(move.target), width=FILL))
    if width >= _WIDE:
        line += [Cell("  "), Cell(name_of(move.source), "muted", width // 5)]
    folder = parent_of(move.target)
    room = width * 3 // 10
    place = "renamed" if not move.changes_folder else f"{folder if len(folder) < room else name_of(folder)}/"
    return [[*line, Cell(" → ", "muted"), Cell(place, "accent" if move.changes_folder else "muted", room)]]
