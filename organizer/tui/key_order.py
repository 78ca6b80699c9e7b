"""Making keys act in the order in which they were pressed, however fast they come."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.app import App
from textual.events import Key
from textual.widgets import Input

from organizer.tui.session import Session

LOOK_AGAIN_SECONDS = 0.01
# A widget that is being removed never answers.
LONGEST_WAIT_SECONDS = 0.5


class KeyOrder:
    """Textual hands a typed letter to its field's own queue, where the next key's action can overtake it."""

    def __init__(self, app: App[None], session: Session, handle: Callable[[Key], Awaitable[None]]) -> None:
        self._app, self._session, self._handle = app, session, handle
        self._waiting: deque[Key] = deque()

    async def take(self, key: Key) -> None:
        self._waiting.append(key)
        if len(self._waiting) == 1:
            await self._next()

    async def _next(self) -> None:
        if self._session.holds_keys:
            self._app.set_timer(LOOK_AGAIN_SECONDS, self._next)
            return
        field = self._app.focused
        await self._handle(self._waiting[0])
        if isinstance(field, Input):
            await self._let_bubble(field)
        self._waiting.popleft()
        if self._waiting:
            self._app.call_later(self._next)

    async def _let_bubble(self, field: Input) -> None:
        """Until the field has taken the key, and those around it have heard of the change."""
        for node in field.ancestors_with_self:
            done = asyncio.Event()
            if node is not self._app and node.call_later(done.set):
                with suppress(TimeoutError):
                    await asyncio.wait_for(done.wait(), LONGEST_WAIT_SECONDS)
