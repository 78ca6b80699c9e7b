"""Whatever a file holds, the outcome is tidy text or a reason."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.errors import Unreadable
from organizer.extract import extract
from organizer.text.words import normalize
from tests import documents

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

TEXT = "Pruning roses\nCut above a bud, très gently."
SOUND_FILES = [
    documents.pdf([TEXT, TEXT], "Roses", "Roses"),
    documents.docx(TEXT),
    documents.odt(TEXT),
    documents.epub([TEXT]),
    documents.rtf(TEXT),
    documents.html(TEXT),
    documents.eml(TEXT, "Très bien"),
]
OPENINGS = ["", "{\\rtf1", "From: a\nSubject: b\nContent-Type: ", '{"cells": [', "<?xml ", "---\ntitle: "]
MARKUP = [
    *'{}[]()<>$%`\\\n\r\f #:="',
    *("```", "<!--", "<p>", "<title>", "&#xD800;", "&#12;", "\\begin{document}", "\\title", "\\u-1", "\\uc"),
    *("\\'e9", "\\bin9", ".. ", "=?utf-8?b?", "=?x?q?=FF", "?=", "multipart/mixed; boundary=b\n", "\n--b\n"),
    *("text/html; charset=", "; name*=x''%FF", "word", "é", "模"),
]
WORDS = ["rose", "crème", "Straße", "роза", "ρόδο", "薔薇", "🌹", "R&D", "a<b", "{x}", "C:\\dir"]
NAMES = ["a", "a.md", "a.tex", "a.rst", "a.html", "a.xml", "a.ipynb", "a.bib", "a.csv", "a.pdf", "a.doc"]


def check(data: bytes, name: str) -> None:
    try:
        extracted = extract(data, name)
    except Unreadable as reason:
        assert str(reason)
        return
    text = extracted.text.replace("\f", "\n") if extracted.format == "pdf" else extracted.text
    text = text.replace("\x1c", "\n") if extracted.format in ("mail", "archive") else text
    assert text.strip()
    assert not re.search("[\0-\x08\x0b-\x1f]", text)
    assert normalize(text) == text
    assert extracted.title == " ".join(extracted.title.split())


@seeded
@given(st.binary(max_size=300), st.sampled_from(NAMES))
def test_any_bytes(data: bytes, name: str) -> None:
    check(data, name)


@seeded
@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(MARKUP), max_size=30), st.sampled_from(NAMES))
def test_any_jumble_of_markup(opening: str, pieces: list[str], name: str) -> None:
    check((opening + "".join(pieces)).encode(), name)


@seeded
@given(st.sampled_from(SOUND_FILES), st.floats(0, 1), st.binary(max_size=8), st.booleans())
def test_any_damage_to_a_sound_file(data: bytes, place: float, damage: bytes, truncated: bool) -> None:
    start = int(place * len(data))
    check(data[:start] + damage + (b"" if truncated else data[start + len(damage) :]), "a")


@seeded
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=20))
def test_words_survive_every_container(words: list[str]) -> None:
    text = " ".join(words)
    for data in documents.docx(text), documents.odt(text), documents.rtf(text), documents.html(text):
        assert extract(data, "a").text.split() == words
