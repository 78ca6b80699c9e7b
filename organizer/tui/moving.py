"""The conversations around moving files: preview, confirm, progress, summary."""

from collections import Counter
from collections.abc import Callable, Sequence

from textual.app import App

from organizer.api import Organizer
from organizer.model import (
    UNFINISHED,
    Move,
    Outcome,
    Plan,
    Preview,
    Run,
    Skipped,
    ancestors,
    name_of,
    parent_of,
)
from organizer.text.display import counted, printable
from organizer.tui.dialogs import Dialog, Paragraphs
from organizer.tui.session import Session
from organizer.workers.progress import Stage

# A dialog lists this many of anything; History has the rest.
MOST_LISTED = 200


class Moving:
    def __init__(self, app: App[None], session: Session) -> None:
        self.on_moved: list[Callable[[Outcome], None]] = []
        self._app, self._session = app, session

    def apply(self, plan: Plan) -> None:
        def ask(preview: Preview) -> None:
            if len(self._app.screen_stack) > 1:  # Enter was pressed twice
                return
            if not preview.moves:
                self._app.push_screen(Dialog("Nothing can move", _skipped(preview.skipped), leave="close"))
                return
            title = f"Move {counted(len(preview.moves), 'file')}?"
            body = [
                *((warning, "doubt") for warning in preview.warnings),
                *_tree(self._session.organizer.root.name, preview),
            ]
            self._confirm(
                title,
                body,
                "move them",
                lambda organizer: organizer.apply(plan, previewed=preview),
                back=False,
            )

        self._session.working.submit(lambda organizer: organizer.preview(plan), ask, stage=Stage.CHECKING)

    def undo(self, run: int, path: str | None = None) -> None:
        def ask(coming: Outcome) -> None:
            title = f"Move {counted(len(coming.moved), 'file')} of run {run} back?"
            self._confirm(
                title, _paths(coming.moved), "undo", lambda organizer: organizer.undo(run, path), back=True
            )

        self._session.working.submit(lambda organizer: organizer.undo(run, path, dry_run=True), ask)

    def offer_recovery(self, run: Run | None) -> None:
        if run is None:
            return
        left = [move for move in run.moves if move.state in UNFINISHED]
        doing = "undone" if left[0].state in ("restoring", "returning") else "applied"
        body = [
            (
                f"Run {run.id} was interrupted while being {doing}, with {counted(len(left), 'move')} to go.",
                "",
            ),
            ("No file is lost: each is in its old place or its new one.", "muted"),
        ]

        def answered(key: str | None) -> None:
            if key == "f":
                self._execute(lambda organizer: organizer.finish(), back=doing == "undone")
            elif key == "u":
                self.undo(run.id)

        self._app.push_screen(
            Dialog("Interrupted run", body, [("f", "finish it"), ("u", "undo it")], "later"), answered
        )

    def _confirm(
        self, title: str, body: Paragraphs, verb: str, work: Callable[[Organizer], Outcome], back: bool
    ) -> None:
        def answered(key: str | None) -> None:
            if key == "y":
                self._execute(work, back)

        self._app.push_screen(Dialog(title, body, [("y", verb)]), answered)

    def _execute(self, work: Callable[[Organizer], Outcome], back: bool) -> None:
        def finished(outcome: Outcome) -> None:
            for listener in self.on_moved:
                listener(outcome)
            self._session.rescan()
            self._summarise(outcome, back)

        self._session.working.submit(work, finished, stage=Stage.MOVING, cancellable=False)

    def _summarise(self, outcome: Outcome, back: bool) -> None:
        run, key = outcome.run, self._session.key
        folders = counted(len({parent_of(move.target) for move in outcome.moved}), "folder")
        body = [
            (f"Moved {counted(len(outcome.moved), 'file')} {'back' if back else f'into {folders}'}.", "good")
        ]
        undoable = bool(outcome.moved) and not back
        if undoable:
            body.append(
                (f"To undo it later, press {key('history')} for History, then {key('undo')}.", "muted")
            )

        def answered(answer: str | None) -> None:
            if answer == "u" and run is not None:
                self.undo(run)

        dialog = Dialog(
            "Done", [*body, *_skipped(outcome.skipped)], [("u", "undo now")] if undoable else [], "close"
        )
        self._app.push_screen(dialog, answered)


def _tree(root: str, preview: Preview) -> Paragraphs:
    arriving = Counter(parent_of(move.target) for move in preview.moves)
    folders = sorted(
        {level for folder in arriving for level in ancestors(folder)}, key=lambda f: f.split("/")
    )
    last_children, new = (
        set({parent_of(folder): folder for folder in folders}.values()),
        set(preview.new_folders),
    )
    lines = [(f"{printable(root)}/", "strong")]
    for folder in folders[:MOST_LISTED]:
        trunk = "".join(
            "    " if level in last_children else "│   " for level in ancestors(parent_of(folder))
        )
        branch = f"{trunk}{'└── ' if folder in last_children else '├── '}{printable(name_of(folder))}/"
        number = f"+{arriving[folder]:,}" if arriving[folder] else ""
        lines.append((f"{branch}  {number}{'' if folder in new else '  (existing)'}", ""))
    lines += _more(folders)
    if renamed := [move for move in preview.moves if name_of(move.source) != name_of(move.target)]:
        lines += [("", ""), ("Renamed, because the name is taken:", "doubt"), *_paths(renamed)]
    summary = (
        f"{counted(len(preview.new_folders), 'new folder')}. Nothing is overwritten, and this can be undone."
    )
    return [(summary, "muted"), *lines, *_skipped(preview.skipped)]


def _paths(moves: Sequence[Move]) -> Paragraphs:
    return [
        *((printable(f"{move.source} → {move.target}"), "") for move in moves[:MOST_LISTED]),
        *_more(moves),
    ]


def _skipped(skipped: Sequence[Skipped]) -> Paragraphs:
    listed = [(printable(f"{path}: {reason}"), "") for path, reason in skipped[:MOST_LISTED]]
    return (
        [("", ""), (f"Skipped {counted(len(skipped), 'file')}:", "bad"), *listed, *_more(skipped)]
        if skipped
        else []
    )


def _more(items: Sequence[object]) -> Paragraphs:
    return [(f"… and {len(items) - MOST_LISTED:,} more", "muted")] if len(items) > MOST_LISTED else []
