"""The Textual interface."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from organizer.api import Organizer
from organizer.settings import erase_state
from organizer.tui.app import Docorg

# The screen waits this long for the GIL each time it gives it up, which is many times a frame.
SWITCH_SECONDS = 0.0005


def run(organizer: Organizer) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    app = Docorg(organizer)
    try:
        app.run()
    finally:
        app.session.close()
    if app.return_code:
        sys.exit(app.return_code)


def run_demo(**settings: Any) -> None:
    package = Path(__file__).parent.parent
    # A wheel carries the sample inside the package; a checkout keeps it in assets/.
    sample = package / "demo" if (package / "demo").is_dir() else package.parent / "assets" / "demo"
    with tempfile.TemporaryDirectory(prefix="docorg-") as scratch:
        organizer = Organizer(
            shutil.copytree(sample, os.path.join(scratch, "demo")), refresh=False, **settings
        )
        try:
            run(organizer)
        finally:
            erase_state(organizer.root)
