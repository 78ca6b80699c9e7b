"""PDFium's C interface, used directly: the library's helper objects add to the cost of every page."""

import ctypes
import math
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from organizer.errors import Reason, Unreadable

_REASON_BY_ERROR = {
    raw.FPDF_ERR_PASSWORD: Reason.PASSWORD_PROTECTED,
    raw.FPDF_ERR_SECURITY: Reason.COPY_PROTECTED,
}
_UNITS = ctypes.POINTER(ctypes.c_ushort)
_USUAL_UNITS = 1 << 15
# Points. A font that claims to be smaller is a bitmap font with a scale of its own.
_SMALLEST_STATED_SIZE = 2
# A font's size against the height of its small and its tall letters.
_SIZE_BY_SMALL_LETTER, _SIZE_BY_TALL_LETTER = 2.2, 1.45
_SMALL_LETTERS = "acemnorsuvwxz"


# PDFium puts this in place of a hyphen that ends a line, and of the line end.
LINE_END_HYPHEN = "\ufffe"
# A line in more pieces than this is a formula, or is drawn letter by letter.
_MOST_SPANS = 200
# Links have no words, and a pop-up repeats those of its note.
_SILENT_ANNOTATIONS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_FIELDS_WITH_TEXT = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


class Box(NamedTuple):
    """In points, from the lower left corner of the page."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    @property
    def height(self) -> float:
        return self.top - self.bottom


class TextPage:
    """The characters of a page. A page that failed to load has none."""

    def __init__(self, handle: Any, page: Any, pdf: "Pdf") -> None:
        self.handle = handle
        self.pdf = pdf
        self.page = page

    def text(self) -> str:
        length = max(raw.FPDFText_CountChars(self.handle), 0)
        # A character may take two UTF-16 units, and a terminator follows.
        buffer = self.pdf.text_buffer(2 * length + 1)
        units = raw.FPDFText_GetText(self.handle, 0, length, buffer)
        return str(memoryview(buffer)[: max(units - 1, 0)], "utf-16-le", "replace")

    def size(self, offset: int) -> float:
        """The size in points of a character of `text()`; 0 if it is turned, as in a margin stamp."""
        index, matrix = self._index(offset), raw.FS_MATRIX()
        if not raw.FPDFText_GetMatrix(self.handle, index, matrix) or abs(matrix.b) > abs(matrix.a):
            return 0
        size: float = abs(raw.FPDFText_GetFontSize(self.handle, index)) * math.hypot(matrix.c, matrix.d)
        return size if size >= _SMALLEST_STATED_SIZE else self._size_by_outline(index)

    def box(self, offset: int) -> Box:
        """The room that a character of `text()` takes up in its line, whatever its shape."""
        found = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.handle, self._index(offset), found)
        return Box(found.left, found.right, found.bottom, found.top)

    def spans(self, start: int, end: int) -> list[tuple[float, float]]:
        """The left and right ends of each piece in which a part of `text()` was drawn."""
        count = raw.FPDFText_CountRects(self.handle, self._index(start), end - start)
        left, right, unused = ctypes.c_double(), ctypes.c_double(), ctypes.c_double()
        return [
            (left.value, right.value)
            for number in range(count if 1 < count <= _MOST_SPANS else 0)
            if raw.FPDFText_GetRect(self.handle, number, left, unused, right, unused)
        ]

    def remarks(self) -> list[str]:
        """What was typed into the page's form fields, notes and text boxes."""
        found = []
        for number in reversed(range(raw.FPDFPage_GetAnnotCount(self.page))):
            annotation = raw.FPDFPage_GetAnnot(self.page, number)
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind in _SILENT_ANNOTATIONS:
                text = ""
            elif kind == raw.FPDF_ANNOT_WIDGET:
                text = self.pdf.field_value(annotation)
            else:
                text = _wide_text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
            raw.FPDFPage_CloseAnnot(annotation)
            if text.strip():
                found.append(text)
            # TeX makes a link of every citation, and viewers add their notes after those.
            if (
                kind == raw.FPDF_ANNOT_LINK
                and self.pdf.is_set_by_tex
                and not raw.FPDF_GetFormType(self.pdf.handle)
            ):
                break
        return found[::-1]

    def _index(self, offset: int) -> int:
        index: int = raw.FPDFText_GetCharIndexFromTextIndex(self.handle, offset)
        return index

    def _size_by_outline(self, index: int) -> float:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self.handle, index, left, right, bottom, top)
        is_small = raw.FPDFText_GetUnicode(self.handle, index) in map(ord, _SMALL_LETTERS)
        return (top.value - bottom.value) * (_SIZE_BY_SMALL_LETTER if is_small else _SIZE_BY_TALL_LETTER)


