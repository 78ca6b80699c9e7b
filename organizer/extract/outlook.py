"""Outlook's .msg files (MS-OXMSG): a compound file with one stream for each property."""

import datetime
import struct
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from olefile import OleFileIO  # type: ignore[import-untyped]

from organizer.errors import Reason, Unreadable
from organizer.extract.archives import Entry, entry_of
from organizer.extract.decoding import decode
from organizer.extract.limits import DEEPEST_MEMBER
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title

_SUBJECT, _SENDER_NAME, _TO, _CC = 0x0037, 0x0C1A, 0x0E04, 0x0E03
_SENDER_ADDRESSES = (0x5D01, 0x0C1F)
_PLAIN_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_FILE_NAMES, _FILE_DATA = (0x3707, 0x3704, 0x3001), 0x3701
_TIMES, _CODE_PAGES = (0x0039, 0x0E06), (0x3FFD, 0x3FDE)
_UNICODE, _NARROW, _BINARY, _MESSAGE = 0x001F, 0x001E, 0x0102, 0x000D
# The table of fixed-size properties has a longer header in the outermost message.
_OUTER_HEADER, _INNER_HEADER = 32, 24
_WINDOWS_EPOCH, _TICKS_PER_SECOND = datetime.datetime(1601, 1, 1), 10_000_000


class _Storage:
    """A message or an attachment."""

    def __init__(self, file: OleFileIO, path: tuple[str, ...] = (), charset: str | None = None) -> None:
        self.file, self.path, self.charset = file, path, charset

    def stream(self, name: str) -> bytes:
        path = [*self.path, name]
        return bytes(self.file.openstream(path).read()) if self.file.exists(path) else b""

    def binary(self, key: int, kind: int = _BINARY) -> bytes:
        return self.stream(_stream_name(key, kind))

    def text(self, *keys: int) -> str:
        values = (
            self.binary(key, _UNICODE).decode("utf-16-le", "replace")
            or decode(self.binary(key, _NARROW).rstrip(b"\0"), self.charset)
            for key in keys
        )
        return next(filter(None, values), "").rstrip("\0")

    def number(self, *keys: int) -> int:
        table = self.stream("__properties_version1.0")[_INNER_HEADER if self.path else _OUTER_HEADER :]
        values = dict(struct.iter_unpack("<2xH4xQ", table[: len(table) // 16 * 16]))
        return next((values[key] for key in keys if values.get(key)), 0)

    def attachments(self) -> Iterator["_Storage"]:
        depth = len(self.path)
        for path in map(tuple, self.file.listdir(streams=False, storages=True)):
            if path[:-1] == self.path and path[depth].startswith("__attach_"):
                yield _Storage(self.file, path, self.charset)


def read(data: bytes) -> tuple[Extracted, list[Entry]]:
    """The message and its attachments."""
    attachments: list[Entry] = []
    try:
        with OleFileIO(BytesIO(data)) as file:
            message = _Storage(file)
            message.charset = f"cp{message.number(*_CODE_PAGES) & 0xFFFF}"
            text = "\n\n".join(_texts(message, attachments))
            metadata = {"from": _sender(message), "date": _date(message.number(*_TIMES))}
            return from_text(text, first_title(message.text(_SUBJECT)), "mail", metadata), attachments
    except (OSError, ValueError, LookupError, OverflowError, struct.error, RecursionError) as error:
        raise Unreadable(Reason.DAMAGED, "mail") from error


def _texts(message: _Storage, attachments: list[Entry]) -> Iterator[str]:
    fields = {
        "From": _sender(message),
        "To": message.text(_TO),
        "Cc": message.text(_CC),
        "Subject": message.text(_SUBJECT),
    }
    yield "\n".join(f"{name}: {value}" for name, value in fields.items() if value)
    yield _body(message)
    for attachment in message.attachments():
        name, forwarded = (
            attachment.text(*_FILE_NAMES),
            (*attachment.path, _stream_name(_FILE_DATA, _MESSAGE)),
        )
        yield name
        if content := attachment.binary(_FILE_DATA):
            attachments.append(entry_of(name, content))
        elif message.file.exists(list(forwarded)) and len(forwarded) <= 2 * DEEPEST_MEMBER:
            yield from _texts(_Storage(message.file, forwarded, message.charset), attachments)


def _body(message: _Storage) -> str:
    if (plain := message.text(_PLAIN_BODY)).strip():
        return plain
    if page := decode(message.binary(_HTML_BODY), message.charset) or message.text(_HTML_BODY):
        from organizer.extract.html import visible_text

        return visible_text(page)
    if packed := message.binary(_RTF_BODY):
        from compressed_rtf import decompress  # type: ignore[import-untyped]

        from organizer.extract import rtf

        with suppress(Exception):  # the only class that compressed_rtf raises
            return rtf.read(decompress(packed)).text
    return ""


def _sender(message: _Storage) -> str:
    name, address = message.text(_SENDER_NAME), message.text(*_SENDER_ADDRESSES)
    # Exchange's own addresses are paths in a directory.
    return f"{name} <{address}>".strip() if "@" in address and address != name else name


def _date(ticks: int) -> str:
    moment = _WINDOWS_EPOCH + datetime.timedelta(seconds=ticks // _TICKS_PER_SECOND)
    return moment.date().isoformat() if ticks else ""


def _stream_name(key: int, kind: int) -> str:
    return f"__substg1.0_{key:04X}{kind:04X}"
