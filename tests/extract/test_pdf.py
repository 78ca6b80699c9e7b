import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.extract import extract, pdf, result
from organizer.extract.opening import opening_of
from organizer.extract.pdf_text import is_garbled, mend
from tests import documents, scans

BODY = "Rivers carry silt to the sea.\nDeltas grow where they slow.\nFloods renew the soil."


def text_of(*pages: str) -> str:
    return extract(documents.pdf(pages), "a.pdf").text


def title_of(*contents: bytes, stated: str | None = None) -> str:
    return extract(documents.pdf_from_contents([b" ".join(contents)], stated), "a.pdf").title


def line(text: str, size: int, height: int) -> bytes:
    return b"BT /F %d Tf 72 %d Td (%s) Tj ET" % (size, height, text.encode())


PARAGRAPH = b" ".join(line("ordinary words in a row,", 10, 600 - 12 * row) for row in range(30))


def test_form_feeds_separate_pages_blank_ones_included() -> None:
    assert text_of("one\ntwo", "", "three") == "one\ntwo\f\fthree"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("about clus-\ntering data", "about clustering data"),
        ("a well-\nknown fact", "a well-known fact"),
        ("the Anglo-\nSaxon kings", "the Anglo-Saxon kings"),
        ("state-of-the-\nart tools", "state-of-the-art tools"),
        ("Fault-tolerant or not fault-\ntolerant", "Fault-tolerant or not fault-tolerant"),
        ("JavaScript and Java-\nScript", "JavaScript and JavaScript"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_in_a_compound(written: str, read: str) -> None:
    assert text_of(written) == read


def test_ligature_codes_of_bitmap_fonts_are_spelt_out() -> None:
    assert mend(["the \x0crst e\x0ecient \row\r\nis o\x0b"]) == ["the first efficient flow\r\nis o\x0b"]


def test_a_footnote_mark_leaves_its_word_but_a_digit_stays() -> None:
    content = b"BT /F 10 Tf 72 700 Td (sha256 is here) Tj /F 6 Tf 3 Ts (1) Tj ET"
    assert extract(documents.pdf_from_contents([content]), "a").text == "sha256 is here 1"


@pytest.mark.parametrize(
    "stated", [None, "Untitled", "Microsoft Word - draft3.doc", "paper.dvi", "main_v2", "An older paper"]
)
def test_the_largest_type_beats_metadata_that_the_page_does_not_show(stated: str | None) -> None:
    heading = line("How Deltas", 18, 720), line("Grow", 18, 700)
    assert title_of(line("Draft of May", 8, 760), *heading, PARAGRAPH, stated=stated) == "How Deltas Grow"


def test_metadata_that_the_page_shows_beats_a_masthead() -> None:
    top = line("River Monthly", 30, 750), line("HOW DELTAS GROW", 16, 700)
    assert title_of(*top, PARAGRAPH, stated="How Deltas Grow") == "How Deltas Grow"


def test_metadata_serves_when_the_page_has_no_heading() -> None:
    assert title_of(PARAGRAPH, stated="How Deltas Grow") == "How Deltas Grow"
    assert title_of(PARAGRAPH) == ""


def test_a_title_loses_its_footnote_mark() -> None:
    assert title_of(b"BT /F 18 Tf 72 700 Td (Deltas) Tj /F 9 Tf 6 Ts (1) Tj 0 Ts ET", PARAGRAPH) == "Deltas"


def test_a_stamp_up_the_margin_is_not_the_title() -> None:
    stamp = b"BT /F 24 Tf 0 1 -1 0 30 200 Tm (Preprint server copy) Tj ET"
    assert title_of(stamp, line("How Deltas Grow", 16, 700), PARAGRAPH) == "How Deltas Grow"


def test_a_title_written_after_the_body_is_found() -> None:
    parts = line("Abstract", 12, 620), PARAGRAPH, line("How Deltas Grow", 16, 700)
    assert title_of(*parts) == "How Deltas Grow"


PICTURE = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def test_a_stamp_on_every_page_is_no_text_layer() -> None:
    found = pdf.read(documents.pdf_from_contents([PICTURE + scans.STAMP] * 9))
    assert (found.reason, found.scans, found.title) == ("no_text_layer", tuple(range(9)), "")


def test_slides_on_a_background_are_readable_without_ocr() -> None:
    slides = [PICTURE + scans.typed(f"Slide {number} says something of its own. " * 3) for number in range(6)]
    assert pdf.read(documents.pdf_from_contents(slides)).reason == ""


def test_text_that_is_all_lone_letters_needs_ocr_and_is_not_kept() -> None:
    found = pdf.read(documents.pdf(["r c R P c R b O S a W Q " * 60] * 6))
    assert (found.reason, found.text.strip(), len(found.scans)) == ("garbled_text", "", 6)


def test_readable_pages_behind_garbled_ones_are_read() -> None:
    garbled = ["r c R P c R b O S a W Q " * 60] * 12
    assert pdf.read(documents.pdf(garbled)).scans == tuple(range(12))
    found = pdf.read(documents.pdf([*garbled, BODY]))
    assert (found.scans, found.text.split("\f")[-1]) == (tuple(range(12)), BODY)


def test_ocr_of_a_very_long_scan_stops_at_the_limit_and_says_so(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(pdf, "MOST_SCANNED_PAGES", 10)
    found = pdf.read(documents.pdf_from_contents([PICTURE] * 12))
    assert (len(found.scans), found.note) == (10, "OCR stops after 10 pages")


@pytest.mark.parametrize(
    ("page", "garbled"),
    [
        ("\x1a\x1b \x19\x12 \x1c\x05\x15 " * 50, True),
        ("\ue012\ue013\ue044 " * 50, True),
        ("模 型 在 这 里 " * 200, False),
        ("1 2 3 4 5 6 7 " * 200, False),
        ("Привет, это обычный текст. " * 50, False),
    ],
    ids=["controls", "private", "chinese", "digits", "russian"],
)
def test_what_counts_as_garbled(page: str, garbled: bool) -> None:
    assert is_garbled([page] * 5) == garbled


def test_a_long_document_is_cut_short_and_says_so(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(result, "LONGEST_TEXT", 100)
    monkeypatch.setattr(pdf, "_LONGEST_RAW_TEXT", 200)
    extracted = extract(documents.pdf([BODY] * 9), "a.pdf")
    assert len(extracted.text) == 100
    assert extracted.note.startswith("cut short")


PAGE = st.builds(
    lambda line, times: "\n".join([line] * times),
    st.sampled_from(["fault-\ntolerant rivers and their deltas", "fault-tolerant   silt", BODY]),
    st.sampled_from([0, 1, 10, 18]),
)


@settings(max_examples=40)
@given(st.lists(PAGE, max_size=11))
def test_reading_on_never_changes_the_opening(pages: list[str]) -> None:
    data = documents.pdf([BODY, *pages])
    start, whole = pdf.read(data, opening=True), pdf.read(data)
    assert (opening_of(start.text), start.title) == (opening_of(whole.text), whole.title)
    assert whole.text.startswith(start.text)
    assert (start.partial, whole.partial, start.pages) == (start.text != whole.text, False, len(pages) + 1)


def test_an_opening_is_three_full_pages_or_more_sparse_ones() -> None:
    def pages_read(page: str) -> int:
        return len(pdf.read(documents.pdf([page] * 20), opening=True).text.split("\f"))

    assert [pages_read("\n".join([BODY] * times)) for times in (15, 6, 1)] == [3, 6, 8]
