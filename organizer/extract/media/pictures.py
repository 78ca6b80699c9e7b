"""Telling photos and screenshots from other pictures, and when and with what they were taken."""

import re
import warnings
from dataclasses import replace
from functools import cache
from typing import IO

from PIL import Image
from PIL.ExifTags import IFD, Base

from organizer.extract.media.kinds import Media, MediaKind, iso_date

_LOSSY_FORMATS = ("JPEG", "MPO", "WEBP", "AVIF", "HEIF")
_SCREENSHOT_SIGN = re.compile(r"screenshot|greenshot|spectacle|sharex|snagit|flameshot", re.IGNORECASE)
_DRAWING_SIGN = re.compile(r"matplotlib|inkscape|illustrator|imageready|mxfile|figma|canva", re.IGNORECASE)
_SCANNER = re.compile(r"scan|lide|perfection|(?:office|laser|desk)jet|mfc-|workforce", re.IGNORECASE)
_STATED_DATE = re.compile(r"(\d{4})[:/-](\d\d)[:/-](\d\d)")
_DATE_IN_XMP = re.compile(r"(?:DateTimeOriginal|DateCreated)(?:>|=\")([\d:-]{10})")
# Pixels on the longer side. Anything smaller is an icon, a logo or a thumbnail.
_SMALLEST_SHOT = 480
# Decoding a larger PNG only to learn its kind would take over a second. An 8K screen has 33 million.
_MOST_PIXELS_EXAMINED = 40_000_000
# Height over width of A4 and of letter paper, and how near a rendered page comes to them.
_PAPER_RATIOS, _RATIO_TOLERANCE = (297 / 210, 11 / 8.5), 0.004
_SAMPLE_SIDE = 128
# A few exact colours fill a screen; a sensor's noise leaves a photo none that is common.
_FLAT_COLOURS, _FLAT_SHARE = 4, 0.5
# A page is mostly paper: this share of it lies in the brightest quarter of shades.
_PAPER_SHARE = 0.7


def open_picture(file: IO[bytes]) -> Image.Image:
    """Any picture that Pillow knows, or HEIC. Its pixels are decoded when first used."""
    start = file.tell()
    if file.read(8)[4:] == b"ftyp":
        _register_heif()
    file.seek(start)
    with warnings.catch_warnings(action="ignore"):
        return Image.open(file)


def examine(media: Media, file: IO[bytes]) -> Media:
    with warnings.catch_warnings(action="ignore"):
        picture = open_picture(file)
        # Pillow would decode a whole PNG to look for more tags behind the pixels.
        exif = picture.getexif() if picture.format != "PNG" or "exif" in picture.info else Image.Exif()
        tags = {tag: str(value).strip("\0 ") for tag, value in {**exif, **exif.get_ifd(IFD.Exif)}.items()}
    camera = _camera(tags.get(Base.Make, ""), tags.get(Base.Model, ""))
    notes = [
        f"{key} {value!s:.4000}" for key, value in picture.info.items() if key not in ("exif", "icc_profile")
    ]
    stated = " ".join([*notes, tags.get(Base.Software, ""), tags.get(Base.UserComment, "")])
    details = " · ".join(filter(None, [f"{picture.width} × {picture.height}", camera]))
    kind = _kind(picture, camera, stated) if media.kind == MediaKind.PICTURE else media.kind
    return replace(media, kind=kind, date=_date_taken(tags, camera, stated), details=details)


@cache
def _register_heif() -> None:
    from pi_heif import register_heif_opener  # type: ignore[import-untyped]

    register_heif_opener()


def _camera(make: str, model: str) -> str:
    brand = make.partition(" ")[0]
    return (
        model if any(word in model.lower() for word in make.lower().split()) else f"{brand} {model}".strip()
    )


def _date_taken(tags: dict[int, str], camera: str, stated: str) -> str:
    stamps = [tags.get(Base.DateTimeOriginal, ""), tags.get(Base.DateTimeDigitized, "")]
    # Without a camera, the last tag only says when an editor saved the file.
    stamps += [*_DATE_IN_XMP.findall(stated), tags.get(Base.DateTime, "") if camera else ""]
    dates = (iso_date(*found.groups()) for found in map(_STATED_DATE.match, stamps) if found)
    return next(filter(None, dates), "")


def _kind(picture: Image.Image, camera: str, stated: str) -> MediaKind:
    if camera:
        return MediaKind.PICTURE if _SCANNER.search(camera) else MediaKind.PHOTO
    if _SCREENSHOT_SIGN.search(stated):
        return MediaKind.SCREENSHOT
    if max(picture.size) < _SMALLEST_SHOT or _DRAWING_SIGN.search(stated):
        return MediaKind.PICTURE
    try:
        return _kind_by_look(picture)
    except OSError:  # cut short
        return MediaKind.PICTURE


def _kind_by_look(picture: Image.Image) -> MediaKind:
    """Messengers strip a photo's tags, and most screenshots never had any."""
    is_lossy = picture.format in _LOSSY_FORMATS
    picture.draft("RGB", (_SAMPLE_SIDE, _SAMPLE_SIDE))
    if not (is_lossy or picture.format == "PNG") or picture.width * picture.height > _MOST_PIXELS_EXAMINED:
        return MediaKind.PICTURE
    sample = picture.resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Image.Resampling.NEAREST).convert("RGBA")
    pixels = _SAMPLE_SIDE**2
    counts = sorted((count for count, _ in sample.getcolors(pixels) or ()), reverse=True)
    is_flat = sum(counts[:_FLAT_COLOURS]) > _FLAT_SHARE * pixels
    if is_lossy:
        is_paper = sum(sample.convert("L").histogram()[192:]) > _PAPER_SHARE * pixels
        return MediaKind.PICTURE if is_flat or is_paper else MediaKind.PHOTO
    is_opaque = sample.getchannel("A").histogram()[0] < pixels / 4  # a window's shadow is transparent too
    is_page = any(abs(picture.height / picture.width - ratio) < _RATIO_TOLERANCE for ratio in _PAPER_RATIOS)
    is_screen = is_flat and is_opaque and not is_page and picture.mode not in ("1", "L")
    return MediaKind.SCREENSHOT if is_screen else MediaKind.PICTURE
