"""Browse's keys."""

from collections.abc import Callable

from textual.widget import Widget

from organizer.model import Plan
from organizer.text.display import counted
from organizer.tui import keys
from organizer.tui.browse.listing import ORDERS, Source
from organizer.tui.browse.panes import BrowsePanes
from organizer.tui.moving import Moving
from organizer.tui.picker import Option, Picker
from organizer.tui.session import Session
from organizer.tui.widgets.page import Hint


class Browse(BrowsePanes):
    BINDINGS = keys.bindings("Browse")

    def __init__(self, session: Session, moving: Moving, organize: Callable[[list[str]], None]) -> None:
        super().__init__(session)
        self._moving, self._organize = moving, organize
        moving.on_moved.append(lambda _: self.selected.clear())

    def enter(self) -> Widget:
        return self.files

    def search(self) -> bool:
        self.screen.set_focus(self.field)
        return True

    def hints(self) -> list[Hint]:
        if self.selected:
            return ["organize_selection", "send", "select", "select_all", ("back", "clear")]
        if self.source.kind == "search":
            return [
                "open",
                "next_match",
                ("back", "clear"),
                "select",
                "select_all",
                "organize_selection",
                "similar",
            ]
        if self.folders.active:
            return ["search", "organize", "right", ("open", "unfold"), "history"]
        return ["search", "organize", "open", "select", "similar", "sort", "send", "duplicates", "skipped"]

    def back(self) -> None:
        if self.files.end_range():
            return
        if self.selected and not self.typing:
            self._select(set())
        elif self.source.kind != "folder":
            self.list_folder()
        self.screen.set_focus(self.files)

    def action_open(self) -> None:
        branch = self.folders.current
        if not self.folders.active:
            if self.files.current:
                self.launch(self.files.current.path)
        elif branch and branch.open is not None:
            self.unfolded ^= {branch.source.value}
            self.show_tree()
        else:
            self.screen.set_focus(self.files)

    def action_select(self) -> None:
        if self.folders.active:
            return self.action_open()
        paths, after = {document.path for document in self.files.chosen}, self.files.span.stop
        self._select(self.selected - paths if paths <= self.selected else self.selected | paths)
        self.files.end_range()
        return self.files.go_to(after)

    def action_select_all(self) -> None:
        self._with_all(
            lambda paths: self._select(set() if self.selected >= set(paths) else self.selected | set(paths))
        )

    def action_organize_selection(self) -> None:
        if self.selected or self.files.range_start is not None:
            self._organize(self._paths())
        else:
            self._with_all(self._organize)
        self._select(set())

    async def action_send(self) -> None:
        from organizer.plan.edits import move_to

        paths = self._paths()

        def picked(name: str | None) -> None:
            if name:
                self._moving.apply(move_to(Plan(str(self.session.organizer.root)), paths, name))

        if paths:
            places = self.session.organizer.places()
            options = [Option(name) for name in places.open_folders()]
            title = f"Move {counted(len(paths), 'file')} to"
            await self.app.push_screen(Picker(title, options, places.destination, "new folder"), picked)

    def action_next_match(self) -> None:
        self.preview.jump(1)

    def action_previous_match(self) -> None:
        self.preview.jump(-1)

    def action_sort(self) -> None:
        orders = list(ORDERS) if self.source.kind == "folder" else ["", *ORDERS]
        following = orders[(orders.index(self.source.order or orders[0]) + 1) % len(orders)]
        self.show_list(self.source._replace(order=following, reverse=False))

    def action_reverse(self) -> None:
        self.show_list(self.source._replace(reverse=not self.source.reverse))

    def action_similar(self) -> None:
        if document := self.files.current:
            if document.reason:
                self.session.tell(f"{document.label} has no text to compare: {document.reason}.")
            else:
                self.show_list(Source("similar", document.path))

    def action_duplicates(self) -> None:
        self.folders.go_to(len(self.folders.rows) - 2)

    def action_skipped(self) -> None:
        self.folders.go_to(len(self.folders.rows) - 1)

    def _paths(self) -> list[str]:
        return sorted(self.selected) or [document.path for document in self.files.chosen]

    def _select(self, paths: set[str]) -> None:
        self.selected.clear()
        self.selected.update(paths)
        self.entitle_files()
        self.files.refresh()

    def _with_all(self, use: Callable[[list[str]], None]) -> None:
        def listed() -> None:
            use([document.path for document in self.listing.documents])

        if self.listing.source == self.source and len(self.listing.documents) >= self.listing.total:
            listed()
        else:
            self.show_list(self.source._replace(whole=True), listed)
