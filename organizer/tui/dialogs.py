"""Questions and reports that stand over a page."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from organizer.tui import keys
from organizer.tui.widgets.bars import Bar, footer_line
from organizer.tui.widgets.reader import Page, Reader, wrap

WIDEST = 84
# Borders, margins and the scroll bar; borders and the line of keys.
_FRAME_COLUMNS, _FRAME_LINES = 5, 3

Paragraphs = Sequence[tuple[str, str]]
# Key, label; the key is also the answer.
Choices = Sequence[tuple[str, str]]


class Dialog(ModalScreen[str]):
    """Dismissed with the key of one of the `choices`, or "" for Esc."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,n,q", "answer('')", priority=True),
        Binding("enter,question_mark", "acknowledge", priority=True),
        *(Binding(key, f"answer('{key}')", priority=True) for key in "yuf"),
    ]

    def __init__(self, title: str, body: Paragraphs, choices: Choices = (), leave: str = "cancel") -> None:
        super().__init__()
        self.heading, self.body, self.choices, self._leave = title, body, dict(choices), leave

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield Reader("dialog-text")
            yield Bar()

    def on_mount(self) -> None:
        reader = self.query_one(Reader)
        reader.set_title(self.heading)
        reader.show(Page(self.body))
        hints = [(f"answer('{key}')", key, label) for key, label in self.choices.items()]
        self.query_one(Bar).show(footer_line([*hints, ("answer('')", "esc", self._leave)], 0, 200))

    def on_resize(self) -> None:
        box = self.query_one("#dialog")
        width = min(WIDEST, self.size.width - 2)
        lines = sum(len(wrap(text, width - _FRAME_COLUMNS)) or 1 for text, _ in self.body[: self.size.height])
        box.styles.width, box.styles.height = width, min(lines + _FRAME_LINES, self.size.height - 2)

    def action_answer(self, key: str) -> None:
        if self.is_active and (not key or key in self.choices):
            self.dismiss(key)

    def action_acknowledge(self) -> None:
        # Enter opened the question, so a second press by accident must not answer it.
        if "y" not in self.choices:
            self.action_answer("")


def help_dialog(page: str, keymap: Mapping[str, str]) -> Dialog:
    body: list[tuple[str, str]] = []
    for scope in (page, "Everywhere", "Lists"):
        body.append((scope, "accent"))
        body += [
            (f"  {' '.join(keys.shown(key.name, keymap)):16}{key.help}", "") for key in keys.SCOPES[scope]
        ]
        body.append(("", ""))
        if scope == "Browse":
            body += [("Search", "accent"), ('  "a phrase"   -exclude   this OR that   prefix*   *ending', "")]
            body += [("  author:lamport   title:clocks   year:1978   kind:invoice   date:2024-03", "")]
            body += [("  ext:pdf   in:folder   name:draft   after:2023   before:2024-06", ""), ("", "")]
        if scope == "Organize":
            body += [
                ("  ✓ accepted   ✗ rejected   ? doubtful   ◐ partly decided   name/ exists already", "muted"),
                ("", ""),
            ]
    return Dialog("Help · ↓ for more", body[:-1], leave="close")
