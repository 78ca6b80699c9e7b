"""The conversations around moving files: preview, confirm, progress, result."""

from collections.abc import Callable, Collection, Sequence

from textual.app import App

from organizer.api import Organizer
from organizer.model import UNFINISHED, Move, Outcome, Plan, Preview, Run, Skipped, parent_of
from organizer.moves.summary import account, question
from organizer.text.display import counted
from organizer.tui import move_lists
from organizer.tui.dialogs import WIDEST, Dialog
from organizer.tui.move_lists import BLANK, Paragraph
from organizer.tui.session import Session
from organizer.workers.progress import Stage

# What a dialog's margins, borders, scroll bar and line of keys take from the screen.
_FRAME_COLUMNS, _FRAME_LINES = 5, 5

Work = Callable[[Organizer], Outcome]


class Moving:
    def __init__(self, app: App[None], session: Session) -> None:
        self.on_moved: list[Callable[[Outcome], None]] = []
        self._app, self._session = app, session

    def apply(self, plan: Plan, move: Callable[[Preview], Outcome] | None = None) -> None:
        """`move`, if given, makes the confirmed moves in place of a plain apply."""

        def look(organizer: Organizer) -> tuple[Preview, list[Paragraph]]:
            preview = organizer.preview(plan)
            body = self._body(
                preview.moves, preview.skipped, False, set(preview.new_folders), preview.warnings
            )
            return preview, body

        def ask(looked: tuple[Preview, list[Paragraph]]) -> None:
            preview, body = looked

            def work(organizer: Organizer) -> Outcome:
                return move(preview) if move else organizer.apply(plan, previewed=preview)

            self._confirm(preview.moves, body, False, work)

        self._session.working.submit(look, ask, stage=Stage.CHECKING)

    def undo(self, runs: int | Sequence[int], paths: Sequence[str] = ()) -> None:
        def look(organizer: Organizer) -> tuple[Outcome, list[Paragraph]]:
            coming = organizer.undo(runs, paths, dry_run=True)
            return coming, self._body(coming.moved, coming.skipped, True)

        def ask(looked: tuple[Outcome, list[Paragraph]]) -> None:
            coming, body = looked

            def work(organizer: Organizer) -> Outcome:
                return organizer.undo(runs, paths, previewed=coming)

            if coming.moved or coming.skipped:
                self._confirm(coming.moved, body, True, work)
            else:  # an interrupted run that had moved nothing, or files that the user has brought back
                self._execute(work, True)

        self._session.working.submit(look, ask, stage=Stage.CHECKING)

    def offer_recovery(self, run: Run | None) -> None:
        if run is None:
            return
        left = [move for move in run.moves if move.state in UNFINISHED]
        back = left[0].state in ("restoring", "returning")

        def ask(coming: Outcome) -> None:
            doing = f"while being {'undone' if back else 'applied'}, with {counted(len(left), 'move')} to go"
            body = [
                (f"Run {run.id} was interrupted {doing}.", ""),
                ("No file is lost: each is in its old place or its new one.", "muted"),
                BLANK,
                *self._body(coming.moved, coming.skipped, back),
            ]
            dialog = Dialog("Interrupted run", body, [("f", "finish it"), ("u", "undo it")], "later")
            self._app.push_screen(dialog, answered)

        def answered(key: str | None) -> None:
            if key == "f":
                self._execute(lambda organizer: organizer.finish(), back)
            elif key == "u":
                self.undo(run.id)

        self._session.recording.submit(lambda organizer: organizer.finish(dry_run=True), ask)

    @property
    def _width(self) -> int:
        return min(WIDEST, self._app.size.width - 2) - _FRAME_COLUMNS

    def _body(
        self,
        moves: Sequence[Move],
        skipped: Sequence[Skipped],
        back: bool,
        new: Collection[str] = (),
        warnings: Sequence[str] = (),
    ) -> list[Paragraph]:
        staying = list(move_lists.staying(skipped, "Skips", self._width))
        if not moves:
            return staying or [("Every accepted file is in its place already.", "muted")]
        root = self._session.organizer.root.name
        listed = list(move_lists.files(moves, root, new, self._width))
        skips = f" Skips {counted(len(skipped), 'file')}, listed last." if skipped else ""
        head = [(f"{account(moves, back, done=False)}.{skips}", "strong")]
        head += [(warning, "doubt") for warning in warnings]
        promise = "Nothing is overwritten." if back else "Nothing is overwritten, and this can be undone."
        is_long = len(head) + len(listed) + len(staying) + 3 > self._app.size.height - _FRAME_LINES
        head.append((promise + " ↓ names every file." * is_long, "muted"))
        if is_long and len({parent_of(move.target) for move in moves}) > 1:
            head += [BLANK, *move_lists.overview(moves, root, new)]
        return [*head, BLANK, *listed, *([BLANK, *staying] if staying else [])]

    def _confirm(self, moves: Sequence[Move], body: list[Paragraph], back: bool, work: Work) -> None:
        def answered(key: str | None) -> None:
            if key == "y":
                self._execute(work, back)

        if len(self._app.screen_stack) > 1:  # the key was pressed twice
            return
        if not moves:
            self._app.push_screen(Dialog(f"Nothing can move{' back' * back}", body, leave="close"))
            return
        verb = "undo" if back else "move" if any(move.changes_folder for move in moves) else "rename"
        self._app.push_screen(Dialog(question(moves, back), body, [("y", verb)]), answered)

    def _execute(self, work: Work, back: bool) -> None:
        def finished(outcome: Outcome) -> None:
            for listener in self.on_moved:
                listener(outcome)
            self._session.rescan()
            self._show_result(outcome, back)

        stage = Stage.MOVING_BACK if back else Stage.MOVING
        self._session.working.submit(work, finished, stage=stage, cancellable=False)

    def _show_result(self, outcome: Outcome, back: bool) -> None:
        run, key = outcome.run, self._session.key
        body = [(f"{account(outcome.moved, back)}.", "good") if outcome.moved else ("Nothing moved.", "")]
        undoable = bool(outcome.moved) and not back
        if undoable:
            body.append(
                (f"To undo it later, press {key('history')} for History, then {key('undo')}.", "muted")
            )
        if outcome.skipped:
            body += [BLANK, *move_lists.staying(outcome.skipped, "Skipped", self._width)]

        def answered(answer: str | None) -> None:
            if answer == "u" and run is not None:
                self.undo(run)

        self._app.push_screen(
            Dialog("Done", body, [("u", "undo now")] if undoable else [], "close"), answered
        )
