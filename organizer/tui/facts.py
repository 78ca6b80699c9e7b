"""Showing what is known about a document, and the form for correcting it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Label

from organizer.model import Document
from organizer.text.display import counted, printable, readable_size
from organizer.tui.dialogs import Paragraphs
from organizer.tui.widgets.bars import Bar, footer_line
from organizer.tui.widgets.page import Field

_HINTS = {
    "title": "",
    "authors": "Leslie Lamport; Robert Shostak",
    "issuer": "who sent it",
    "date": "2015, 2015-11 or 2015-11-03",
    "kind": "paper, invoice, letter, …",
}


def about(document: Document) -> Paragraphs:
    pages = counted(document.pages, "page") if document.pages else ""
    size = readable_size(document.size) if document.id else ""
    details = (document.kind, document.issuer, document.date, pages, size)
    lines = [
        (document.title, "strong"),
        (", ".join(document.authors), ""),
        (" · ".join(filter(None, details)), "muted"),
        (document.note, "muted"),
    ]
    return [(printable(text), tone) for text, tone in lines if text]


class FactsForm(ModalScreen[dict[str, str]]):
    """Dismissed with the fields that were changed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", priority=True),
        Binding("enter", "save", priority=True),
        Binding("down,tab", "app.focus_next", priority=True),
        Binding("up,shift+tab", "app.focus_previous", priority=True),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._path = document.path
        known = document._asdict() | {"authors": "; ".join(document.authors)}
        self._before = {name: printable(known[name]) for name in _HINTS}
        self._fields = {
            name: Field(f"fact-{name}", hint, self._before[name]) for name, hint in _HINTS.items()
        }

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog", classes="form"):
            yield Label(Content(f"Correct {printable(self._path)}"), classes="heading")
            for name, field in self._fields.items():
                with Horizontal():
                    yield Label(name.capitalize())
                    yield field
            yield Bar()

    def on_mount(self) -> None:
        self.set_focus(self._fields["title"])
        hints = [("save", "enter", "save"), ("app.focus_next", "tab", "next"), ("leave", "esc", "cancel")]
        self.query_one(Bar).show(footer_line(hints, 0, 200))

    def action_leave(self) -> None:
        self.dismiss({})

    def action_save(self) -> None:
        if self.is_active:
            self.dismiss(
                {name: f.value.strip() for name, f in self._fields.items() if f.value != self._before[name]}
            )
