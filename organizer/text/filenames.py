"""Names that are valid, and distinct, on Linux, macOS and Windows alike."""

import os
import re
import unicodedata

from organizer.model.paths import LONGEST_NAME_BYTES, shortened
from organizer.text.display import STEERING

_FORBIDDEN = re.compile(f'[\x00-\x1f<>:"/\\\\|?*{STEERING}]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.IGNORECASE)


def name_key(name: str) -> str:
    """Equal for any two names that some file system would take for one."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def portable(name: str) -> str:
    """The nearest valid name of a visible folder."""
    name = unicodedata.normalize("NFC", _FORBIDDEN.sub("-", name)).lstrip(". -")
    name = shortened(name, LONGEST_NAME_BYTES - 8).rstrip(". -") or "documents"
    if device := _WINDOWS_DEVICE.match(name):
        return f"{device[1]}-files{name[device.end() :]}"
    return name


def is_portable(name: str) -> bool:
    return (
        0 < len(os.fsencode(_FORBIDDEN.sub("", name))) <= LONGEST_NAME_BYTES
        and not (_FORBIDDEN.search(name) or _WINDOWS_DEVICE.match(name))
        and name[0] != "."
        and name[-1] not in ". "
    )
