"""MOBI, AZW and PalmDOC books: a Palm database whose first record describes the text in those that follow."""

import re
import struct
from itertools import pairwise

from organizer.errors import Reason, Unreadable
from organizer.extract.decoding import decode
from organizer.extract.html import visible_text
from organizer.extract.limits import LARGEST_UNPACKED
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_STORED, _PALMDOC = 1, 2
_AUTHOR, _PUBLISHED, _TITLE = 100, 106, 503
# Shorter headers do not say what trails the text in each record.
_HEADER_WITH_TRAILERS = 0xE4
# Plain bytes; a counted run of any bytes; a copy of earlier text; a space and a letter.
_CODE = re.compile(
    rb"([\0\x09-\x7f]+)|("
    + b"|".join(rb"\x%02x.{%d}" % (n, n) for n in range(1, 9))
    + rb")|([\x80-\xbf].)|(.)",
    re.DOTALL,
)


def read(data: bytes) -> Extracted:
    try:
        count = int.from_bytes(data[76:78])
        starts = [start for (start,) in struct.iter_unpack(">I4x", data[78 : 78 + 8 * count])]
        header, *records = (data[start:end] for start, end in pairwise([*starts, len(data)]))
        if header[16:20] != b"MOBI":
            text = decode(_unpacked(header, records, 0))
            return from_text(text, first_title(opening_heading(text)), "mobi")
        return _book(header, records)
    except (struct.error, ValueError, IndexError) as error:
        raise Unreadable(Reason.DAMAGED, "mobi") from error


def _book(header: bytes, records: list[bytes]) -> Extracted:
    if header[12:14] != b"\0\0":
        raise Unreadable(Reason.COPY_PROTECTED, "mobi")
    length, code_page = struct.unpack_from(">I4xI", header, 20)
    charset, trailers = (
        f"cp{code_page}",
        int.from_bytes(header[242:244]) if length >= _HEADER_WITH_TRAILERS else 0,
    )
    source = decode(_unpacked(header, records, trailers), charset)
    # In the newer format, style sheets follow the last chapter with no tag around them.
    text = visible_text(re.sub(r"</html>[^<]*+\Z", "", source))
    stated = [(key, decode(value, charset)) for key, value in _properties(header[16 + length :])]
    name_start, name_length = struct.unpack_from(">II", header, 84)
    name = decode(header[name_start : name_start + name_length], charset)
    metadata = {
        "author": "; ".join(value for key, value in stated if key == _AUTHOR),
        "date": dict(stated).get(_PUBLISHED),
    }
    return from_text(
        text, first_title(dict(stated).get(_TITLE), name, opening_heading(text)), "mobi", metadata
    )


def _properties(block: bytes) -> list[tuple[int, bytes]]:
    found, start = [], 12
    end = min(int.from_bytes(block[4:8]), len(block)) if block.startswith(b"EXTH") else 0
    while start + 8 <= end:
        key, size = struct.unpack_from(">II", block, start)
        if key in (_AUTHOR, _PUBLISHED, _TITLE):
            found.append((key, block[start + 8 : start + size]))
        start += max(size, 8)
    return found


def _unpacked(header: bytes, records: list[bytes], trailers: int) -> bytes:
    compression, count = struct.unpack_from(">H6xH", header)
    if compression not in (_STORED, _PALMDOC):
        raise Unreadable(Reason.UNKNOWN_COMPRESSION, "mobi")
    text = bytearray()
    for record in records[:count]:
        packed = _without_trailers(record, trailers)
        text += packed if compression == _STORED else _expanded(packed)
        if len(text) > LARGEST_UNPACKED:
            raise Unreadable(Reason.UNPACKS_TOO_LARGE, "mobi")
    return bytes(text).replace(b"\0", b"")


def _without_trailers(record: bytes, trailers: int) -> bytes:
    """Each higher bit stands for a block that ends with its size; the lowest, for half a character."""
    for _ in range((trailers >> 1).bit_count()):
        size = 0
        for byte in record[-4:]:
            size = (0 if byte & 0x80 else size << 7) | byte & 0x7F
        record = record[: len(record) - size]
    return record[: -(record[-1] & 3) - 1] if trailers & 1 and record else record


def _expanded(packed: bytes) -> bytearray:
    text = bytearray()
    for plain, counted, copy, spaced in _CODE.findall(packed):
        if copy:
            distance, length = divmod(int.from_bytes(copy) & 0x3FFF, 8)
            text += (text[-distance:][: length + 3] * (length + 3))[: length + 3]
        else:
            text += plain or counted[1:] or b" %c" % (spaced[0] ^ 0x80)
    return text
