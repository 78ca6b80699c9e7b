"""Opening a file in its application."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from organizer.errors import DocorgError, cause
from organizer.search.viewer import desktop_viewer, page_command

# An opener that fails does so at once. One that is still running has a window.
SECONDS_TO_FAIL = 1.5


def launch(file: Path, page: int | None, viewer: str) -> None:
    """The path is absolute, so it cannot pass for an option."""
    command = page_command(file, page, viewer, desktop_viewer()) if page else None
    try:
        if command:
            _run(command, file)
        elif sys.platform == "win32":
            os.startfile(file)
        else:
            _run(["open" if sys.platform == "darwin" else "xdg-open", str(file)], file)
    except OSError as error:
        raise DocorgError(f"Cannot open {file.name}: {error.filename}: {cause(error)}.") from error


def _run(command: list[str], file: Path) -> None:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    with suppress(subprocess.TimeoutExpired):
        if code := process.wait(SECONDS_TO_FAIL):
            raise DocorgError(
                f"Cannot open {file.name}: {command[0]} ended with code {code}. "
                "It needs a desktop, and an application for this kind of file."
            )
