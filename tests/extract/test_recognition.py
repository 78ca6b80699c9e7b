from contextlib import closing
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from organizer.errors import Unreadable
from organizer.extract.pdfium import open_pdf
from organizer.extract.scans import ink, sources, tesseract
from organizer.extract.scans.pdf_pages import lack_of_text
from organizer.extract.scans.recognition import recognize
from tests.documents import pdf, pdf_from_contents
from tests.scans import (
    STAMP,
    in_a_form,
    landscape,
    letter,
    needs_tesseract,
    photographed,
    printed,
    saved,
    typed,
)

PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
UNMAPPED = (
    b"/Subtype /Type0 /BaseFont /Odd /Encoding /Identity-H "
    b"/DescendantFonts [<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Odd >>]"
)


def lack(data):
    with open_pdf(data) as opened, closing(opened.text_pages()) as pages:
        page = next(pages)
        return lack_of_text(page, page.text())


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (pdf_from_contents([PICTURE]), "no_text_layer"),
        (pdf_from_contents([PICTURE + STAMP]), "no_text_layer"),
        (in_a_form(PICTURE), "no_text_layer"),
        (pdf_from_contents([b"".join(b"%d 9 3 5 re f " % x for x in range(200))]), "no_text_layer"),
        (in_a_form(PICTURE, scale=0.2), ""),
        (pdf_from_contents([PICTURE + b"3 Tr " + STAMP]), ""),
        (pdf_from_contents([PICTURE + typed(letter("parcel") * 4)]), ""),
        (pdf([""]), ""),
    ],
    ids=["picture", "stamped", "in a form", "outlines", "logo", "read already", "letterhead", "blank"],
)
def test_which_pages_need_ocr(data, expected):
    assert lack(data) == expected


@pytest.mark.parametrize(("shift", "expected"), [(-29, "garbled_text"), (1, "garbled_text"), (0, "")])
def test_a_font_without_a_map_is_garbled_unless_its_codes_are_asciis(shift, expected):
    words = "Invoice Number Delivery Quantity Garden Spade Gloves Total Amount Payable Within Thirty"
    codes = "".join(f"{ord(sign) + shift * (sign != ' '):04x}" for sign in words).encode()
    assert lack(pdf_from_contents([b"BT /F 9 Tf 20 700 Td <%s> Tj ET" % codes], font=UNMAPPED)) == expected


@needs_tesseract
@pytest.mark.parametrize("degrees", [90, 180, 270, 12, 215])
def test_a_page_is_read_however_it_is_turned(degrees):
    page = printed(letter("harmonica")).crop((100, 100, 900, 400))
    turned = page.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert "sent the harmonica to the address" in recognize(turned)[0].text


@needs_tesseract
def test_a_glance_reads_the_heading_and_the_foot_and_says_that_there_is_more():
    body = "\n".join(
        [letter("parcel")] * 6 + [letter("harmonica")] + [letter("parcel")] * 6 + ["Printed in 1987"]
    )
    with open_pdf(pdf([body], heading="How Deltas Grow")) as opened:
        found, is_all = recognize(sources.pdf_page(opened, 0), glance=True)
    assert (found.title, "1987" in found.text, "harmonica" in found.text) == ("How Deltas Grow", True, False)
    assert not is_all


def test_without_tesseract_ocr_fails(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unreadable) as raised:
        tesseract.read(Image.new("L", (9, 9)), ("eng",))
    assert raised.value.reason == "ocr_failed"


@pytest.mark.parametrize(
    ("script", "expected"),
    [("Cyrillic", ("rus", "ukr")), ("Latin", ("eng", "deu", "vie")), ("Han", ("chi_sim",))],
)
def test_of_many_languages_those_of_the_pages_script_are_tried(script, expected, monkeypatch):
    monkeypatch.setattr(
        tesseract, "_installed", lambda: ["chi_sim", "deu", "eng", "osd", "rus", "ukr", "vie"]
    )
    monkeypatch.setattr(tesseract, "_script", lambda _: script)
    assert tesseract.candidates_for(Image.new("L", (9, 9))) == expected


def test_the_cheap_test_tells_print_from_a_view():
    one_line = printed("Spare key under the blue pot").crop((130, 170, 520, 215))
    pictures = [photographed(letter("parcel")), one_line, landscape(), Image.new("RGB", (900, 600), "white")]
    shown = [sources.picture_page(BytesIO(saved(picture, "JPEG")), 0) is not None for picture in pictures]
    assert shown == [True, True, False, False]


@settings(max_examples=25)
@given(
    st.sampled_from([1, 2, 25, 300, 5000]),
    st.sampled_from([1, 3, 25, 400]),
    st.binary(min_size=16, max_size=16),
)
def test_a_picture_of_any_shape_can_be_prepared(width, height, shades):
    picture = Image.frombytes("L", (4, 4), shades).resize((width, height), Image.Resampling.NEAREST)
    ink.shows_print(picture)
    page = ink.straightened(ink.on_white(picture))
    assert ink.top_and_foot(page, 1).width == page.width
