"""The tags and length of sound and video."""

import datetime
import os
import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from tinytag import TinyTag

from organizer.extract.media.kinds import Media, MediaKind

_QUICKTIME_FORMATS = ("mp4", "m4v", "mov", "3gp", "3g2")
_QUICKTIME_EPOCH = datetime.datetime(1904, 1, 1)
# Programs that do not know the time write zero, or the start of Unix time.
_EARLIEST_YEAR = 1971
_HEADER_SIZE = 96


def examine(media: Media, file: BinaryIO) -> Media:
    if media.format in _QUICKTIME_FORMATS:
        media = _movie(media, file)
        file.seek(0)
    if media.kind == MediaKind.VIDEO:
        return media
    tags = TinyTag.get(filename=f"a.{media.format}", file_obj=file)
    year = re.match(r"[12]\d{3}", tags.year or "")
    title = " - ".join(filter(None, [tags.artist, tags.title])) if tags.title else ""
    details = [_length(tags.duration or 0), tags.artist, tags.album, tags.genre]
    return replace(
        media, date=year[0] if year else "", title=title, details=" · ".join(filter(None, details))
    )


def _movie(media: Media, file: BinaryIO) -> Media:
    """MP4 and QuickTime, as phones and cameras write them (ISO 14496-12)."""
    date, length, frame, tracks = "", "", "", 0
    for name, header in _headers(file, file.seek(0, os.SEEK_END)):
        is_wide = header[0] == 1
        if name == b"mvhd":
            made, _, scale, units = struct.unpack_from(">QQIQ" if is_wide else ">IIII", header, 4)
            moment = _QUICKTIME_EPOCH + datetime.timedelta(seconds=made)
            date = moment.date().isoformat() if moment.year >= _EARLIEST_YEAR else ""
            length = _length(units / max(scale, 1))
        else:
            width, height = struct.unpack_from(">HxxHxx", header, 88 if is_wide else 76)
            frame, tracks = f"{width} × {height}" if width else frame, tracks + 1
    kind = MediaKind.AUDIO if tracks and not frame else media.kind
    return replace(media, kind=kind, date=date, details=" · ".join(filter(None, [length, frame])))


def _headers(file: BinaryIO, end: int, start: int = 0) -> Iterator[tuple[bytes, bytes]]:
    """The header boxes of the movie and of each track."""
    while start + 8 <= end:
        file.seek(start)
        size, name = struct.unpack(">I4s", file.read(8))
        if size == 1:
            size = int.from_bytes(file.read(8))
        if size < 8:
            return
        if name in (b"mvhd", b"tkhd"):
            yield name, file.read(_HEADER_SIZE)
        elif name in (b"moov", b"trak"):
            yield from _headers(file, min(start + size, end), file.tell())
        if name == b"moov":
            return
        start += size


def _length(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}" if seconds else ""
