"""Dates and padded numbers as a spreadsheet shows them. office-oxide writes 2024-03-15 and 48213."""

import datetime
import re
import struct
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from typing import NamedTuple

from organizer.extract.zip_parts import Parts

# Those of Excel's built-in date formats that look the same in every country.
_BUILT_IN = {15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"}
_EPOCH, _MAC_EPOCH_DAYS = datetime.datetime(1899, 12, 30), 1462
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|am/pm|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_DIRECTIVES = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "dddd": "%A", "ddd": "%a", "am/pm": "%p"}
_PADDED = re.compile(r"0{2,}")
_STYLED_NUMBER = re.compile(
    rb'<(?:\w+:)?c (?![^>]*\bt="[^n])[^>]*?\bs="(\d+)"[^>]*>(?:<f\b[^<]*(?:</f>)?)?<(?:\w+:)?v>([\d.]+)<'
)
_CELL = re.compile(r"(?<![^\t\n])(\d[\d-]*)(?: \d\d:\d\d:\d\d)?(?![^\t\n])")
# Record types of the binary format (MS-XLS).
_FORMAT, _STYLE, _DATE_1904, _NUMBER, _FORMULA, _SHORT_NUMBER, _SHORT_NUMBERS = (
    0x41E,
    0xE0,
    0x22,
    0x203,
    6,
    0x27E,
    0xBD,
)


class Cell(NamedTuple):
    value: float
    code: str
    is_from_1904: bool


def with_shown_forms(text: str, cells: Iterable[Cell]) -> str:
    """Each such cell as it is shown, and then in brackets as it was: 03/15/2024 alone is ambiguous."""
    waiting: dict[str, deque[str]] = {}
    forms = cache(_forms)
    for cell in cells:
        with suppress(OverflowError, ValueError):
            plain, form = forms(cell)
            waiting.setdefault(plain, deque()).append(form)

    def shown(cell: re.Match[str]) -> str:
        form = queue.popleft() if (queue := waiting.get(cell[1])) else cell[1]
        return cell[0] if form.startswith(cell[1]) else f"{form} ({cell[0]})"

    return _CELL.sub(shown, text) if waiting else text


def zipped_cells(parts: Parts) -> Iterator[Cell]:
    styles = parts.optional_tree("xl/styles.xml")
    stated = {
        int(node.get("numFmtId", 0)): node.get("formatCode", "") for node in styles.iterfind("{*}numFmts/*")
    }
    codes = _codes(stated, [int(node.get("numFmtId", 0)) for node in styles.iterfind("{*}cellXfs/*")])
    if not codes:
        return
    settings = parts.optional_tree("xl/workbook.xml").iterfind("{*}workbookPr")
    is_from_1904 = any(node.get("date1904") in ("1", "true") for node in settings)
    for name in sorted(parts.names):
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            for found in _STYLED_NUMBER.finditer(parts.read(name)):
                if code := codes.get(int(found[1])):
                    yield Cell(float(found[2]), code, is_from_1904)


def binary_cells(data: bytes) -> list[Cell]:
    """None for Excel 95, whose stream has another name, or for a file that only office-oxide can open."""
    from olefile import OleFileIO  # type: ignore[import-untyped]

    stated, styles, numbers, is_from_1904 = {}, [], [], False
    with suppress(OSError, struct.error, ValueError, IndexError), OleFileIO(BytesIO(data)) as file:
        stream = file.openstream("Workbook")
        while header := stream.read(4):
            kind, size = struct.unpack("<HH", header)
            record = stream.read(size)
            if kind == _FORMAT:
                stated[_word(record, 0)] = record[5:].decode("utf-16-le" if record[4] & 1 else "latin-1")
            elif kind == _STYLE:
                styles.append(_word(record, 2))
            elif kind == _DATE_1904:
                is_from_1904 = bool(record[0])
            elif kind in (_NUMBER, _FORMULA):
                numbers.append(struct.unpack_from("<Hd", record, 4))
            elif kind in (_SHORT_NUMBER, _SHORT_NUMBERS):
                packed = struct.iter_unpack("<Hi", record[4 : 4 + (size - 4) // 6 * 6])
                numbers += [(style, _short_number(bits)) for style, bits in packed]
    codes = _codes(stated, styles)
    return [Cell(value, codes[style], is_from_1904) for style, value in numbers if style in codes]


def _word(record: bytes, start: int) -> int:
    return int.from_bytes(record[start : start + 2], "little")


def _short_number(bits: int) -> float:
    number: float = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
    return number / 100 if bits & 1 else number


def _codes(stated: dict[int, str], styles: list[int]) -> dict[int, str]:
    """The format of each style that shows a date or a padded number."""
    codes = ((stated.get(number) or _BUILT_IN.get(number, "")).partition(";")[0] for number in styles)
    return {
        style: code
        for style, code in enumerate(codes)
        if _PADDED.fullmatch(code) or any(token[0] in "dyDY" for token in _TOKEN.findall(code))
    }


def _forms(cell: Cell) -> tuple[str, str]:
    """How office-oxide starts the cell, and how it is shown."""
    if _PADDED.fullmatch(cell.code):
        return str(round(cell.value)), str(round(cell.value)).zfill(len(cell.code))
    days = cell.value + _MAC_EPOCH_DAYS * cell.is_from_1904
    moment = _EPOCH + datetime.timedelta(seconds=round(days * 86400))
    return moment.date().isoformat(), "".join(_date_pieces(moment, cell.code)).strip()


def _date_pieces(moment: datetime.datetime, code: str) -> Iterator[str]:
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in code.lower() else moment.hour
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    for token in _TOKEN.findall(code):
        letters = token.lower()
        if letters in _DIRECTIVES:
            yield moment.strftime(_DIRECTIVES[letters])
        elif letters[0] in numbers:
            yield str(numbers[letters[0]]).zfill(len(token))
            numbers["m"] = moment.minute if letters[0] == "h" else moment.month
        elif token[0] not in "[_*":
            yield token.removeprefix("\\").strip('"')
