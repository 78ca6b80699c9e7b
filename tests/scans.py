"""Scans and pictures of text, drawn in memory."""

import shutil
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw

from organizer.extract.pdfium import open_pdf
from organizer.extract.scans import sources
from tests.documents import pdf, pdf_from_contents

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs tesseract")

STAMP = b"BT /F 8 Tf 40 20 Td (Fetched from the town archive. For private study only, not for resale.) Tj ET "


def letter(word):
    return (
        "Thank you for the order that you placed with us last week.\n"
        f"We have now sent the {word} to the address that you gave,\n"
        "and it should be with you before the end of this month."
    )


def printed(text):
    with open_pdf(pdf([text])) as source:
        return sources.pdf_page(source, 0)


def scan(text, degrees=0):
    """The content of a page that is a picture of the text."""
    page = printed(text).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    width = 612 * min(1, page.width / page.height * 792 / 612)
    place = b"q %d 0 0 %d 0 0 cm " % (width, width * page.height / page.width)
    pixels = zlib.compress(page.tobytes()).hex().encode()
    return place + b"BI /W %d /H %d /BPC 8 /CS /G /F [/AHx /Fl] ID %s> EI Q " % (*page.size, pixels)


def typed(text):
    lines = b"".join(b"(%s) Tj 0 -12 Td " % line.encode() for line in text.splitlines())
    return b"BT /F 10 Tf 72 700 Td %s ET " % lines


def scanned(*texts):
    return pdf_from_contents([scan(text) for text in texts])


def in_a_form(content, scale=1):
    """A PDF whose one page draws `content` through a form XObject, and a stamp over it."""
    form = b"<< /Subtype /Form /BBox [0 0 612 792] /Length %d >>\nstream\n%s\nendstream" % (
        len(content),
        content,
    )
    data = pdf_from_contents([b"q %f 0 0 %f 0 0 cm /X Do Q " % (scale, scale) + STAMP], more=[form])
    # PDFium finds the objects again although this shifts them.
    return data.replace(b"/Resources << ", b"/Resources << /XObject << /X 7 0 R >> ")


def saved(picture, format, **options):
    data = BytesIO()
    picture.save(data, format, **options)
    return data.getvalue()


def photographed(text):
    """A slip of paper, askew on a table, under uneven light."""
    slip = printed(text).crop((100, 130, 900, 330))
    table = Image.new("L", (1100, 700), 90)
    table.paste(slip, (150, 250))
    shade = Image.linear_gradient("L").rotate(90).resize(table.size)
    return Image.blend(table.rotate(7, Image.Resampling.BICUBIC, fillcolor=90), shade, 0.3).convert("RGB")


def landscape():
    picture = Image.merge(
        "RGB", [Image.linear_gradient("L").resize((1200, 800))] * 2 + [Image.new("L", (1200, 800), 230)]
    )
    leaves = Image.frombytes("RGB", (150, 50), Random(0).randbytes(22_500)).resize((1200, 400))
    picture.paste(leaves, (0, 400))
    ImageDraw.Draw(picture).ellipse((900, 80, 1020, 200), "yellow")
    return picture
