"""The Textual interface."""

import gc
import os
import shutil
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from organizer.api import Organizer
from organizer.state import erase_state
from organizer.tui.app import Docorg

# The screen waits this long for the GIL each time it gives it up, which is many times a frame.
SWITCH_SECONDS = 0.0005
# Young objects only, and few enough at a time that the screen does not stall.
SHORT_COLLECTIONS = (10_000, 5, 500)


def run(organizer: Organizer, closing: ExitStack | None = None) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*SHORT_COLLECTIONS)
    with closing or ExitStack() as stack:
        app = Docorg(organizer)
        stack.callback(app.session.close)

        def hang_up(number: int, _: object) -> None:
            # Textual cannot shut down without its terminal: its reader spins for ever.
            signal.signal(number, signal.SIG_IGN)
            try:
                stack.close()
            finally:
                os._exit(128 + number)

        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, hang_up)
        app.run()
    if app.return_code:
        sys.exit(app.return_code)


def run_demo(**settings: Any) -> None:
    package = Path(__file__).parent.parent
    # A wheel carries the sample inside the package; a checkout keeps it in assets/.
    sample = package / "demo" if (package / "demo").is_dir() else package.parent / "assets" / "demo"
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="docorg-"))
        organizer = Organizer(
            shutil.copytree(sample, os.path.join(scratch, "demo")), refresh=False, **settings
        )
        stack.callback(erase_state, organizer.root)
        run(organizer, stack)
