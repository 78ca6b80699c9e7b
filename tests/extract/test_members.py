"""Files inside archives and attached to mail."""

import gzip
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.errors import Reason, Unreadable
from organizer.extract import extract, is_document, members
from organizer.extract.result import MEMBER_BREAK
from tests import documents

FILES = {
    "minutes.docx": documents.docx("Roses were pruned"),
    "bills/März.pdf": documents.pdf(["Boiler service"]),
    "broken.pdf": b"%PDF-1.4 and no more",
    "bud.png": b"\x89PNG\r\n\x1a\n" + bytes(99),
}
TEXTS = {
    "minutes.docx": "Roses were pruned",
    "bills/März.pdf": "Boiler service",
    "broken.pdf": "",
    "bud.png": "",
}
ARCHIVES = {"zip": documents.zipped(FILES)} | {
    f"tar {compression}": documents.tarred(FILES, compression) for compression in ("", "gz", "bz2", "xz")
}


def members_of(data: bytes, name: str = "download") -> dict[str, str]:
    sections = (section.partition("\n") for section in extract(data, name).text.split(MEMBER_BREAK)[1:])
    return {member: text.strip() for member, _, text in sections}


def mail_with(files: dict[str, bytes]) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.com", "Papers"
    message.set_content("See attached")
    for name, content in files.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


@pytest.mark.parametrize("kind", ARCHIVES)
def test_each_member_is_read_under_its_name(kind: str) -> None:
    assert members_of(ARCHIVES[kind]) == TEXTS
    assert extract(ARCHIVES[kind], "download").format == "archive"
    assert not is_document(ARCHIVES[kind], "download")


def test_a_lone_compressed_file() -> None:
    assert members_of(gzip.compress(b"# Roses\n[care](http://a.example)"), "notes.md.gz") == {
        "notes.md": "Roses\ncare"
    }


def test_hidden_members_and_programs_are_not_opened() -> None:
    files = {".git/config": "hidden", "__MACOSX/._a.txt": "hidden", "a.txt": "seen"}
    assert members_of(documents.zipped(files)) == {"a.txt": "seen"}
    with pytest.raises(Unreadable, match=Reason.NOT_A_DOCUMENT):
        extract(documents.zipped(files), "tool.jar")


def test_attachments_follow_the_message_and_are_no_part_of_its_opening() -> None:
    data = mail_with(FILES).as_bytes()
    assert members_of(data) == TEXTS
    opening = extract(data, "a.eml", opening=True)
    assert opening.partial
    assert extract(data, "a.eml").text.partition(MEMBER_BREAK)[0] == opening.text


def test_a_text_attachment_is_read_in_its_declared_encoding() -> None:
    message = mail_with({})
    message.add_attachment("kůň", charset="iso-8859-2", filename="a.txt")
    assert members_of(message.as_bytes()) == {"a.txt": "kůň"}


def test_nesting_stops_at_the_limit() -> None:
    third = documents.zipped({"c.txt": "three", "d.zip": documents.zipped({"d.txt": "four"})})
    data = documents.tarred({"a.eml": mail_with({"b.zip": third}).as_bytes()})
    assert members_of(data)["a.eml/b.zip/c.txt"] == "three"
    assert "four" not in extract(data, "a").text
    assert extract(data, "a").note == "files packed more than 3 deep were not read"


def test_the_limits_on_size_and_number_are_shared_and_noted(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(members, "LARGEST_UNPACKED", 30_000)
    monkeypatch.setattr(members, "MOST_MEMBERS", 5)
    files = {"a": b"one " * 5000, "b": b"two " * 5000, "c": b"three"}
    assert [text[:5] for text in members_of(documents.zipped(files)).values()] == ["one o", "", "three"]
    bomb = extract(gzip.compress(b"word " * 100_000), "a.gz")
    assert "word" not in bomb.text and "past the limit" in bomb.note
    many = documents.zipped({name: documents.zipped(dict.fromkeys("xyz", "word")) for name in "ab"})
    assert extract(many, "a").text.count("word") == 3
    assert "only its first" in extract(many, "a").note


def test_an_archive_that_is_cut_short_gives_what_it_has() -> None:
    data = documents.tarred({"a.txt": b"whole", "b.txt": b"lost " * 999})[:2000]
    assert members_of(data)["a.txt"] == "whole"
    assert extract(data, "a").note.startswith("damaged")


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.sampled_from(sorted(ARCHIVES)), st.floats(0, 1), st.binary(max_size=8))
def test_any_damage_gives_text_or_a_reason(kind: str, place: float, damage: bytes) -> None:
    data = ARCHIVES[kind]
    start = int(place * len(data))
    try:
        assert extract(data[:start] + damage + data[start + len(damage) :], "a").text
    except Unreadable as error:
        assert error.reason in Reason
