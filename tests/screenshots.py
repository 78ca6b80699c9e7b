"""make screenshots: draws the README's pictures from the demo."""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from organizer.settings import remember_model_answer
from tests.tui.driving import opened

ASSETS = Path(__file__).parent.parent / "assets"


def save(user, name):
    # Without the web font, so that looking at the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}", "", user.app.export_screenshot(), flags=re.DOTALL)
    (ASSETS / name).write_text(picture, encoding="utf-8")


async def draw(folder):
    remember_model_answer(False)
    async with opened(folder, (132, 28)) as user:
        await user.type("/exoplanet transit")
        save(user, "search.svg")
        await user.press("escape", "2")
        # A correction that others follow: one power bill goes to a folder of its own.
        await user.go_to("scan0042.pdf")
        await user.press("m")
        await user.type("Electricity")
        await user.press("enter")
        save(user, "organize.svg")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=os.path.realpath(scratch), DOCORG_HOME=os.path.join(scratch, "state"))
        asyncio.run(draw(shutil.copytree(ASSETS / "demo", Path(scratch, "documents"))))
