"""An archive's contents, for the preview."""

from dataclasses import replace
from typing import BinaryIO

from organizer.extract.archives import entries
from organizer.extract.limits import MEGABYTE, MOST_MEMBERS
from organizer.extract.media.kinds import Media
from organizer.extract.sniff import HEAD_SIZE, is_archive
from organizer.model.paths import name_of

_NAMES_SHOWN = 20
# A compressed tar file has no table of contents: listing it means unpacking it.
_MOST_UNPACKED = 32 * MEGABYTE


def examine(media: Media, file: BinaryIO, name: str) -> Media:
    if not is_archive(file.read(HEAD_SIZE), name):
        return media
    names, unpacked, is_whole = [], 0, True
    for entry in entries(file, name):
        names.append(name_of(entry.name))
        unpacked += entry.size or 0
        if media.format != "zip" and (unpacked > _MOST_UNPACKED or len(names) >= MOST_MEMBERS):
            is_whole = False
            break
    count = f"{'' if is_whole else 'at least '}{len(names):,} file{'' if len(names) == 1 else 's'}"
    shown = ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
    return replace(media, details=f"{count}: {shown}" if names else count)
