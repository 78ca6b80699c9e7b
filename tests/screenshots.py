"""make screenshots: draws the README's pictures from the demo."""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from tests.tui.driving import opened

ASSETS = Path(__file__).parent.parent / "assets"


async def draw(folder):
    async with opened(folder, (132, 24)) as user:
        await user.type("/water the pla")
        user.app.save_screenshot("search.svg", str(ASSETS))
        await user.press("escape", "2", "space", "l", "space", "space", "x")
        user.app.save_screenshot("organize.svg", str(ASSETS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=os.path.realpath(scratch), DOCORG_HOME=os.path.join(scratch, "state"))
        asyncio.run(draw(shutil.copytree(ASSETS / "demo", Path(scratch, "documents"))))
