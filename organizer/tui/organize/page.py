"""Organize's keys. The rules behind them are in `review/` and `plan/edits.py`."""

from collections.abc import Sequence

from textual.widget import Widget

from organizer.model import Accept, Decision, Folder, Plan, PlannedFile
from organizer.model.plans import Renaming
from organizer.plan import edits
from organizer.review import Review
from organizer.tui import keys
from organizer.tui.moving import Moving
from organizer.tui.organize.asking import Asking
from organizer.tui.organize.folder_rows import Entry
from organizer.tui.organize.guide import Guide
from organizer.tui.organize.panes import OrganizePanes
from organizer.tui.session import Session
from organizer.tui.widgets.page import Hint
from organizer.workers.progress import Stage

_RENAMING: dict[Renaming | None, tuple[Renaming | None, str]] = {
    "meaningless": ("all", "Proposing new names for all files."),
    "all": (None, "Files keep their names."),
    None: ("meaningless", "Proposing new names where the old ones mean nothing."),
}


class Organize(OrganizePanes):
    BINDINGS = keys.bindings("Organize")

    def __init__(self, session: Session, moving: Moving) -> None:
        super().__init__(session)
        self._moving = moving
        moving.on_moved.append(self.reviewing.files_moved)

    def enter(self) -> Widget:
        self.reviewing.open()
        return self.folders

    @property
    def _plan(self) -> Plan:
        return self.reviewing.plan or Plan("")

    @property
    def _asking(self) -> Asking | None:
        destinations = self.session.destinations
        return (
            Asking(self.app, self.reviewing, destinations) if destinations and self.reviewing.plan else None
        )

    def hints(self) -> list[Hint]:
        tally = self.folder_rows.tally
        widen: list[Hint] = (
            [("back", "all files")] if self._plan.only is not None and self.folders.active else []
        )
        if not tally.files:
            idle: list[Hint] = [
                *widen,
                "regroup",
                "rename_everywhere",
                "browse",
                "history",
                "move",
                "new_folder",
            ]
            return idle if self.reviewing.plan else ["browse"]
        first: list[Hint] = [("apply", f"apply {self.accepted:,}")] if self.accepted else []
        first += [*widen, "guide"] if tally.pending and self.folders.active else widen
        first += ["accept", "reject"]
        if self.folders.active:
            return [
                *first,
                "rename",
                "accept_confident",
                "right",
                "merge",
                "new_folder",
                "take_back",
                "split",
            ]
        return [*first, "move", "name_file", "take_back", ("left", "folders"), "guide", "keep_name", "view"]

    def back(self) -> None:
        if self.files.end_range() or self.folders.end_range():
            return
        if self._plan.only is not None and self.folders.active and not self.field.display:
            self.reviewing.run(lambda review: review.confine(None), Stage.GROUPING)
        self.screen.set_focus(self.folders)
        self.field.value, self.field.display = "", False

    def action_accept(self) -> None:
        self._decide("accepted")

    def action_reject(self) -> None:
        row = self.folders.current
        if row and row.kind == "folder" and not row.tally.files:
            self.reviewing.rearrange(lambda plan: edits.remove_folder(plan, row.folder.name))
        else:
            self._decide("rejected")

    def action_undecide(self) -> None:
        self._decide("pending")

    def action_accept_confident(self) -> None:
        self._accept("confident")

    def action_accept_all(self) -> None:
        self._accept("all")

    async def action_guide(self) -> None:
        if asking := self._asking:
            self.field.value, self.field.display = "", False  # it asks about the whole plan
            await self.app.push_screen(Guide(self.session, self.reviewing, asking, self.launch))

    def action_doubtful(self) -> None:
        for at, row in enumerate(self.folders.rows):
            if row.kind == "doubtful":
                self.folders.go_to(at)
                pending = (n for n, f in enumerate(_planned(self.files.rows)) if f.decision == "pending")
                self.files.go_to(next(pending, 0))
                self.screen.set_focus(self.files)
                return
        self.session.tell("No move is doubtful.")

    async def action_move(self) -> None:
        def advance() -> None:
            if self.files.active:
                self.files.go_to(after)

        after = self.files.span.stop
        if (entries := self._movable(self._chosen(sparing_rejected=True))) and (asking := self._asking):
            self.files.end_range()
            await asking.move(entries, advance)

    async def action_rename(self) -> None:
        if (asking := self._asking) and (folder := self._folder()):
            await asking.rename_folder(folder)

    async def action_merge(self) -> None:
        if (asking := self._asking) and (folder := self._folder()):
            await asking.merge(folder.name)

    async def action_new_folder(self) -> None:
        if asking := self._asking:
            await asking.add_folders()

    async def action_name_file(self) -> None:
        if (entries := self._movable(self.files.chosen[:1])) and (asking := self._asking):
            await asking.rename_file(entries[0])

    def action_keep_name(self) -> None:
        paths = [file.path for file in _planned(self._chosen())]
        self.reviewing.run(lambda review: review.toggle_new_names(paths))

    def action_renaming(self) -> None:
        which, message = _RENAMING[self._plan.rename]
        self.reviewing.run(lambda review: review.suggest_names(which))
        self.session.tell(message)

    def action_rename_everywhere(self) -> None:
        self.reviewing.run(Review.suggest_names_everywhere)

    def action_split(self) -> None:
        self._split(nested=False)

    def action_split_nested(self) -> None:
        self._split(nested=True)

    def action_more(self) -> None:
        self.reviewing.run(lambda review: review.resize(+1), Stage.GROUPING)

    def action_fewer(self) -> None:
        self.reviewing.run(lambda review: review.resize(-1), Stage.GROUPING)

    def action_regroup(self) -> None:
        wanted = not self._plan.regroup
        self.reviewing.run(lambda review: review.replan(regroup=wanted, only=None, k=None), Stage.GROUPING)

    def action_restart(self) -> None:
        self.reviewing.run(Review.start_over, Stage.GROUPING)

    def action_model(self) -> None:
        self.reviewing.use_model(not self.reviewing.review.model.wanted)

    def action_no_model(self) -> None:
        self.reviewing.use_model(False)

    def action_take_back(self) -> None:
        if not self.reviewing.take_back():
            self.session.tell(
                f"No edit to take back. Applied moves are undone in History ({self.session.key('history')})."
            )

    def action_view(self) -> None:
        if self.files.current:
            self.launch(self.files.current.path)

    def action_apply(self) -> None:
        def apply(plan: Plan) -> None:
            key = self.session.key
            if any(file.decision == "accepted" for file in plan.files()):
                self._moving.apply(plan, self.reviewing.review.apply)
            else:
                self.session.tell(
                    f"Accept some moves first: {key('accept')} for these, "
                    f"{key('accept_confident')} for all confident ones."
                )

        self.reviewing.then_with_saved(apply)

    def _chosen(self, sparing_rejected: bool = False) -> Sequence[Entry]:
        """Sending a whole folder somewhere respects the exceptions already made in it."""
        if not self.folders.active:
            return self.files.chosen
        entries = list({entry.path: entry for row in self.folders.chosen for entry in row.entries}.values())
        wanted = [e for e in entries if not (isinstance(e, PlannedFile) and e.decision == "rejected")]
        return wanted if sparing_rejected and wanted else entries

    def _movable(self, entries: Sequence[Entry]) -> list[Entry]:
        movable = [entry for entry in entries if isinstance(entry, PlannedFile) or entry.code != "protected"]
        if not movable:
            self.session.tell("That has to stay as it is." if entries else "There is no file here.")
        return movable

    def _decide(self, decision: Decision) -> None:
        pane = self.folders if self.folders.active else self.files
        files = _planned(self._chosen(sparing_rejected=decision == "accepted"))
        if not files:
            return
        after, row = pane.span.stop, self.folders.rows[self.folders.span.stop - 1]
        pane.end_range()
        self.reviewing.decide(files, decision)
        if pane is self.files and after < len(pane.rows):
            pane.go_to(after)
            return
        rows = self.folders.rows
        at = next((n for n, each in enumerate(rows) if each.key == row.key), len(rows))
        beyond = (
            n for n in range(at + 1, len(rows)) if not rows[n].folder.name.startswith(f"{row.folder.name}/")
        )
        following = next(beyond, None)
        if following and rows[following].kind == "folder":  # a held key must not run on into the doubtful
            self.folders.go_to(following)

    def _accept(self, which: Accept) -> None:
        matching = self.matching
        self.reviewing.rearrange(lambda plan: edits.accept(plan, which, matching))

    def _folder(self) -> Folder | None:
        row, entry = self.folders.current, self.files.current
        if isinstance(entry, PlannedFile) and entry.folder and not self.folders.active:
            return next((folder for folder in self._plan.folders if folder.name == entry.folder), None)
        if row and row.kind == "folder" and row.folder.name:
            return row.folder
        self.session.tell("Go to one of the proposed folders first.")
        return None

    def _split(self, nested: bool) -> None:
        if folder := self._folder():
            self.reviewing.run(lambda review: review.split(folder.name, nested), Stage.SPLITTING)


def _planned(entries: Sequence[Entry]) -> list[PlannedFile]:
    return [entry for entry in entries if isinstance(entry, PlannedFile)]
