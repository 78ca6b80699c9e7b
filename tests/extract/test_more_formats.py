"""Outlook, iWork, MOBI, DjVu, and what a spreadsheet shows."""

import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from compressed_rtf import compress
from hypothesis import given, settings
from hypothesis import strategies as st
from office_oxide import XlsxWriter

from organizer.errors import Reason, Unreadable
from organizer.extract import extract
from organizer.extract.reasons import describe
from organizer.extract.shown_cells import Cell, binary_cells, with_shown_forms
from organizer.extract.zip_parts import Parts
from tests import documents


def outlook(body: dict[str, bytes]) -> bytes:
    sent = struct.pack("<HH4xQ", 0x40, 0x39, 133_549_776_000_000_000)
    code_page = struct.pack("<HH4xQ", 3, 0x3FFD, 1250)
    first, second = "__attach_version1.0_#00000000/", "__attach_version1.0_#00000001/"
    streams = {
        "*0037001F": "Růže".encode("utf-16-le"),
        "*0C1A001F": "Ada Quill".encode("utf-16-le"),
        f"{first}*3707001E": b"bill.pdf",
        f"{first}*37010102": documents.pdf(["Boiler service"]),
        f"{second}*3701000D/*1000001E": b"Forwarded words",
        "__properties_version1.0": bytes(32) + sent + code_page,
        **body,
    }
    return documents.compound_file(
        {name.replace("*", "__substg1.0_"): data for name, data in streams.items()}
    )


def mobi(*records: bytes, compression: int = 2, encryption: int = 0) -> bytes:
    stated = struct.pack(">II9sII9s", 100, 17, b"Ada Quill", 503, 17, b"Rose care")
    header = bytearray(248) + b"EXTH" + struct.pack(">II", 12 + len(stated), 2) + stated
    struct.pack_into(
        ">H6xH2xH2x4sI4xI", header, 0, compression, len(records), encryption, b"MOBI", 232, 65001
    )
    header[243] = 3
    parts = [bytes(header), *(record + b"\0" + b"xy\x83" for record in records)]
    first = 78 + 8 * len(parts)
    starts = b"".join(struct.pack(">I4x", first + sum(map(len, parts[:n]))) for n in range(len(parts)))
    return struct.pack(">60s8s8xH", b"book", b"BOOKMOBI", len(parts)) + starts + b"".join(parts)


def pages() -> bytes:
    """One text storage, "Rose care\\nha ha ha ha", whose end is a copy that overlaps itself."""
    text = b"Rose care\nha "
    message_size = 2 + len(text) + 8
    info = b"\x08\xd1\x0f\x18" + bytes([message_size])
    header = b"\x08\x01\x12" + bytes([len(info)]) + info
    literal = bytes([len(header)]) + header + b"\x1a" + bytes([message_size - 2]) + text
    block = bytes([len(literal) + 8, len(literal) - 1 << 2]) + literal + b"\x11\x03"
    return documents.zipped({"Index/Document.iwa": b"\0" + len(block).to_bytes(3, "little") + block})


BOOK = mobi(b"<p>ros\x02\xc3\xa9s\xe1nd ", b"thorn, " + (0x8000 | 7 << 3 | 2).to_bytes(2) + b"</p>")


@pytest.mark.parametrize(
    "body",
    [
        {"*1000001E": "žluťoučký kůň".encode("cp1250")},
        {"*10130102": "<p>žluťoučký <b>kůň</b></p>".encode()},
        {"*10090102": compress(documents.rtf("žluťoučký kůň"))},
    ],
    ids=["plain", "html", "rtf"],
)
def test_an_outlook_message(body: dict[str, bytes]) -> None:
    message = extract(outlook(body), "download")
    assert (message.format, message.title) == ("mail", "Růže")
    assert message.metadata == {"from": "Ada Quill", "date": "2024-03-15"}
    for words in "žluťoučký kůň", "Forwarded words", "\x1cbill.pdf\nBoiler service":
        assert words in message.text


def test_a_mobi_book() -> None:
    book = extract(BOOK, "a")
    assert (book.text, book.title, book.metadata) == (
        "rosés and thorn, thorn",
        "Rose care",
        {"author": "Ada Quill"},
    )
    with pytest.raises(Unreadable, match=Reason.COPY_PROTECTED):
        extract(mobi(b"x", encryption=2), "a")
    with pytest.raises(Unreadable, match=Reason.UNKNOWN_COMPRESSION):
        extract(mobi(b"x", compression=17480), "a")


