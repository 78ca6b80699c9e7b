"""Whether a page of a PDF needs OCR."""

import ctypes
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as raw

from organizer.errors import Reason
from organizer.extract.pdf_text import is_garbled
from organizer.extract.pdfium import TextPage
from organizer.text.language import language_of

# Characters. A scanner's or an archive's stamp, with a page number, is shorter than this.
LONGEST_STAMP = 400
# The share of a stamped page that its scan covers: a letter on half a sheet, less margins.
_SCAN_COVERAGE = 0.35
# A page without any text is read for a picture as small as a till receipt.
_RECEIPT_COVERAGE = 0.04
# Letters drawn as outlines are a path each, and a page of rules and boxes has fewer.
_FEWEST_OUTLINES = 100
_DEEPEST_FORM = 8
_SAMPLED_CHARACTERS, _SAMPLED_TEXT = 8, 600
_LETTERS = re.compile(r"[A-Za-z]{4,}")
# In one case, of a word's length, and without five consonants in a row.
_WORD = re.compile(r"(?=.*[aeiouyAEIOUY])(?!.*[^aeiouyAEIOUY]{5})(?:[A-Z]?[a-z]{1,20}|[A-Z]{1,20})")
# Prose has nearly all its letters in such words, and shuffled letters about half.
_WORD_SHARE = 0.85


def lack_of_text(page: TextPage, text: str) -> str:
    """The `Reason` why `text` is not what the page shows; empty if it is."""
    if text and (is_garbled([text]) or (_is_unmapped(page) and not _reads_as_words(text))):
        return Reason.GARBLED_TEXT
    is_scan = len(text) <= LONGEST_STAMP and page.page and _shows_more(page.page, bool(text.strip()))
    return Reason.NO_TEXT_LAYER if is_scan else ""


def _is_unmapped(page: TextPage) -> bool:
    """Without a map to Unicode PDFium gives a font's own codes, which may or may not be ASCII's."""
    count = raw.FPDFText_CountChars(page.handle)
    sample = range(count // (2 * _SAMPLED_CHARACTERS), count, max(count // _SAMPLED_CHARACTERS, 1))
    return 2 * sum(raw.FPDFText_HasUnicodeMapError(page.handle, at) == 1 for at in sample) > len(sample)


def _reads_as_words(text: str) -> bool:
    """A bill has too few sentences to show its language, but its words still have vowels."""
    runs = _LETTERS.findall(text[:_SAMPLED_TEXT])
    words = sum(len(run) for run in runs if _WORD.fullmatch(run))
    return words >= _WORD_SHARE * sum(map(len, runs)) > 0 or bool(language_of(text))


def _shows_more(page: Any, has_text: bool) -> bool:
    pictured, outlines = 0.0, 0
    top = (raw.FPDFPage_GetObject(page, at) for at in range(raw.FPDFPage_CountObjects(page)))
    for kind, part, scale in _parts(top):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictured += scale * _stretch(part)  # an image is the unit square, stretched
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            outlines += 1
        elif has_text and raw.FPDFTextObj_GetTextRenderMode(part) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return False  # the scanner has done the OCR
    area = raw.FPDF_GetPageWidthF(page) * raw.FPDF_GetPageHeightF(page)
    if has_text:
        return bool(pictured >= _SCAN_COVERAGE * area)
    return bool(pictured >= _RECEIPT_COVERAGE * area or outlines >= _FEWEST_OUTLINES)


def _parts(parts: Iterator[Any], scale: float = 1, depth: int = 0) -> Iterator[tuple[int, Any, float]]:
    """What is drawn, inside form XObjects too, each with the factor by which those scale its area."""
    for part in parts:
        kind = raw.FPDFPageObj_GetType(part)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, part, scale
        elif depth < _DEEPEST_FORM:
            inner = (raw.FPDFFormObj_GetObject(part, at) for at in range(raw.FPDFFormObj_CountObjects(part)))
            yield from _parts(inner, scale * _stretch(part), depth + 1)


def _stretch(part: Any) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(part, ctypes.byref(matrix))
    return float(abs(matrix.a * matrix.d - matrix.b * matrix.c))
