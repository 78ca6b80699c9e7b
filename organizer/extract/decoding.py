"""Bytes to text."""

from organizer.errors import Reason, Unreadable

# Other encodings hit on a valid UTF-8 sequence less than once for every two misses.
_LETTERS_PER_STRAY_BYTE = 3
_PADDING = bytes(16)


def decode(data: bytes, declared: str | None = None) -> str:
    """`declared` is the character set that a header names. chardet reads a page's own declaration."""
    if data.startswith(_PADDING, data.find(b"\0")):
        data = data.replace(b"\0", b"")
    text = data.decode("utf-8-sig", "replace")
    return text if _is_utf_8(data, text) else data.decode(_other_encoding(data, declared), "replace")


def _is_utf_8(data: bytes, text: str) -> bool:
    """But for a stray byte, which makes chardet rule UTF-8 out and garble every other accent."""
    if "\0" in text or "\x1b$" in text:  # UTF-16 and ISO-2022 are written in ASCII's bytes
        return False
    if "\ufffd" not in text:
        return True
    strays = text.count("\ufffd") - data.count("\ufffd".encode())
    letters = len(text) - len(text.encode("ascii", "ignore")) - strays
    return letters > _LETTERS_PER_STRAY_BYTE * (strays - 1)


def _other_encoding(data: bytes, declared: str | None) -> str:
    import chardet
    import webencodings  # type: ignore[import-untyped]

    # As browsers take a label: ISO-8859-1 means Windows-1252.
    known = webencodings.lookup(declared or "")
    if known and known.name not in ("utf-8", "replacement", "x-user-defined"):
        return str(known.codec_info.name)
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise Unreadable(Reason.UNKNOWN_ENCODING)
    return encoding