def test_pages_new_and_old() -> None:
    assert extract(pages(), "a").text == "Rose care\nha ha ha ha"
    source = "<d><section-prototypes><p>Filler</p></section-prototypes><p>Rose <span>ca</span>re<br/></p></d>"
    assert (
        extract(documents.zipped({"index.xml": source, "buildVersionHistory.plist": ""}), "a.pages").text
        == "Rose care"
    )


@pytest.mark.skipif(not shutil.which("djvused"), reason="DjVuLibre is not installed")
def test_djvu(tmp_path: Path) -> None:
    (tmp_path / "a.pbm").write_bytes(b"P4 16 16\n" + bytes(32))
    (tmp_path / "text").write_text('(page 0 0 16 16 "Rose care")')
    subprocess.run(["cjb2", "a.pbm", "a.djvu"], cwd=tmp_path, check=True)
    subprocess.run(["djvused", "a.djvu", "-s", "-e", "select 1; set-txt text"], cwd=tmp_path, check=True)
    book = extract((tmp_path / "a.djvu").read_bytes(), "a")
    assert (book.text.strip(), book.format, book.pages) == ("Rose care", "djvu", 1)


def test_a_missing_reader_costs_only_its_formats(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "office_oxide", None)
    for data, reader in (b"AT&TFORM\0\0", "djvutxt"), (documents.docx("Roses"), "office-oxide"):
        with pytest.raises(Unreadable) as raised:
            extract(data, "a")
        assert reader in describe(raised.value.reason, raised.value.format)
    assert extract(documents.odt("Roses"), "a").text.strip() == "Roses"


@pytest.mark.parametrize(
    ("code", "value", "plain", "shown"),
    [
        ("mm/dd/yyyy", 45366, "2024-03-15", "03/15/2024"),
        ("[$-409]d\\ mmmm\\ yyyy", 45366, "2024-03-15", "15 March 2024"),
        ("d.m.yy h:mm AM/PM", 45366.6, "2024-03-15 14:24:00", "15.3.24 2:24 PM"),
        ('yyyy"年"m"月"', 45366, "2024-03-15", "2024年3月"),
        ("0000000", 48213, "48213", "0048213"),
    ],
)
def test_a_cell_as_it_is_shown(code: str, value: float, plain: str, shown: str) -> None:
    assert with_shown_forms(f"Due\t{plain}\t7", [Cell(value, code, False)]) == f"Due\t{shown} ({plain})\t7"


def test_a_workbook_shows_its_dates_and_amounts() -> None:
    book = XlsxWriter()
    book.set_cell_styled(book.add_sheet("Bills"), 0, 0, 1, True)
    parts = Parts(book.to_bytes())
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    files = {name: parts.read(name) for name in parts.names} | {
        "xl/styles.xml": f"<styleSheet {space}><numFmts>"
        '<numFmt numFmtId="164" formatCode="dd.mm.yyyy"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="4"/></cellXfs></styleSheet>',
        "xl/worksheets/sheet1.xml": f'<worksheet {space}><sheetData><row r="1"><c r="A1" s="1"><f>D1</f>'
        '<v>45366</v></c><c r="B1" s="2"><v>1234.5</v></c></row></sheetData></worksheet>',
    }
    assert extract(documents.zipped(files), "a.xlsx").text == "Bills\n15.03.2024 (2024-03-15)\t1,234.50"


def test_the_cells_of_a_binary_workbook() -> None:
    records = [
        (0x41E, struct.pack("<HHB", 164, 5, 0) + b"d/m/y"),
        (0xE0, struct.pack("<HH", 0, 164)),
        (0x203, struct.pack("<4xHd", 0, 45366.5)),
        (0x27E, struct.pack("<4xHi", 0, 45367 << 2 | 2)),
    ]
    stream = b"".join(struct.pack("<HH", kind, len(record)) + record for kind, record in records)
    cells = binary_cells(documents.compound_file({"Workbook": stream}))
    assert cells == [Cell(45366.5, "d/m/y", False), Cell(45367, "d/m/y", False)]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from([0, 1, 2]), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_any_damage_gives_text_or_a_reason(kind: int, place: float, damage: bytes) -> None:
    data = [BOOK, outlook({}), Parts(pages()).read("Index/Document.iwa")][kind]
    start = int(place * len(data))
    data = data[:start] + damage + data[start + len(damage) :]
    try:
        assert extract(documents.zipped({"Index/Document.iwa": data}) if kind == 2 else data, "a").text
    except Unreadable as error:
        assert error.reason in Reason