class Pdf:
    def __init__(self, handle: Any) -> None:
        self.handle = handle
        self.page_count: int = raw.FPDF_GetPageCount(handle)
        self._buffer = (ctypes.c_ushort * _USUAL_UNITS)()
        # Made when the first field is met. PDFium keeps a pointer to the settings.
        self._form: Any = None
        self._form_settings = raw.FPDF_FORMFILLINFO(version=2)

    def stated_title(self) -> str:
        return self._stated(b"Title")

    def metadata(self) -> dict[str, str]:
        """What the file states about itself, for `Extracted.metadata`."""
        date = re.match(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?", self._stated(b"CreationDate"))
        return {
            "author": self._stated(b"Author"),
            "subject": self._stated(b"Subject"),
            "producer": self._stated(b"Producer"),
            "created": "-".join(filter(None, date.groups())) if date else "",
        }

    def text_buffer(self, units: int) -> "ctypes.Array[ctypes.c_ushort]":
        """One for all pages: ctypes makes a class for each new length, which takes longer than filling it."""
        if len(self._buffer) < units:
            self._buffer = (ctypes.c_ushort * (1 << units.bit_length()))()
        return self._buffer

    @cached_property
    def is_set_by_tex(self) -> bool:
        return bool(re.search("TeX|dvip", self._stated(b"Producer") + self._stated(b"Creator")))

    def _stated(self, key: bytes) -> str:
        return _wide_text(raw.FPDF_GetMetaText, self.handle, key)

    def field_value(self, widget: Any) -> str:
        if not self._form:
            self._form = raw.FPDFDOC_InitFormFillEnvironment(self.handle, self._form_settings)
        kind = raw.FPDFAnnot_GetFormFieldType(self._form, widget)
        if kind < 0:  # merging files often loses the list of fields
            is_text = _wide_text(raw.FPDFAnnot_GetStringValue, widget, b"FT") in ("Tx", "Ch")
            return _wide_text(raw.FPDFAnnot_GetStringValue, widget, b"V") if is_text else ""
        is_hidden = raw.FPDFAnnot_GetFormFieldFlags(self._form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
        if kind not in _FIELDS_WITH_TEXT or is_hidden:
            return ""
        return _wide_text(raw.FPDFAnnot_GetFormFieldValue, self._form, widget)

    def close(self) -> None:
        if self._form:
            raw.FPDFDOC_ExitFormFillEnvironment(self._form)
        raw.FPDF_CloseDocument(self.handle)

    def text_pages(self, numbers: Iterable[int] | None = None) -> Generator[TextPage, None, None]:
        """Each page in turn, valid until the next is asked for. Close the iterator before the file."""
        previous = None
        try:
            for number in range(self.page_count) if numbers is None else numbers:
                page = raw.FPDF_LoadPage(self.handle, number)
                # PDFium forgets a font with the last open page that uses it, and would parse it again.
                raw.FPDF_ClosePage(previous)
                previous = page
                characters = raw.FPDFText_LoadPage(page)
                try:
                    yield TextPage(characters, page, self)
                finally:
                    raw.FPDFText_ClosePage(characters)
        finally:
            raw.FPDF_ClosePage(previous)

    @contextmanager
    def page(self, number: int) -> Iterator[Any]:
        page = raw.FPDF_LoadPage(self.handle, number)
        if not page:
            raise Unreadable(Reason.DAMAGED, "pdf")
        try:
            yield page
        finally:
            raw.FPDF_ClosePage(page)


def _wide_text(getter: Any, *arguments: Any) -> str:
    """From one of the calls that first give the size of the buffer that they need."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, _UNITS), size)
    return buffer.raw.decode("utf-16-le", "ignore").rstrip("\0")


@contextmanager
def open_pdf(data: bytes) -> Iterator[Pdf]:
    handle = raw.FPDF_LoadMemDocument64(data, len(data), None)
    if not handle:
        raise Unreadable(_REASON_BY_ERROR.get(raw.FPDF_GetLastError(), Reason.DAMAGED), "pdf")
    with closing(Pdf(handle)) as pdf:
        yield pdf
