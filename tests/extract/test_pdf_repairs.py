import pytest

from organizer.extract.pdf_text import is_garbled, mend, page_text
from organizer.extract.pdfium import open_pdf
from tests import documents

JAPANESE_FONT = (
    b"/Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-%s /DescendantFonts [<< /Type /Font "
    b"/Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) "
    b"/Supplement 2 >> /FontDescriptor << /FontName /HeiseiMin-W3 /Flags 6 /FontBBox [0 -140 1000 860] "
    b"/Ascent 860 /Descent -140 >> >>]"
)
JAPANESE = ["春になると庭の桜が咲き", "近所の人が見に来ます。", "夏は川で泳ぎます。"]
LEFT = [
    "Rivers carry silt down to the",
    "sea, where the current slows",
    "and drops its load on a sand-",
    "bank that grows year by year.",
]
RIGHT = [
    "Farmers on the delta wait for",
    "the floods, which renew their",
    "soil and wash out all the salt",
    "that the tides have left there.",
]


def text_of(*drawn: bytes, **options) -> str:
    with open_pdf(documents.pdf_from_contents([b" ".join(drawn)], **options)) as pdf:
        pages = [page_text(page, page.text()) for page in pdf.text_pages()]
    return " ".join(mend(pages)[0].split())


def at(x: float, y: float, text: str, encoding: str = "cp1252", setting: bytes = b"") -> bytes:
    return b"q BT /F 10 Tf %s %g %g Td <%s> Tj ET Q" % (setting, x, y, text.encode(encoding).hex().encode())


def by_rows(*columns: list[str]) -> list[bytes]:
    return [
        at(40 + 180 * place, 700 - 12 * row, column[row])
        for row in range(max(map(len, columns)))
        for place, column in enumerate(columns)
        if row < len(column)
    ]


@pytest.mark.parametrize(
    "drawn",
    [
        b"BT /F 10 Tf 72 700 Td [(by Schr) -110 (\\250) 443 (odinger, in Vienna)] TJ ET",
        b"BT /F 10 Tf 72 700 Td [(by Schro) 443 (\\250) -110 (dinger, in Vienna)] TJ ET",
        at(72, 700, "by Schrodinger, in Vienna") + b" " + at(107, 700, "¨"),
    ],
    ids=["before", "after", "later"],
)
def test_an_accent_joins_the_letter_under_it(drawn: bytes) -> None:
    assert text_of(drawn) == "by Schrödinger, in Vienna"


def test_an_accent_used_as_an_apostrophe_stays() -> None:
    assert text_of(at(72, 700, "it´s l´eau in `code`")) == "it´s l´eau in `code`"


@pytest.mark.parametrize("spacing", [3, 4, 6])
def test_letter_spaced_text_is_closed_up(spacing: int) -> None:
    words = "No boats may be moored at a mill"
    assert text_of(at(40, 700, words, setting=b"%d Tc" % spacing)) == words


def test_a_heading_typed_with_spaces_is_closed_up_and_a_formula_is_not() -> None:
    lines = ["F I N A L   N O T I C E", "y = a + b + c + d", *LEFT[:2], *RIGHT]
    text = text_of(*(at(72, 700 - 14 * row, line) for row, line in enumerate(lines)))
    assert text == " ".join(["FINAL NOTICE", *lines[1:]])


def test_lone_letters_in_cells_or_in_a_garbled_font_stay_apart() -> None:
    assert (
        text_of(*(at(72 + 40 * place, 700, grade) for place, grade in enumerate("ABACDAB")))
        == "A B A C D A B"
    )
    assert is_garbled(
        [text_of(*(at(20, 700 - 12 * row, "r c R P c R b O a W " * 4) for row in range(40)))] * 3
    )


@pytest.mark.parametrize("columns", [[LEFT, RIGHT], [RIGHT, LEFT, RIGHT], [[*LEFT, "It is fertile."], RIGHT]])
def test_columns_drawn_by_rows_are_read_one_after_another(columns: list[list[str]]) -> None:
    heading = "A heading that is wide enough to cross the gutter"
    expected = " ".join([heading, *(line for column in columns for line in column)]).replace("- ", "")
    assert text_of(at(40, 730, heading), *by_rows(*columns)) == expected


