"""PDFium's C interface, used directly: the library's helper objects add to the cost of every page."""

import ctypes
import math
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2.raw as raw

from organizer.errors import Unreadable
from organizer.extract.reasons import COPY_PROTECTED, PASSWORD_PROTECTED, damaged

_REASON_BY_ERROR = {raw.FPDF_ERR_PASSWORD: PASSWORD_PROTECTED, raw.FPDF_ERR_SECURITY: COPY_PROTECTED}
DAMAGED = damaged("PDF")


class TextPage:
    """The characters of a page. A page that failed to load has none."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self.length: int = max(raw.FPDFText_CountChars(handle), 0)

    def text(self, start: int = 0, length: int | None = None) -> str:
        length = self.length if length is None else length
        # A character may take two UTF-16 units, and a terminator follows.
        buffer = (ctypes.c_ushort * (2 * length + 1))()
        units = raw.FPDFText_GetText(self._handle, start, length, buffer)
        return str(memoryview(buffer)[: max(units - 1, 0)], "utf-16-le", "ignore")

    def index_of(self, offset: int) -> int:
        """The character at an offset in `text()`, which leaves some out."""
        index: int = raw.FPDFText_GetCharIndexFromTextIndex(self._handle, offset)
        return index

    def size(self, index: int) -> float:
        """The size in points at which a character is drawn; 0 if it is turned, as in a margin stamp."""
        matrix = raw.FS_MATRIX()
        if not raw.FPDFText_GetMatrix(self._handle, index, matrix) or abs(matrix.b) > abs(matrix.a):
            return 0
        return abs(float(raw.FPDFText_GetFontSize(self._handle, index))) * math.hypot(matrix.c, matrix.d)


class Pdf:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self.page_count: int = raw.FPDF_GetPageCount(handle)

    def stated_title(self) -> str:
        size = raw.FPDF_GetMetaText(self._handle, b"Title", None, 0)
        buffer = ctypes.create_string_buffer(size)
        raw.FPDF_GetMetaText(self._handle, b"Title", buffer, size)
        return buffer.raw.decode("utf-16-le", "ignore").rstrip("\0")

    def text_pages(self) -> Generator[TextPage, None, None]:
        """Each page in turn, valid until the next is asked for. Close the iterator before the file."""
        previous = None
        try:
            for number in range(self.page_count):
                page = raw.FPDF_LoadPage(self._handle, number)
                # PDFium forgets a font with the last open page that uses it, and would parse it again.
                raw.FPDF_ClosePage(previous)
                previous = page
                characters = raw.FPDFText_LoadPage(page)
                try:
                    yield TextPage(characters)
                finally:
                    raw.FPDFText_ClosePage(characters)
        finally:
            raw.FPDF_ClosePage(previous)

    def picture(self, number: int, longest_side: int) -> bytes:
        """A page in shades of grey, as a PGM file."""
        page = raw.FPDF_LoadPage(self._handle, number)
        if not page:
            raise Unreadable(DAMAGED)
        sides = raw.FPDF_GetPageWidthF(page), raw.FPDF_GetPageHeightF(page)
        width, height = (max(round(side * longest_side / max(*sides, 1)), 1) for side in sides)
        pixels = ctypes.create_string_buffer(b"\xff" * (width * height), width * height)
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_Gray, pixels, width)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_GRAYSCALE)
        raw.FPDFBitmap_Destroy(bitmap)
        raw.FPDF_ClosePage(page)
        return b"P5 %d %d 255\n" % (width, height) + pixels.raw


@contextmanager
def open_pdf(data: bytes) -> Iterator[Pdf]:
    handle = raw.FPDF_LoadMemDocument64(data, len(data), None)
    if not handle:
        raise Unreadable(_REASON_BY_ERROR.get(raw.FPDF_GetLastError(), DAMAGED))
    try:
        yield Pdf(handle)
    finally:
        raw.FPDF_CloseDocument(handle)
