"""Browse's keys."""

from collections.abc import Callable

from textual.widget import Widget

from organizer.browse.listing import ORDERS, Source
from organizer.model import Plan, name_of
from organizer.text.display import counted
from organizer.tui import keys
from organizer.tui.browse.panes import BrowsePanes
from organizer.tui.facts import FactsForm
from organizer.tui.moving import Moving
from organizer.tui.picker import NamePicker, Option, Picker
from organizer.tui.session import Session
from organizer.tui.widgets.page import Hint


class Browse(BrowsePanes):
    BINDINGS = keys.bindings("Browse")

    def __init__(
        self,
        session: Session,
        moving: Moving,
        organize: Callable[[list[str]], None],
        rules_changed: Callable[[], None],
    ) -> None:
        super().__init__(session)
        self._moving, self._organize, self._rules_changed = moving, organize, rules_changed
        moving.on_moved.append(lambda _: self.selected.clear())

    def enter(self) -> Widget:
        return self.files

    def complete(self) -> bool:
        """Take the completion that is on offer, if there is one."""
        offered, typed = self.completer.latest, self.field.value
        if not (self.typing and offered and len(offered) > len(typed)):
            return False
        self.field.value = offered
        self.field.action_end()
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
                "save_rule",
                "similar",
            ]
        if self.source.kind == "duplicates":
            return ["set_copies_aside", "open", "send", ("back", "all files")]
        if self.folders.active:
            return ["search", "organize", "right", ("open", "unfold"), "history"]
        return [
            "search",
            "organize",
            "open",
            "rename_file",
            "correct",
            "duplicates",
            "select",
            "similar",
            "sort",
            "send",
        ]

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
            if document := self.files.current:
                page = self.preview.page_number if document.format == "pdf" and self.previews(document) else 1
                self.launch(document.path, page if page > 1 else None)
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

        if paths and (destinations := self.session.destinations):
            options = [Option(name) for name in destinations.folders]
            title = f"Move {counted(len(paths), 'file')} to"
            await self.app.push_screen(Picker(title, options, destinations.folder, "new folder"), picked)

    async def action_rename_file(self) -> None:
        from organizer.plan.edits import rename_file

        document, destinations = self.files.current, self.session.destinations
        if not (document and destinations):
            return
        path, root = document.path, str(self.session.organizer.root)

        def picked(name: str | None) -> None:
            if name and name != name_of(path):
                self._moving.apply(rename_file(Plan(root), path, name))

        suggested = self.session.browser.suggested_name(document)
        old = [Option(name_of(path), "its name now")]
        picker = NamePicker(
            f"Rename {name_of(path)}",
            old,
            lambda typed: destinations.file_name(path, typed),
            "",
            suggested or name_of(path),
        )
        await self.app.push_screen(picker, picked)

    async def action_correct(self) -> None:
        def filled(facts: dict[str, str] | None) -> None:
            if facts:
                self.session.recording.submit(
                    lambda _: self.session.browser.correct(path, **facts),
                    lambda _: self.session.rescan(),
                    cancellable=False,
                )

        if (document := self.files.current) and document.id:
            path = document.path
            await self.app.push_screen(FactsForm(document), filled)

    def action_copy_path(self) -> None:
        if paths := self._paths():
            self._copy(
                "\n".join(str(self.session.organizer.root / path) for path in paths),
                counted(len(paths), "path"),
            )

    def action_copy_bibtex(self) -> None:
        from organizer.facts.bibtex import entry

        selected = [document for document in self.files.rows if document.path in self.selected]
        if documents := selected or self.files.chosen:
            self._copy("\n".join(map(entry, documents)), f"BibTeX for {counted(len(documents), 'file')}")

    async def action_save_rule(self) -> None:
        query, destinations = self.field.value.strip(), self.session.destinations

        def saved(folder: str) -> None:
            self.session.tell(
                f"Loose files that match {query} now go to {folder}. `docorg rules` lists the rules."
            )
            self._rules_changed()

        def picked(folder: str | None) -> None:
            if folder:
                self.session.recording.submit(
                    lambda o: o.add_rule(query, folder), lambda _: saved(folder), cancellable=False
                )

        if query and destinations:
            options = [Option(name) for name in destinations.folders]
            await self.app.push_screen(
                Picker(f"Always file {query} in", options, destinations.folder, "new folder"), picked
            )
        else:
            self.session.tell(
                f"A rule is a saved search. Press {self.session.key('search')} to make one first."
            )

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
                self.session.tell(f"{document.label} has no text to compare.")
            else:
                self.show_list(Source("similar", document.path))

    def action_duplicates(self) -> None:
        self.folders.go_to(len(self.folders.rows) - 2)

    def action_skipped(self) -> None:
        self.folders.go_to(len(self.folders.rows) - 1)

    def _copy(self, text: str, what: str) -> None:
        self.app.copy_to_clipboard(text.encode(errors="replace").decode())
        self.session.tell(f"Copied {what}.")

    def _paths(self) -> list[str]:
        return sorted(self.selected) or [document.path for document in self.files.chosen]

    def _select(self, paths: set[str]) -> None:
        self.selected.clear()
        self.selected.update(paths)
        self.show_list_title()
        self.files.refresh()

    def _with_all(self, use: Callable[[list[str]], None]) -> None:
        def listed() -> None:
            use([document.path for document in self.listing.documents])

        if self.listing.source == self.source and len(self.listing.documents) >= self.listing.total:
            listed()
        else:
            self.show_list(self.source._replace(whole=True), listed)
