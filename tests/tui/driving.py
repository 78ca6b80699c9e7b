"""Running the real app under Pilot."""

import asyncio
from contextlib import asynccontextmanager

from organizer import Organizer
from organizer.tui.app import Docorg
from tests.folders import placed


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def browse(self):
        return self.app.main.browse

    @property
    def organize(self):
        return self.app.main.organize

    @property
    def plan(self):
        return self.organize.reviewing.plan

    @property
    def listed(self):
        return [document.path for document in self.browse.files.rows]

    def decided(self, decision):
        return {
            file.path for folder in self.plan.folders for file in folder.files if file.decision == decision
        }

    def screen(self):
        self.app.main.draw_bars()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def settle(self):
        session = self.app.session
        await self.until(lambda: session.report or session.paused)
        while True:
            await self.until(lambda: not any(lane.busy for lane in session.lanes))
            self.app.main.draw_bars()
            await self.pilot.pause(0)
            if not any(lane.busy for lane in session.lanes):
                return

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.settle()

    async def go_to(self, path):
        """Put Organize's cursor on a planned file."""
        page, home = self.organize, placed(self.plan)[path]
        page.folders.go_to([row.folder.name for row in page.folders.rows].index(home))
        self.app.screen.set_focus(page.files)
        page.files.go_to([entry.path for entry in page.files.rows].index(path))
        await self.settle()

    async def click_text(self, text, **options):
        y, line = next((y, line) for y, line in enumerate(self.screen().splitlines()) if text in line)
        await self.pilot.click(offset=(line.index(text), y), **options)
        await self.settle()


@asynccontextmanager
async def opened(folder, size=(130, 30)):
    app = Docorg(Organizer(folder, refresh=False, workers=1, ocr=False))
    try:
        async with app.run_test(size=size) as pilot:
            user = User(pilot)
            await user.settle()
            yield user
    finally:
        app.session.close()
