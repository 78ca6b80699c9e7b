"""The application: theme, key map, command palette, and the bridge from background threads."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from functools import partial
from multiprocessing import resource_tracker
from typing import Any

from textual.app import App, SystemCommand
from textual.events import Event, Key
from textual.message import Message
from textual.screen import Screen

from organizer.api import Organizer
from organizer.errors import UsageError
from organizer.text.display import printable
from organizer.tui import keys
from organizer.tui.key_order import KeyOrder
from organizer.tui.main import Main
from organizer.tui.session import Session


class Delivery(Message):
    def __init__(self, action: Callable[[], Any]) -> None:
        super().__init__()
        self.action = action


class Docorg(App[None], inherit_bindings=False):
    TITLE = "docorg"
    CSS_PATH = "docorg.tcss"
    BINDINGS = [("ctrl+c,ctrl+q", "quit")]  # noqa: RUF012
    # The palette's key is in the table with all the others, where users can change it.
    COMMAND_PALETTE_BINDING = "f24"

    def __init__(self, organizer: Organizer) -> None:
        super().__init__()
        if sys.platform != "win32":
            # Once Textual has replaced stderr, multiprocessing can no longer start its tracker.
            resource_tracker.ensure_running()
        settings = organizer.settings
        keys.check_keymap(settings.keys)
        if settings.theme not in self.available_themes:
            raise UsageError(
                f"Unknown theme {settings.theme!r}. Choose from: {', '.join(self.available_themes)}."
            )
        self.theme = settings.theme
        self.animation_level = "none"
        self.session = Session(organizer, lambda action: self.post_message(Delivery(action)), self._tell)
        self._key_order = KeyOrder(self, self.session, super().on_event)

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key) and not event.is_forwarded:
            await self._key_order.take(event)
        else:
            await super().on_event(event)

    def get_default_screen(self) -> Screen[None]:
        self.main = Main(self.session)
        return self.main

    def on_mount(self) -> None:
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.set_keymap(self.session.organizer.settings.keys)

    def on_delivery(self, message: Delivery) -> None:
        if self.is_running and self.main.is_attached:
            message.action()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        main = self.main
        for owner, scope in ((main.page, type(main.page).__name__), (main, "Everywhere")):
            for key in keys.SCOPES[scope]:
                if key.name not in ("palette", "back", "next_pane", "previous_pane"):
                    yield SystemCommand(
                        key.help, self.session.key(key.name), partial(self.run_action, key.name, owner)
                    )
        yield SystemCommand("Theme", "Change the colours", self.action_change_theme)

    def _tell(self, message: str, is_error: bool) -> None:
        self.notify(
            printable(message),
            severity="error" if is_error else "information",
            timeout=10 if is_error else 4,
            markup=False,
        )
