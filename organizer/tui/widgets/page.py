"""What Browse, Organize and History have in common."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Input

from organizer.tui.session import Session

# An action, and its label in the footer if not the usual one.
Hint = str | tuple[str, str]


class PageView(Vertical):
    field: "Field"

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(id=id)
        self.session = session
        self.last_focus: Widget | None = None

    @property
    def typing(self) -> bool:
        return isinstance(self.screen.focused, Input)

    def hints(self) -> list[Hint]:
        """For the footer, most needed first."""
        raise NotImplementedError

    def enter(self) -> Widget:
        """Called on being shown; returns the pane to start in."""
        raise NotImplementedError

    def search(self) -> None:
        self.field.display = True
        self.screen.set_focus(self.field)

    def back(self) -> None:
        pass

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.typing

    def launch(self, path: str, page: int | None = None) -> None:
        self.session.opening.submit(lambda _: self.session.browser.open(path, page), lambda _: None)


class Field(Input):
    """A one-line input that leaves Down to reach the list below it."""

    # Others would bubble up to the application first, and act after the next letter.
    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.key != "ctrl+c"
    ]

    def __init__(self, id: str, placeholder: str, value: str = "") -> None:
        super().__init__(
            value, placeholder, id=id, max_length=1000, select_on_focus=bool(value), compact=True
        )
        self.cursor_blink = False  # redrawing twice a second is all that an idle docorg would do

    async def key_down(self) -> None:
        await self.action_submit()
