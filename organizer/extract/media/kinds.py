"""A file's kind from its signature, or from its name where the signature is shared or unknown."""

import datetime
import re
from dataclasses import dataclass
from enum import StrEnum

import filetype  # type: ignore[import-untyped]

from organizer.model.paths import extension_of, name_of
from organizer.text.words import normalize


class MediaKind(StrEnum):
    PHOTO = "photo"
    SCREENSHOT = "screenshot"
    PICTURE = "picture"
    AUDIO = "audio"
    VIDEO = "video"
    ARCHIVE = "archive"
    INSTALLER = "installer"
    DISK_IMAGE = "disk image"
    FONT = "font"
    BOOK = "book"
    OTHER = "other"

    @property
    def is_dated(self) -> bool:
        """Whether cameras, phones and messengers put the day in such a file's name."""
        return self in (MediaKind.PHOTO, MediaKind.SCREENSHOT, MediaKind.PICTURE, MediaKind.VIDEO)


@dataclass(frozen=True)
class Media:
    kind: MediaKind
    format: str  # the usual extension
    date: str = ""  # when it was taken or recorded: 2015 or 2015-11-03
    title: str = ""
    details: str = ""  # one line for the preview


_FORMATS_BY_KIND = {
    MediaKind.PHOTO: "heic heif hif dng cr2 cr3 crw nef nrw arw sr2 orf rw2 raf pef srw x3f",
    MediaKind.PICTURE: "jpg jpeg jpe jfif jpx jp2 jxl jxr png apng gif webp avif tif tiff bmp ico icns "
    "svg svgz psd xcf kra ai eps tga exr hdr pbm pgm ppm xpm emf wmf",
    MediaKind.AUDIO: "mp3 m4a m4b m4r aac ogg oga opus flac wav aif aiff wma amr mid midi ape wv mka caf ac3",
    MediaKind.VIDEO: "mp4 m4v mov mkv webm avi wmv mpg mpeg flv 3gp 3g2 ogv mts m2ts ts vob",
    MediaKind.ARCHIVE: "zip zipx tar gz tgz bz2 tbz tbz2 xz txz zst 7z rar z lz lz4 lzo lzma cab "
    "cpio sit sitx",
    MediaKind.INSTALLER: "exe msi msp msu msix msixbundle appx appxbundle dmg pkg mpkg deb rpm "
    "appimage flatpak snap run apk xapk aab ipa jar whl crx xpi vsix",
    MediaKind.DISK_IMAGE: "iso img vhd vhdx vmdk vdi qcow2 ova wim",
    MediaKind.FONT: "ttf otf ttc woff woff2 eot pfb dfont",
    MediaKind.BOOK: "cbz cbr cb7 azw azw3 azw4 kfx lit chm",
    MediaKind.OTHER: "dll sys ocx pyd 3mf kmz npz pt xps oxps sketch pkpass vsdx xmind apkg blend rds rdata",
}
_KIND_BY_FORMAT = {name: kind for kind, names in _FORMATS_BY_KIND.items() for name in names.split()}
# Containers that other formats are built on. A known extension says more than these signatures do.
_SHARED_SIGNATURES = {
    "tif": {MediaKind.PHOTO},
    "exe": {MediaKind.OTHER},
    **{name: {MediaKind.AUDIO, MediaKind.VIDEO} for name in ("mp4", "3gp", "mkv", "webm", "wmv", "ogg")},
    **{
        name: {MediaKind.INSTALLER, MediaKind.BOOK, MediaKind.OTHER, MediaKind.DISK_IMAGE}
        for name in ("zip", "rar", "7z", "tar", "gz", "bz2", "xz", "zst", "cab")
    },
}
# What `filetype` does not know.
_MORE_SIGNATURES = re.compile(
    rb"""(?P<heic>.{4}ftyp(?:hei[cxms]|mif1)) | (?P<cr3>.{4}ftypcrx) | (?P<mp4>.{4}ftyp) | (?P<pkg>xar!)
       | (?P<svg>.{0,500}?<svg\b) | (?P<eps>%!PS[^\r\n]*EPSF) | (?P<ttc>ttcf) | (?P<qcow2>QFI\xfb)
       | (?P<appimage>\x7fELF.{4}AI)""",
    re.DOTALL | re.VERBOSE,
)
_SCREENSHOT_NAME = re.compile(
    r"screen[ _-]?(?:shot|cap|grab)|cleanshot|bildschirmfoto|capture.d.[ée]cran"
    r"|captura.de.(?:pantalla|tela|ecr)"
    r"|schermata|scherm(?:afbeelding|opname)|sk[äæj]e?rm(?:bil|avbild)|zrzut.ekranu|sn[íi]mek.obrazovky"
    r"|снимок.экрана|скриншот|スクリーンショット|屏幕截图|截屏|螢幕擷取|스크린샷",
    re.IGNORECASE,
)
_DATE_IN_NAME = re.compile(r"(?<![^\W_])(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?:\d{6})?(?!\d)")


def identify(head: bytes, name: str) -> Media:
    named, signed = extension_of(name), _signed_format(head)
    is_refined = _KIND_BY_FORMAT.get(named) in _SHARED_SIGNATURES.get(signed, ())
    format = signed if signed in _KIND_BY_FORMAT and not is_refined else named or signed
    kind = _KIND_BY_FORMAT.get(format, MediaKind.OTHER)
    if kind in (MediaKind.PICTURE, MediaKind.PHOTO) and _SCREENSHOT_NAME.search(normalize(name_of(name))):
        kind = MediaKind.SCREENSHOT
    return Media(kind, format)


def date_in_name(name: str) -> str:
    found = _DATE_IN_NAME.search(name_of(name))
    return iso_date(found[1], found[3], found[4]) if found else ""


def iso_date(year: str, month: str, day: str) -> str:
    """Empty for a day that never was, such as the zeros of a camera whose clock is not set."""
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return ""


def _signed_format(head: bytes) -> str:
    guessed = str(filetype.guess_extension(head) or "").lower() if head else ""
    more = None if guessed in _KIND_BY_FORMAT else _MORE_SIGNATURES.match(head)
    return str(more.lastgroup) if more else guessed
