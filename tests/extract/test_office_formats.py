import pytest
from office_oxide import PptxWriter, XlsxWriter

from organizer.errors import Reason, Unreadable
from organizer.extract import extract, zip_parts
from tests import documents


@pytest.mark.parametrize(("stated", "title"), [("Rose care", "Rose care"), ("Document1", "Pruning")])
def test_a_stated_title_wins_unless_it_is_a_placeholder(stated: str, title: str) -> None:
    text = "Pruning\nCut them."
    for data in documents.docx(text, stated), documents.odt(text, stated), documents.epub([text], stated):
        assert extract(data, "a").title == title


def test_spreadsheet() -> None:
    book = XlsxWriter()
    book.set_cell(book.add_sheet("Plants"), 0, 0, "climbing rose")
    extracted = extract(book.to_bytes(), "a")
    assert (extracted.format, extracted.title) == ("xlsx", "")
    assert "climbing rose" in extracted.text


def test_slides() -> None:
    deck = PptxWriter()
    slide = deck.add_slide()
    deck.set_slide_title(slide, "Rose care")
    deck.add_slide_text(slide, "Cut them.")
    extracted = extract(deck.to_bytes(), "a")
    assert (extracted.format, extracted.title) == ("pptx", "Rose care")
    assert "Cut them." in extracted.text


@pytest.mark.parametrize(("body", "kind"), [("text", "odt"), ("spreadsheet", "ods"), ("presentation", "odp")])
def test_opendocument_keeps_words_whole_and_apart(body: str, kind: str) -> None:
    markup = (
        "<text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>"
        "<text:p>Prun<text:span>ing</text:span><text:s/>roses<text:note><text:note-citation>1"
        "</text:note-citation><text:p>gently</text:p></text:note></text:p><text:p>now</text:p>"
    )
    extracted = extract(documents.opendocument(markup, body), "a")
    assert (extracted.format, extracted.text.split()) == (kind, ["Pruning", "roses", "gently", "now"])


def test_locked_opendocument() -> None:
    with pytest.raises(Unreadable, match=Reason.PASSWORD_PROTECTED):
        extract(documents.opendocument("", manifest="<file-entry><encryption-data/></file-entry>"), "a.odt")


def test_a_books_chapters_come_in_reading_order() -> None:
    assert extract(documents.epub(["first", "second", "third"]), "a").text.split() == [
        "first",
        "second",
        "third",
    ]


def test_a_book_is_copy_protected_only_if_its_chapters_are_encrypted() -> None:
    def book(part: str) -> bytes:
        listing = f'<encryption><CipherReference URI="{part}"/></encryption>'
        return documents.epub(["first"], extra_parts={"META-INF/encryption.xml": listing})

    assert extract(book("book/font.otf"), "a").text == "first"
    with pytest.raises(Unreadable, match=Reason.COPY_PROTECTED):
        extract(book("book/part%200.xhtml"), "a")


def test_unpacking_stops_at_the_limit(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(zip_parts, "LARGEST_UNPACKED", 10_000)
    text = "rose " * 1500
    for data in documents.docx(text * 2), documents.odt(text * 2), documents.epub([text, text]):
        with pytest.raises(Unreadable, match=Reason.UNPACKS_TOO_LARGE):
            extract(data, "a")


def test_rtf_beyond_ascii() -> None:
    assert extract(documents.rtf("Růže 薔薇 🌹"), "a").text == "Růže 薔薇 🌹"
    source = (
        b"{\\rtf1\\ansi\\ansicpg1251{\\info{\\title \\'d0\\'ee\\'e7\\'fb}}" + "Привет".encode("cp1251") + b"}"
    )
    assert (extract(source, "a").title, extract(source, "a").text) == ("Розы", "Привет")


def test_rtf_keeps_footnotes_and_drops_link_targets_and_pictures() -> None:
    source = (
        rb'{\rtf1 See {\field{\*\fldinst{HYPERLINK "http://x.org"}}{\fldrslt{\ul this}}}'
        rb"{\footnote gently} {\pict\pngblip " + b"ab" * 100 + rb"}now}"
    )
    assert extract(source, "a").text.split() == ["See", "this", "gently", "now"]


def test_japanese_rtf_whose_second_bytes_are_ascii() -> None:
    source = rb"{\rtf1\ansi\ansicpg932 \'83e\'83X\'83g \'83\\\'83" + b"\r\n" + rb"t\'83g\'82\'cctest}"
    assert extract(source, "a").text == "テスト ソフトのtest"
