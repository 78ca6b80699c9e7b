"""The command line that opens a PDF at a page. It is a list of arguments, for no shell to read."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from organizer.errors import UsageError

_AT_PAGE_INDEX = "--page-index={page} {file}"
_IN_BROWSER = "{url}#page={page}"
_VIEWERS = {
    "papers": _AT_PAGE_INDEX,
    "evince": _AT_PAGE_INDEX,
    "atril": _AT_PAGE_INDEX,
    "xreader": _AT_PAGE_INDEX,
    "okular": "--page {page} {file}",
    "zathura": "--page={page} {file}",
    "sioyek": "--page {page} {file}",
    "mupdf": "{file} {page}",
    "xpdf": "{file} {page}",
    "SumatraPDF": "-page {page} {file}",
}
_BROWSERS = dict.fromkeys(("firefox-esr", "firefox", "chromium", "google-chrome"), _IN_BROWSER)
_PLACEHOLDER = re.compile(r"\{(file|page|url)\}")
_DESKTOP_PATIENCE = 2


def page_command(file: Path, page: int, template: str, desktop_choice: str = "") -> list[str] | None:
    """The user's `template` if there is one, or else a viewer that is known to take a page.

    None means that the desktop should open the file in its usual way. A user who has chosen a viewer
    (`desktop_choice`, from `desktop_viewer`) gets no other, even if that one cannot go to a page.
    """
    arguments = _split(template) or _known(desktop_choice)
    if not arguments:
        return None
    if not any("{file}" in argument or "{url}" in argument for argument in arguments):
        arguments.append("{file}")
    # An absolute path cannot be taken for an option.
    values = {"file": str(file.absolute()), "url": file.absolute().as_uri(), "page": str(page)}
    return [_PLACEHOLDER.sub(lambda found: values[found[1]], argument) for argument in arguments]


def desktop_viewer() -> str:
    """The desktop's choice for PDFs, such as org.gnome.Evince.desktop; empty where it cannot be asked."""
    question = ["xdg-mime", "query", "default", "application/pdf"]
    try:
        answer = subprocess.run(question, capture_output=True, timeout=_DESKTOP_PATIENCE, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(answer.stdout).strip()


def _split(template: str) -> list[str]:
    try:
        arguments = shlex.split(template.replace("\\", "\\\\") if os.name == "nt" else template)
    except ValueError as error:
        raise UsageError(f"The viewer setting is not a command: {str(error).lower()}.") from error
    return [os.path.expanduser(argument) for argument in arguments]


def _known(desktop_choice: str) -> list[str]:
    for program, arguments in (_VIEWERS | _BROWSERS if desktop_choice else _VIEWERS).items():
        if (not desktop_choice or program.lower() in desktop_choice.lower()) and shutil.which(program):
            return [program, *arguments.split()]
    return []
