"""Organize's keys. The rules behind them are in `plan/edits.py`."""

from collections.abc import Callable, Sequence

from textual.widget import Widget

from organizer.model import Accept, Decision, Left, Plan, PlannedFile, parent_of
from organizer.plan import edits
from organizer.text.display import counted
from organizer.tui import keys
from organizer.tui.moving import Moving
from organizer.tui.organize.panes import OrganizePanes
from organizer.tui.picker import Option, Picker
from organizer.tui.session import Session
from organizer.tui.widgets.page import Hint
from organizer.workers.progress import Stage


class Organize(OrganizePanes):
    BINDINGS = keys.bindings("Organize")

    def __init__(self, session: Session, moving: Moving) -> None:
        super().__init__(session)
        self._moving, self._applying = moving, False
        moving.on_moved.append(self.review.files_moved)

    def enter(self) -> Widget:
        self.review.open()
        return self.folders

    def search(self) -> bool:
        self.field.display = True
        self.screen.set_focus(self.field)
        return True

    @property
    def _confined(self) -> bool:
        return self.review.plan is not None and self.review.plan.only is not None

    def hints(self) -> list[Hint]:
        tally = self.shelves.tally
        widen: list[Hint] = [("back", "all files")] if self._confined and self.folders.active else []
        if not tally.files:
            return [*widen, "regroup", "browse", "history", "move"] if self.review.plan else ["browse"]
        first: list[Hint] = ["accept", "reject"]
        first += [("apply", f"apply {tally.accepted:,}")] if tally.accepted else []
        first += widen
        first += ["accept_confident"] if tally.pending else []
        if self.folders.active:
            return [
                *first,
                "right",
                "rename",
                "take_back",
                "doubtful",
                "more",
                "fewer",
                "split",
                "merge",
                "accept_all",
            ]
        return [
            *first,
            "move",
            "take_back",
            ("left", "folders"),
            "range",
            ("search", "filter"),
            "view",
            "accept_all",
        ]

    def back(self) -> None:
        if self.files.end_range() or self.folders.end_range():
            return
        if self._confined and self.folders.active and not self.field.display:
            self.review.regroup(False, None)
        self.screen.set_focus(self.folders)
        self.field.value, self.field.display = "", False

    def action_accept(self) -> None:
        self._decide("accepted")

    def action_reject(self) -> None:
        self._decide("rejected")

    def action_undecide(self) -> None:
        self._decide("pending")

    def action_accept_confident(self) -> None:
        self._accept("confident")

    def action_accept_all(self) -> None:
        self._accept("all")

    def action_doubtful(self) -> None:
        for at, shelf in enumerate(self.folders.rows):
            if shelf.kind == "doubtful":
                self.folders.go_to(at)
                self.files.go_to(
                    next((n for n, file in enumerate(shelf.files) if file.decision == "pending"), 0)
                )
                self.screen.set_focus(self.files)
                return
        self.session.tell("No move is doubtful.")

    async def action_move(self) -> None:
        rows, layout = self._chosen(), self.session.organizer.places().layout if self.review.plan else None
        paths = [row.path for row in rows if layout and not layout.why_stays(row.path)]
        if not paths:
            return self.session.tell("That cannot be moved." if rows else "There is nothing to move.")
        likely = rows[0].alternatives if len(rows) == 1 and isinstance(rows[0], PlannedFile) else ()
        options = self._destinations({name: f"{score:.0%}" for name, score in likely if score})
        self.files.end_range()
        title = f"Move {counted(len(paths), 'file')} to"
        return await self._pick(
            title, options, lambda plan, name: edits.move_to(plan, paths, name), "new folder"
        )

    async def action_rename(self) -> None:
        if old := self._folder_name():
            await self._pick(
                f"Rename {old}", [], lambda plan, name: edits.rename(plan, old, name), "new name", old
            )

    async def action_merge(self) -> None:
        if old := self._folder_name():
            options = [option for option in self._destinations({}) if option.name != old]
            await self._pick(f"Merge {old} into", options, lambda plan, name: edits.rename(plan, old, name))

    def action_split(self) -> None:
        self._split(nested=False)

    def action_split_nested(self) -> None:
        self._split(nested=True)

    def action_more(self) -> None:
        self.review.resize(+1)

    def action_fewer(self) -> None:
        self.review.resize(-1)

    def action_regroup(self) -> None:
        self.review.regroup(not (self.review.plan and self.review.plan.regroup), None)

    def action_restart(self) -> None:
        self.review.regroup(False, None, keep=False)

    def action_take_back(self) -> None:
        if not self.review.take_back():
            self.session.tell(
                f"No edit to take back. Applied moves are undone in History ({self.session.key('history')})."
            )

    def action_view(self) -> None:
        if self.files.current:
            self.launch(self.files.current.path)

    def action_apply(self) -> None:
        if not self._applying:
            self._applying = True
            self._apply_when_idle()

    def _apply_when_idle(self) -> None:
        if self.session.working.busy:  # an edit made just before Enter belongs in what is applied
            self.set_timer(0.02, self._apply_when_idle)
            return
        self._applying = False
        plan, key = self.review.plan, self.session.key
        if plan and any(file.decision == "accepted" for folder in plan.folders for file in folder.files):
            self._moving.apply(plan)
        else:
            self.session.tell(
                f"Accept some moves first: {key('accept')} for these, "
                f"{key('accept_confident')} for all confident ones."
            )

    def _chosen(self) -> Sequence[PlannedFile | Left]:
        return (
            [row for shelf in self.folders.chosen for row in shelf.rows]
            if self.folders.active
            else self.files.chosen
        )

    def _decide(self, decision: Decision) -> None:
        files = [row for row in self._chosen() if isinstance(row, PlannedFile)]
        if not (self.review.plan and files):
            return
        pane = self.folders if self.folders.active else self.files
        # Accepting a whole folder respects the exceptions already made in it.
        if (
            pane is self.folders
            and decision == "accepted"
            and any(file.decision != "rejected" for file in files)
        ):
            files = [file for file in files if file.decision != "rejected"]
        after = pane.span.stop
        pane.end_range()
        self.review.edit(edits.decide(self.review.plan, [file.path for file in files], decision))
        following = self.folders.rows[after if pane is self.folders else self.folders.cursor + 1 :][:1]
        if pane is self.files and after < len(pane.rows):
            pane.go_to(after)
        elif following and following[0].kind == "folder":  # a held key must not run on into the doubtful
            self.folders.go_to(after if pane is self.folders else self.folders.cursor + 1)

    def _accept(self, which: Accept) -> None:
        matching = self.matching
        self.review.compute(lambda _, plan: edits.accept(plan, which, matching))

    def _folder_name(self) -> str:
        shelf, row = self.folders.current, self.files.current
        if shelf and shelf.kind == "folder":
            return shelf.folder.name
        if isinstance(row, PlannedFile) and not self.folders.active:
            return parent_of(row.target)
        self.session.tell("Go to one of the proposed folders first.")
        return ""

    def _destinations(self, likely: dict[str, str]) -> list[Option]:
        planned = {
            shelf.folder.name: counted(len(shelf.folder.files), "file") for shelf in self.shelves.folders
        }
        notes = dict.fromkeys(self.session.organizer.places().open_folders(), "existing") | planned
        ordered = dict.fromkeys([*(name for name in likely if name in notes), *planned, *notes])
        return [Option(name, likely.get(name, notes[name])) for name in ordered]

    async def _pick(
        self,
        title: str,
        options: list[Option],
        change: Callable[[Plan, str], Plan],
        new: str = "",
        value: str = "",
    ) -> None:
        def picked(name: str | None) -> None:
            if name:
                self.review.rearrange(lambda plan: change(plan, name))

        # Awaited, so that letters typed straight away wait for the picker.
        await self.app.push_screen(
            Picker(title, options, self.session.organizer.places().destination, new, value), picked
        )

    def _split(self, nested: bool) -> None:
        if name := self._folder_name():
            semantic = self.review.semantic
            self.review.compute(
                lambda o, plan: o.split(plan, name, nested=nested, semantic=semantic), Stage.SPLITTING
            )
