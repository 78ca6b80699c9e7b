"""What a file that is no document is, and what it says about itself. Only the parts needed are read."""

from dataclasses import replace
from typing import BinaryIO

from organizer.extract.media.kinds import Media, MediaKind, date_in_name, identify
from organizer.extract.result import one_line
from organizer.extract.sniff import HEAD_SIZE

__all__ = ["Media", "MediaKind", "describe"]

# Characters. Tags can hold whole essays.
_LONGEST_TITLE, _LONGEST_DETAILS = 200, 2000


def describe(file: BinaryIO, name: str) -> Media:
    """A damaged file still gets its kind. The position in `file` is not kept."""
    file.seek(0)
    media = identify(file.read(HEAD_SIZE), name)
    file.seek(0)
    try:
        media = _examined(media, file, name)
    except MemoryError:
        raise
    except Exception:  # Pillow, tinytag and the archive modules fail on damaged files in dozens of ways.
        pass
    return replace(
        media,
        date=media.date or (date_in_name(name) if media.kind.is_dated else ""),
        title=one_line(media.title)[:_LONGEST_TITLE],
        details=one_line(media.details)[:_LONGEST_DETAILS],
    )


def _examined(media: Media, file: BinaryIO, name: str) -> Media:
    match media.kind:
        case MediaKind.PHOTO | MediaKind.PICTURE | MediaKind.SCREENSHOT:
            from organizer.extract.media import pictures

            return pictures.examine(media, file)
        case MediaKind.AUDIO | MediaKind.VIDEO:
            from organizer.extract.media import recordings

            return recordings.examine(media, file)
        case MediaKind.ARCHIVE:
            from organizer.extract.media import listing

            return listing.examine(media, file, name)
        case MediaKind.FONT:
            from PIL.ImageFont import truetype

            return replace(media, title=" ".join(filter(None, truetype(file).getname())))
    return media
