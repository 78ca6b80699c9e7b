"""Accents that TeX draws as characters of their own, which come before, after or far from their letters."""

import re
import unicodedata
from functools import cache
from string import ascii_letters

from organizer.extract.pdf_repairs import Edits
from organizer.extract.pdfium import Box, TextPage

_COMBINING = {
    "¨": "\u0308", "´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "¸": "\u0327", "ˇ": "\u030c",
    "˘": "\u0306", "˙": "\u0307", "˚": "\u030a", "¯": "\u0304", "˝": "\u030b", "˛": "\u0328",
}  # fmt: skip
# A run of accents, with the spaces that PDFium puts where the pen jumps.
_RUN = re.compile(f"[{''.join(_COMBINING)}][ {''.join(_COMBINING)}]*")
# These also stand over the symbols of formulas, or open a quotation.
_ALSO_SYMBOLS = frozenset("ˆ˜¯˙`")
_WORD = re.compile("[a-zı]{3}")
# Characters. PDFium may put an accent at the end of its line.
_FARTHEST = 120
# Formulas and garbled fonts are full of accents that belong to no word.
_MOST_MISSES = 4
# Letters closer than this, against their height, are in one word.
_TOUCHING = 0.12


def placed(page: TextPage, drawn: str) -> Edits:
    edits: Edits = {}
    present = [accent for accent in _COMBINING if accent in drawn]
    if not present:
        return edits
    first, last = min(map(drawn.find, present)), max(map(drawn.rfind, present))
    box, misses = cache(page.box), 0
    for run in _RUN.finditer(drawn, first, last + 2):
        if run[0].strip() in _ALSO_SYMBOLS and not _is_by_a_word(drawn, *run.span()):
            continue
        is_placed = True
        for offset in (offset for offset in range(*run.span()) if drawn[offset] != " "):
            accent, mark = box(offset), _COMBINING[drawn[offset]]
            under = next((at for at in _candidates(drawn, offset) if _bears(box(at), accent)), None)
            if under is None:
                is_placed, misses = False, misses + 1
            else:
                edits[offset], edits[under] = "", _accented(drawn[under], mark)
        if is_placed:
            edits |= _closed_gap(page, drawn, *run.span())
        if misses > _MOST_MISSES + len(edits) // 2:
            break
    return edits


def _candidates(drawn: str, offset: int) -> list[int]:
    """The letters that could take the accent at `offset`, nearest first."""
    near = _takers(_COMBINING[drawn[offset]]).finditer(drawn, max(offset - _FARTHEST, 0), offset + _FARTHEST)
    return sorted((letter.start() for letter in near), key=lambda at: abs(at - offset))


@cache
def _takers(mark: str) -> re.Pattern[str]:
    return re.compile(f"[{''.join(letter for letter in ascii_letters + 'ı' if _accented(letter, mark))}]")


def _is_by_a_word(drawn: str, start: int, end: int) -> bool:
    return bool(_WORD.search(drawn[max(start - 5, 0) : start].rstrip() + drawn[end : end + 4]))


def _accented(letter: str, mark: str) -> str:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + mark)
    return composed if len(composed) == 1 else ""


def _bears(letter: Box, accent: Box) -> bool:
    return (
        letter.left < accent.middle < letter.right and abs(letter.bottom - accent.bottom) < letter.height / 2
    )


def _closed_gap(page: TextPage, drawn: str, start: int, end: int) -> Edits:
    """Without the accents, one space is left between words and none inside one."""
    start -= drawn[start - 1 : start] == " "
    spaces = [offset for offset in range(start, end) if drawn[offset] == " "]
    if spaces and start and drawn[end : end + 1].strip():
        before, after = page.box(start - 1), page.box(end)
        if abs(after.left - before.right) < _TOUCHING * before.height:
            return dict.fromkeys(spaces, "")
    return dict.fromkeys(spaces[1:], "")
