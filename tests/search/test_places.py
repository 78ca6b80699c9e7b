import os
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.errors import UsageError
from organizer.index.fulltext.conditions import Match, Spelling
from organizer.search.highlight import Highlighter
from organizer.search.places import reading_start
from organizer.search.viewer import page_command
from organizer.text.words import searchable
from tests.documents import pdf, zipped

FILLER = "Nothing of interest is said in this sentence, which only takes up room.\n"
FILES = {
    "paper.pdf": pdf(["A lease is signed.\n" * 30] * 3 + [FILLER * 4 + "The lease expiry is checked."]),
    "book.txt": "Notes\n\n" + ("The anchor holds.\n" + FILLER) * 1500 + "Then the anchor chain broke.",
    "titled.md": f"# Orchard Pruning\n\n{FILLER * 5}Orchard Pruning\n{FILLER * 5}Pruning is done in winter.",
    "only.md": f"# Glacier Retreat\n\n{FILLER * 5}Abstract\nWe measured the ice.",
    "box.zip": zipped({"a.txt": FILLER, "in/b.pdf": pdf([FILLER, "The marzipan is on the second page."])}),
}


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of(FILES)


@pytest.mark.parametrize(
    ("query", "passage", "page", "member"),
    [
        ("lease expiry", "lease expiry is checked", 4, None),
        ("anchor chain", "anchor chain broke", None, None),
        ("orchard pruning", "Pruning is done", None, None),
        ("glacier", "Glacier Retreat", None, None),
        ("name:only", "Abstract", None, None),
        ("marzipan", "marzipan is", 2, "in/b.pdf"),
    ],
)
def test_the_best_passage(searcher, query, passage, page, member):
    (hit,) = searcher.search(query, 5).hits
    assert searcher.view.text(searcher.view.documents[hit.path]).startswith(passage, hit.offset)
    assert passage in hit.snippet
    assert (hit.page, hit.member) == (page, member)


@pytest.mark.parametrize(
    ("before", "rest"),
    [
        ("Title\nA. Author\n", "Abstract\nWe show"),
        ("Title\n", "Abstract—We show"),
        ("Title\f", "ABSTRACT We show"),
        ("Abstract Interpretation\nA. Author\n", "Zusammenfassung: Wir"),
        ("Abstract Machines\n", "Abstract We show"),
        ("", "Dear Sir,\nan abstract idea."),
    ],
)
def test_reading_starts_at_the_abstract(before, rest):
    assert reading_start(before + rest) == len(before)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.sampled_from(["Straße", "strasse", "œuf", "كَتَبَ", "Æ", "ß", "été", "x"]), min_size=1, max_size=8
    )
)
def test_marks_cover_whole_words_whose_folded_length_differs(words):
    text, term = ", ".join(words), searchable(words[-1])
    marked = [text[start:end] for start, end in Highlighter([(Match((Spelling((term,)),)),)]).spans(text)]
    assert marked == [word for word in words if searchable(word) == term]


def test_a_file_name_stays_one_argument():
    file = Path("-$(rm x) {page} 'a'.pdf")
    assert page_command(file, 3, "'my viewer' -p{page} {file}") == ["my viewer", "-p3", str(file.absolute())]
    assert page_command(file, 3, "view") == ["view", str(file.absolute())]
    assert page_command(Path("a#b.pdf"), 3, "web {url}#page={page}")[1].endswith("/a%23b.pdf#page=3")
    with pytest.raises(UsageError, match="viewer"):
        page_command(file, 3, "'open")


@pytest.mark.skipif(sys.platform == "win32", reason="programs are told by their extension there")
@pytest.mark.parametrize(
    ("choice", "start"),
    [
        ("", ["evince", "--page-index=7"]),
        ("okularApplication_pdf.desktop", ["okular", "--page"]),
        ("other.desktop", None),
    ],
)
def test_the_desktops_viewer_is_kept(tmp_path, monkeypatch, choice, start):
    for program in ("evince", "okular"):
        (tmp_path / program).touch(0o755)
    monkeypatch.setenv("PATH", os.fspath(tmp_path))
    command = page_command(Path("a.pdf"), 7, "", choice)
    assert (command and command[:2]) == start
