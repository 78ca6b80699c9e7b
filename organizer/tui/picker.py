"""Choosing a folder by typing part of its name, or naming a new one."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input

from organizer.errors import PlanError
from organizer.model import name_of
from organizer.text.display import printable
from organizer.text.filenames import name_key
from organizer.tui.widgets.bars import Bar, footer_line
from organizer.tui.widgets.cells import FILL, Cell, Line
from organizer.tui.widgets.page import Field
from organizer.tui.widgets.rows import Rows


class Option(NamedTuple):
    name: str
    note: str = ""


def matching(typed: str, options: Sequence[Option]) -> tuple[list[Option], list[Option]]:
    """Those that contain the text, the likeliest first, and those that only have its letters in order."""
    wanted = name_key(typed)
    close, loose = [], []
    for option in options:
        name = name_key(option.name)
        letters = iter(name)
        if wanted in name:
            close.append(option)
        elif all(letter in letters for letter in wanted):
            loose.append(option)

    def rank(option: Option) -> tuple[bool, bool]:
        names = (name_key(option.name), name_key(name_of(option.name)))
        return wanted not in names, not any(name.startswith(wanted) for name in names)

    return sorted(close, key=rank), loose


class Picker(ModalScreen[str]):
    """`check` gives a name as it will be used, or raises PlanError. `new` allows other names."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", priority=True),
        Binding("enter", "pick", priority=True),
        Binding("down,tab", "step(1)", priority=True),
        Binding("up,shift+tab", "step(-1)", priority=True),
    ]

    def __init__(
        self,
        title: str,
        options: Sequence[Option],
        check: Callable[[str], str],
        new: str = "",
        value: str = "",
        hint: str = "Type a name; a/b nests",
    ) -> None:
        super().__init__()
        self._heading, self._options, self._check, self._new = title, options, check, new
        self._field = Field("picker-field", hint, printable(value))
        self._typed: str | None = None
        self.list = Rows("picker-list", _draw, lambda option: option.name, activated=self.action_pick)
        self.list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog", classes="picker"):
            yield self._field
            yield self.list
            yield Bar()

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.list.set_title(self._heading)
        hints = [("pick", "enter", "choose"), ("step(1)", "↓↑", "select"), ("leave", "esc", "cancel")]
        self.query_one(Bar).show(footer_line(hints, 0, 200))
        self._filter()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._filter()

    def action_step(self, distance: int) -> None:
        self.list.step(distance)

    def action_leave(self) -> None:
        self.dismiss("")

    def action_pick(self) -> None:
        self._filter()
        if self.is_active and self.list.current:
            self.dismiss(self.list.current.name)

    def _filter(self) -> None:
        if (typed := self._field.value.strip()) != self._typed:
            self._typed = typed
            self.list.show(self._choices(typed), keep_place=False)

    def _choices(self, typed: str) -> list[Option]:
        typed = typed.strip("/")
        close, loose = matching(typed, self._options)
        fresh, problem = [], "No folder has such a name." if typed else "Type a name."
        if typed and self._new and all(name_key(option.name) != name_key(typed) for option in close):
            try:
                fresh = [Option(self._check(typed), self._new)]
            except PlanError as error:
                problem = str(error)
        self.list.explain_empty(problem)
        abbreviated = [option for option in loose if _abbreviates(typed, option.name)]
        others = [option for option in loose if not _abbreviates(typed, option.name)]
        return [*close, *abbreviated, *fresh, *others]


class NamePicker(Picker):
    """What is typed comes first. The `suggestions` stay under it, one arrow key away."""

    def __init__(
        self,
        title: str,
        suggestions: Sequence[Option],
        check: Callable[[str], str],
        hint: str,
        value: str = "",
    ) -> None:
        super().__init__(title, suggestions, check, value=value, hint=hint or "Type a name")
        self._hint = hint

    def _choices(self, typed: str) -> list[Option]:
        self.list.set_title(self._heading, self._hint)
        try:
            name = self._check(typed) if typed.strip("/, ") else ""
        except PlanError as error:
            self.list.explain_empty(str(error))
            return []
        self.list.explain_empty("Type a name.")
        return [*([Option(name)] if name else []), *(each for each in self._options if each.name != name)]


def _abbreviates(typed: str, name: str) -> bool:
    """`dcon` stands for `distributed-consensus`, but `sort` is a name of its own and not `sport`."""
    return 2 * len(typed) <= len(name) and name_key(typed[0]) == name_key(name[0])


def _draw(option: Option, width: int) -> list[Line]:
    return [[Cell(option.name, width=FILL), Cell(f" {option.note}", "muted")]]
