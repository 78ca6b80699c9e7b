"""Which family of formats a file belongs to, from its first bytes. The name only settles doubts."""

import codecs
import re
from typing import Literal

from organizer.model.paths import extension_of

Family = Literal["pdf", "zip", "ole", "outlook", "rtf", "mobi", "djvu", "text"]

HEAD_SIZE = 8192

# Viewers accept a PDF whose signature comes this late.
_PDF_SIGNATURE_WITHIN = 1024
# Text may hold a stray escape or backspace. Compressed data is a tenth control bytes.
_MOST_CONTROL_SHARE = 0.03
# One or two control bytes, however often they come, are separators or decoration.
_MOST_SEPARATORS = 2
# Bytes before the first zero. The name or signature that opens a binary file is shorter.
_SHORTEST_PADDED_TEXT = 128

_ZIPPED_SUFFIXES = frozenset(
    {"docx", "docm", "xlsx", "xlsm", "pptx", "pptm", "odt", "ods", "odp", "epub", "pages", "numbers"}
)
_CLAIMED_BY_SUFFIX: dict[str, Family] = {
    "pdf": "pdf",
    **dict.fromkeys(("doc", "xls", "ppt"), "ole"),
    **dict.fromkeys(_ZIPPED_SUFFIXES, "zip"),
}
# Installers and thumbnail caches share the container of the old Office formats.
_OTHER_OLE_SUFFIXES = frozenset({"msi", "msp", "db"})
_OLE_SIGNATURES = (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"\xdb\xa5\x2d\x00")  # the second is Word 2
_ZIPPED_DOCUMENT_PART = re.compile(
    rb"\[Content_Types\]\.xml|_rels/|docProps/|(?:word|xl|ppt)/\w+[./]|META-INF/(?:container|manifest)\.xml"
    rb"|application/(?:epub\+zip|vnd\.oasis\.opendocument)|Index/Document\.iwa|QuickLook/|index\.apxl"
)
_FIRST_NAME_AT = 30
# Parts that follow such a name belong to a member of an archive.
_INNER_ZIP = re.compile(rb"\.(?:doc[xm]|xls[xm]|ppt[xm]|od[tsp]|epub|zip|pages|numbers|key)", re.IGNORECASE)
_OUTLOOK_STREAM = "__properties_version1.0".encode("utf-16-le")
# Drawings written as text, and uncompressed sound and pictures, whose bytes can all be printable.
_MEDIA_LIKE_TEXT = re.compile(
    rb"(?s:(?:RIFF|FORM).{4})(?:WAVE|AVI |AIF[FC])|\.snd\0|II\*\0|MM\0\*|BM(?s:.{4})\0{4}|"
    rb"%!PS|/\* XPM|P[1-6]\s+(?:#.*\s+)?\d+\s+\d+\s|(?:<[?!][^<>]*>\s*)*<(?:!DOCTYPE )?svg\b"
)
_ARCHIVE = re.compile(rb"PK\x03\x04|\x1f\x8b\x08|BZh[1-9]1AY&SY|\xfd7zXZ\0|.{257}ustar[\0 ]", re.DOTALL)
_PROGRAM_SUFFIXES = frozenset(
    {"jar", "war", "apk", "xapk", "aab", "ipa", "whl", "xpi", "vsix", "msix", "appx", "dmg", "nupkg", "ova"}
)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_TEXT_BYTES = b"\b\t\n\v\f\r\x1a\x1b" + bytes(range(32, 256))


def is_document(head: bytes, name: str) -> bool:
    """Whether a file that starts with `head` is worth reading whole. An empty one is, to get its reason."""
    return family(head, name) is not None


def is_archive(head: bytes, name: str) -> bool:
    """Whether this is a zip, tar or compressed file that is neither a document nor a program."""
    return (
        bool(_ARCHIVE.match(head)) and extension_of(name) not in _PROGRAM_SUFFIXES and not family(head, name)
    )


def family(data: bytes, name: str) -> Family | None:
    head, ending = data[:HEAD_SIZE], extension_of(name)
    claimed = _CLAIMED_BY_SUFFIX.get(ending)
    start = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"%PDF-") or (claimed == "pdf" and b"%PDF-" in head[:_PDF_SIGNATURE_WITHIN]):
        return "pdf"
    if head.startswith(b"PK\x03\x04"):
        return "zip" if claimed or _is_zipped_document(head, ending) else None
    if head.startswith(_OLE_SIGNATURES):
        return None if ending in _OTHER_OLE_SUFFIXES else "outlook" if _is_outlook(data, ending) else "ole"
    if head[60:68] in (b"BOOKMOBI", b"TEXtREAd"):
        return "mobi"
    if head.startswith(b"AT&TFORM"):
        return "djvu"
    if start.startswith(b"{\\rtf"):
        return "rtf"
    if _MEDIA_LIKE_TEXT.match(start) or _ARCHIVE.match(head):
        return None
    # A file that is named as a document and is none is damaged, which its reader will say.
    return "text" if _is_text(head) or _is_wide_text(head) else claimed


def _is_zipped_document(head: bytes, ending: str) -> bool:
    part = _ZIPPED_DOCUMENT_PART.search(head)
    if part is None:
        return ending == "key"  # Keynote puts its pictures first
    return part.start() == _FIRST_NAME_AT or not (ending == "zip" or _INNER_ZIP.search(head, 0, part.start()))


def _is_outlook(data: bytes, ending: str) -> bool:
    """The name settles it for a Word or Excel file, which may have a message embedded in it."""
    return ending not in _CLAIMED_BY_SUFFIX and _OUTLOOK_STREAM in data


def _is_text(head: bytes) -> bool:
    # Zeros pad a file that was saved in blocks, or cut off by a crash.
    if head.find(b"\0") >= _SHORTEST_PADDED_TEXT:
        head = re.sub(rb"\0{16,}", b"", head)
    controls = head.translate(None, _TEXT_BYTES)
    if len(controls) <= _MOST_CONTROL_SHARE * len(head):
        return True
    return 0 not in controls and len(set(controls)) <= _MOST_SEPARATORS and len(controls) < len(head) / 2


def _is_wide_text(head: bytes) -> bool:
    """UTF-16 or UTF-32. Without a mark, every other byte is mostly zero and the rest are text."""
    if head.startswith(_WIDE_MARKS):
        return True
    even, odd = head[::2], head[1::2]
    return any(
        high.count(0) > len(high) / 2 and 0 not in low and _is_text(low)
        for high, low in ((even, odd), (odd, even))
    )
