"""Bytes to text."""

import chardet

from organizer.errors import Reason, Unreadable


def decode(data: bytes) -> str:
    # chardet also guesses the language of what it is shown. Plain ASCII, without the NULs of UTF-16 or
    # the escapes of ISO-2022, has nothing more to show after one byte.
    shown = 1 if data.isascii() and b"\0" not in data and b"\x1b$" not in data else len(data)
    encoding = chardet.detect(data, max_bytes=shown, prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise Unreadable(Reason.UNKNOWN_ENCODING)
    return data.decode(encoding, "replace")
