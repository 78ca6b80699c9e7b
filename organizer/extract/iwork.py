"""Apple's Pages, Numbers and Keynote: XML until 2013, and since then protocol buffers packed with Snappy."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import LARGEST_UNPACKED
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading
from organizer.extract.zip_parts import Parts

# What a template brings: its sample pages and slides, and the filler in its boxes.
_UNSEEN = frozenset({"section-prototypes", "master-slides", "theme-list", "stylesheet", "ghost-text"})
_GAP_AFTER = {"p": "\n", "br": "\n", "lnbr": "\n", "crbr": "\n", "pgbr": "\n", "tab": "\t"}
_CONTENT_PART = re.compile(r"Index/(?:Document|Slide[\d-]*|Tables/DataList[\d-]*)\.iwa")
# The types of the messages TSWP.StorageArchive and TST.TableDataList. Both keep their content in field 3.
_TEXT_STORAGE, _TABLE_STRINGS, _CONTENT = (2001, 2005), (6005, 6201), 3
_OBJECT_MARK = "\ufffc"


def read(parts: Parts) -> Extracted:
    if any(name.startswith(".iwp") for name in parts.names):
        raise Unreadable(Reason.PASSWORD_PROTECTED, "iwork")
    if older := parts.names & {"index.xml", "index.apxl"}:
        text = "".join(_xml_pieces(parts.tree(min(older)), False))
    else:
        names = sorted(filter(_CONTENT_PART.fullmatch, parts.names))
        text = "\n".join(text for name in names for text in _texts(_unpacked(parts.read(name))))
    text = text.replace(_OBJECT_MARK, "").strip()
    return from_text(text, first_title(opening_heading(text)), "iwork")


def _xml_pieces(element: Element, in_paragraph: bool) -> Iterator[str]:
    name = element.tag.rpartition("}")[2]
    if name in _UNSEEN:
        return
    if name == "ct":  # a table's cell
        yield from (f"{value}\n" for key, value in element.items() if key.endswith("}s"))
    in_paragraph = in_paragraph or name == "p"
    yield (element.text or "") if in_paragraph else ""
    for child in element:
        yield from _xml_pieces(child, in_paragraph)
        yield (child.tail or "") if in_paragraph else ""
    yield _GAP_AFTER.get(name, "")


def _texts(stream: bytes) -> Iterator[str]:
    """Each object is a header that lists the types and sizes of the messages after it."""
    start = 0
    while start < len(stream):
        size, start = _varint(stream, start)
        header, start = stream[start : start + size], start + size
        for info in _values(header, 2):
            numbers = {key: value for key, value in _fields(info) if isinstance(value, int)}
            kind, size = numbers.get(1), numbers.get(3, 0)
            message, start = stream[start : start + size], start + size
            if kind in _TEXT_STORAGE:
                yield b"".join(_values(message, _CONTENT)).decode(errors="replace")
            elif kind in _TABLE_STRINGS:
                cells = (cell for entry in _values(message, _CONTENT) for cell in _values(entry, _CONTENT))
                yield from (cell.decode(errors="replace") for cell in cells)


def _values(message: bytes, wanted: int) -> list[bytes]:
    return [value for key, value in _fields(message) if key == wanted and isinstance(value, bytes)]


def _fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    start = 0
    while start < len(message):
        tag, start = _varint(message, start)
        key, wire_type = divmod(tag, 8)
        number, start = _varint(message, start) if wire_type in (0, 2) else ({1: 8, 5: 4}[wire_type], start)
        yield key, message[start : start + number] if wire_type else number
        start += number if wire_type else 0


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    number = 0
    for place in range(10):
        number |= (data[start + place] & 0x7F) << 7 * place
        if data[start + place] < 0x80:
            return number, start + place + 1
    raise ValueError("a number of more than ten bytes")


def _unpacked(packed: bytes) -> bytes:
    """Snappy blocks, each after a zero and its size in three bytes."""
    stream, start = bytearray(), 0
    while start < len(packed):
        end = start + 4 + int.from_bytes(packed[start + 1 : start + 4], "little")
        size, start = _varint(packed, start + 4)
        if len(stream) + size > LARGEST_UNPACKED:
            raise Unreadable(Reason.UNPACKS_TOO_LARGE)
        while start < end:
            start = _unpack_element(packed, start, stream)
    return bytes(stream)


def _unpack_element(packed: bytes, start: int, stream: bytearray) -> int:
    size, kind = divmod(packed[start], 4)
    width = (max(size - 59, 0), 1, 2, 4)[kind]
    number, start = int.from_bytes(packed[start + 1 : start + 1 + width], "little"), start + 1 + width
    if kind == 0:
        end = start + (number if width else size) + 1
        stream += packed[start:end]
        return end
    size, distance = ((size & 7) + 4, size >> 3 << 8 | number) if kind == 1 else (size + 1, number)
    source = len(stream) - distance
    stream += (stream[source : source + size] * (size // max(distance, 1) + 1))[:size]
    return start
