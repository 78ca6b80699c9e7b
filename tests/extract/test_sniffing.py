import gzip
import random
import subprocess
import sys

import pytest

from organizer.errors import Reason, Unreadable
from organizer.extract import extract, is_document
from organizer.extract.reasons import describe
from organizer.extract.sniff import HEAD_SIZE
from tests import documents

TEXT = "Pruning roses\n\nCut above a bud that faces outward."
NOISE = random.Random(0).randbytes(4000)
SAMPLES = {
    "pdf": documents.pdf([TEXT]),
    "docx": documents.docx(TEXT),
    "odt": documents.odt(TEXT),
    "epub": documents.epub([TEXT]),
    "rtf": documents.rtf(TEXT),
    "html": documents.html(TEXT),
    "mail": documents.eml(TEXT, "Pruning roses"),
    "text": TEXT.encode(),
}


@pytest.mark.parametrize("name", ["nameless", "REPORT.PDF", "letter.doc", "notes.txt"])
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_file_is_read_as_what_it_holds(kind: str, name: str) -> None:
    assert is_document(SAMPLES[kind][:HEAD_SIZE], name)
    extracted = extract(SAMPLES[kind], name)
    assert (extracted.format, extracted.title) == (kind, "Pruning roses")
    assert "faces outward" in extracted.text


@pytest.mark.parametrize(
    "head",
    [
        b"\x89PNG\r\n\x1a\n" + NOISE,
        b"\xff\xd8\xff\xe0\0\x10JFIF" + NOISE,
        b"\0\0\0\x18ftypmp42" + NOISE,
        b"\x7fELF\2\1\1" + bytes(200),
        b"RIFF\x24\x08\0\0WAVEfmt " + b"\x80\x85\x7b" * 700,
        gzip.compress(NOISE),
        documents.zipped({"holiday/a.txt": TEXT}),
        b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg><path d="M 0 0"/></svg>',
        b"%!PS-Adobe-3.0\n0 0 moveto",
    ],
    ids=["png", "jpeg", "video", "program", "sound", "gzip", "zip", "svg", "postscript"],
)
def test_other_files_are_not_documents(head: bytes) -> None:
    assert not is_document(head, "download")
    with pytest.raises(Unreadable, match=Reason.NOT_A_DOCUMENT):
        extract(head, "download", opening=True)


@pytest.mark.parametrize(
    ("data", "name", "reason"),
    [
        (b"", "a.pdf", "empty file"),
        (b" \n\n", "a.txt", "no text"),
        (NOISE, "a.pdf", "damaged PDF"),
        (SAMPLES["pdf"][:60], "a", "damaged PDF"),
        (documents.locked_pdf(), "a.pdf", "password-protected"),
        (SAMPLES["docx"][:-80], "a.docx", "damaged file"),
        (NOISE, "a.doc", "damaged Office file"),
        (b'{"cells": [', "a.ipynb", "damaged notebook"),
        (documents.zipped({"a.txt": TEXT}), "a.docx", "not a document"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gives_its_reason(data: bytes, name: str, reason: str) -> None:
    assert is_document(data[:HEAD_SIZE], name)
    with pytest.raises(Unreadable) as raised:
        extract(data, name)
    assert describe(raised.value.reason, raised.value.format) == reason


def test_text_about_the_pdf_signature_is_text() -> None:
    assert extract(b"Every such file starts with %PDF-1.4 or the like.", "notes.txt").format == "text"


def test_text_with_control_characters_for_separators_is_text() -> None:
    assert extract(b"one\x02two\x02six\x02ten", "list").text == "one two six ten"


def test_plain_text_loads_no_other_parser() -> None:
    script = (
        "import sys; from organizer.extract import extract, scans; extract(b'Some words', 'a');"
        "print(*{'pypdfium2', 'office_oxide', 'selectolax', 'striprtf', 'email.parser'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
