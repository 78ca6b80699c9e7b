"""The pages of a PDF or a picture, as grey pictures for OCR."""

import ctypes
from typing import IO

import pypdfium2.raw as raw
from PIL import Image, ImageOps
from PIL.ExifTags import IFD, Base

from organizer.extract.pdfium import Pdf
from organizer.extract.scans import ink

# The least pixels on the shorter side at which a JPEG is decoded: to look for print, and to read it.
_GLIMPSE_SIDE, _PAGE_SIDE = 370, 1500
# About 150 to the inch on a letter or A4 page. More is slower and reads no better.
_PAGE_PIXELS, _LONGEST_SIDE = 2_200_000, 12_000
# A photo has a table around its page. A screen's type is too small for tesseract unless enlarged.
_PHOTO_PIXELS, _MOST_ENLARGED = 3_000_000, 2
# On EXIF's scale of brightness, where a lit room is about 2 and sunshine 10.
_DAYLIGHT = 7


def pdf_page(pdf: Pdf, number: int) -> Image.Image:
    with pdf.page(number) as page:
        sides = max(raw.FPDF_GetPageWidthF(page), 1), max(raw.FPDF_GetPageHeightF(page), 1)
        width, height = _scaled(sides, (_PAGE_PIXELS / (sides[0] * sides[1])) ** 0.5)
        pixels = ctypes.create_string_buffer(b"\xff" * (width * height), width * height)
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_Gray, pixels, width)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_GRAYSCALE)
        raw.FPDFBitmap_Destroy(bitmap)
    return Image.frombytes("L", (width, height), pixels.raw)


def picture_page(file: IO[bytes], number: int) -> Image.Image | None:
    """None for a picture that shows no print, which is told from a small and quick decoding of it."""
    grey = _grey(file, number, _GLIMPSE_SIDE)
    if not ink.shows_print(grey):
        return None
    if grey.size not in (size := _open(file).size, size[::-1]):
        grey = _grey(file, number, _PAGE_SIDE)
    scale = min((_PHOTO_PIXELS / (grey.width * grey.height)) ** 0.5, _MOST_ENLARGED)
    return ink.on_white(grey.resize(_scaled(grey.size, scale), Image.Resampling.BICUBIC))


def is_costly_and_unlikely(file: IO[bytes]) -> bool:
    """A HEIC takes 100 times as long as a JPEG to glimpse, and bills are not photographed in the sun."""
    picture = _open(file)
    if picture.format != "HEIF":
        return False
    return float(picture.getexif().get_ifd(IFD.Exif).get(Base.BrightnessValue, 0)) >= _DAYLIGHT


def count_pages(file: IO[bytes]) -> int:
    """A TIFF's frames are a scanner's pages. Other formats' are an animation, or views of one scene."""
    picture = _open(file)
    return int(getattr(picture, "n_frames", 1)) if picture.format == "TIFF" else 1


def _open(file: IO[bytes]) -> Image.Image:
    from organizer.extract.media.pictures import open_picture

    file.seek(0)
    return open_picture(file)


def _grey(file: IO[bytes], number: int, shortest_side: int) -> Image.Image:
    picture = _open(file)
    if number:
        picture.seek(number)
    picture.draft("L", (shortest_side, shortest_side))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    elif picture.mode.startswith("I"):  # 16 bits, which converting would clip
        picture = picture.convert("I").point(lambda shade: shade / 256)
    return picture.convert("L")


def _scaled(sides: tuple[float, float], scale: float) -> tuple[int, int]:
    scale = min(scale, _LONGEST_SIDE / max(sides))
    return max(round(sides[0] * scale), 1), max(round(sides[1] * scale), 1)