def test_a_table_keeps_its_rows() -> None:
    payees = [
        "Payment to the water company",
        "Payment to the garden centre",
        "Refund from the ferry office",
    ] * 2
    notes = [
        "Standing order, every quarter",
        "Card ending 4411, in person",
        "Transfer, ticket not travelled",
    ] * 2
    assert text_of(*by_rows(payees, notes)) == " ".join(map(" ".join, zip(payees, notes, strict=True)))


def test_lam_alef_is_turned_back_and_the_article_is_not() -> None:
    glyphs = {"a": "ا", "b": "ل", "c": "س", "d": "لا", "e": "م"}
    pairs = " ".join(f"<{ord(code):x}> <{text.encode('utf-16-be').hex()}>" for code, text in glyphs.items())
    table = f"1 begincodespacerange <00> <ff> endcodespacerange 5 beginbfchar {pairs} endbfchar".encode()
    stream = b"<< /Length %d >>\nstream\n%s\nendstream" % (len(table), table)
    font = b"/Subtype /Type1 /BaseFont /Helvetica /ToUnicode 7 0 R"
    assert text_of(at(72, 700, "edcba"), font=font, more=[stream]) == "السلام"


def test_vertical_japanese_is_read_from_the_right() -> None:
    columns = [at(500 - 16 * place, 700, text, "utf-16-be") for place, text in enumerate(JAPANESE)]
    assert text_of(*columns, font=JAPANESE_FONT % b"V").split() == JAPANESE


def test_vertical_japanese_in_two_tiers_and_drawn_across() -> None:
    glyphs = [
        at(500 - 16 * place, top - 10 * row, text[row], "utf-16-be")
        for top in (700, 550)
        for row in range(11)
        for place, text in enumerate(JAPANESE)
        if row < len(text)
    ]
    assert text_of(*glyphs, font=JAPANESE_FONT % b"H").split() == JAPANESE * 2


@pytest.mark.parametrize("turn", [b"", b"0 1 -1 0 760 0 cm"], ids=["upright", "turned"])
def test_level_japanese_stays(turn: bytes) -> None:
    lines = [at(72, 700 - 16 * row, text, "utf-16-be") for row, text in enumerate(JAPANESE)]
    assert sorted(text_of(turn, *lines, font=JAPANESE_FONT % b"H").split()) == sorted(JAPANESE)


def test_notes_are_read_and_links_are_not() -> None:
    notes = [b"/Text /Contents (Ask the roofer)", b"/Link /Contents (a link)", b"/FreeText /Contents (Paid)"]
    page = b"/Annots [%s]" % b" ".join(b"<< /Rect [9 9 90 30] /Subtype %s >>" % note for note in notes)
    assert text_of(at(72, 700, "Estimate"), page=page) == "Estimate Ask the roofer Paid"


def test_a_filled_form_gives_its_values_but_no_password() -> None:
    widget = b"<< /Type /Annot /Subtype /Widget /Rect [9 9 90 30] %s >>"
    objects = [
        widget % b"/FT /Tx /T (name) /V (Ada Quill)",
        widget % b"/Parent 11 0 R",
        widget % b"/FT /Btn /T (agree) /V /Yes",
        widget % b"/FT /Tx /T (pin) /Ff 8192 /V (tulip77)",
        b"<< /FT /Tx /T (town) /V <feff%s> /Kids [8 0 R] >>" % "Łódź".encode("utf-16-be").hex().encode(),
    ]
    catalog, page = (
        b"/AcroForm << /Fields [7 0 R 11 0 R 9 0 R 10 0 R] >>",
        b"/Annots [7 0 R 8 0 R 9 0 R 10 0 R]",
    )
    assert text_of(at(72, 700, "Name"), catalog=catalog, page=page, more=objects) == "Name Ada Quill Łódź"
    assert text_of(at(72, 700, "Name"), page=b"/Annots [7 0 R]", more=objects) == "Name Ada Quill"
