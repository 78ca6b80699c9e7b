import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer import Organizer
from organizer.search.query import parse
from tests.documents import pdf
from tests.folders import write

FILES = {
    "nets.txt": "Deep nets: a survey\n\nO'Neil wrote (v2) of the C++ code to be or not to be running, 10:30.",
    "ligature.txt": "The ﬁlter at the cafe\u0301 on the Straße runs, said Łukasz.",
    "zh.txt": "我们提出了一个新的语言模型用于翻译任务",
    "ja.txt": "東京都で機械学習の会議が開かれました",
    "ko.txt": "새로운 언어모델을 제안합니다",
    "hi.txt": "यह किताब हिन्दी में लिखी गई है",
    "old/2019 tax.md": "# Receipts\n\nThe ponies of chemistry were paid for.",
    "old/my notes/paper.pdf": pdf(
        ["First page about filters and more.", "Fast clus-\ntering of chemical data is good."]
    ),
    "body.txt": "Remarks\n\nSome words, then receipts, and then some more words.",
}
TAX, PAPER = "old/2019 tax.md", "old/my notes/paper.pdf"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    root = tmp_path_factory.mktemp("shelf")
    write(root, FILES)
    os.utime(root / TAX, (1560000000, 1560000000))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCORG_HOME", str(tmp_path_factory.mktemp("home")))
        organizer = Organizer(root, refresh=False)
        organizer.index()
    return organizer


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of(FILES)


@pytest.mark.parametrize(
    ("query", "paths"),
    [
        ("filter", {"ligature.txt", PAPER}),
        ('"filter"', {"ligature.txt"}),
        ("FILTER café", {"ligature.txt"}),
        ("cafe strasse lukasz", {"ligature.txt"}),
        ("clustering", {PAPER}),
        ("run", {"nets.txt", "ligature.txt"}),
        ("pony", {TAX}),
        ("模型", {"zh.txt"}),
        ("型模", set()),
        ("機械学習", {"ja.txt"}),
        ("모델", {"ko.txt"}),
        ("किताब", {"hi.txt"}),
        ('"to be or not to be"', {"nets.txt"}),
        ('"be to"', set()),
        ('"nets: a surv"', {"nets.txt"}),
        ("“deep nets”", {"nets.txt"}),
        ("filter -cafe", {PAPER}),
        ("filter AND page NOT cafe", {PAPER}),
        ('filter -"first page"', {"ligature.txt"}),
        ("survey OR ponies", {"nets.txt", TAX}),
        ("survey ponies", set()),
        ("chem*", {TAX, PAPER}),
        ("chem", set()),
        ("O'Neil 10:30 C++", {"nets.txt"}),
        ("ext:PDF", {PAPER}),
        ("ext:.md,pdf", {TAX, PAPER}),
        ("in:old", {TAX, PAPER}),
        ('in:"my notes"', {PAPER}),
        ("chem* -in:old/my", {TAX, PAPER}),
        ("name:TAX", {TAX}),
        ("name:*.p?f", {PAPER}),
        ("before:2020", {TAX}),
        ("receipts after:2019-07", {"body.txt"}),
        ("2019", {TAX}),
        ("-ext:txt", {TAX, PAPER}),
        ("", set()),
    ],
)
def test_queries(shelf, query, paths):
    results = shelf.search(query)
    assert {hit.path for hit in results.hits} == paths
    assert results.total == len(paths)


def test_a_title_outranks_the_body(shelf):
    assert [hit.path for hit in shelf.search("receipts").hits] == [TAX, "body.txt"]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("cluster", "clustering"),
        ("strasse", "Straße"),
        ("cafe", "café"),
        ("模型", "模型"),
        ('"deep nets a"', "Deep nets: a"),
        ("surv*", "survey"),
    ],
)
def test_the_snippet_marks_the_match(shelf, query, marked):
    (hit,) = shelf.search(query).hits
    assert [hit.snippet[start:end] for start, end in hit.highlights] == [marked]
    assert hit.page == (2 if hit.path == PAPER else None)


def test_a_limit_of_zero_still_counts(shelf):
    assert shelf.search("filter", 0)[:2] == (2, ())


def test_a_misspelling_offers_the_nearest_word(shelf):
    assert shelf.search("deep survye").suggestion == "deep survey"
    assert shelf.search("xqzzy").suggestion is None


def test_a_date_that_is_not_understood_is_named(shelf):
    assert "after:01/02/2024" in shelf.search("filter after:01/02/2024").notes[0]


def test_every_prefix_of_a_query_finds_its_document(searcher):
    query = """O'Neil "deep nets: a survey" (v2) C++"""
    for end in range(1, len(query) + 1):
        assert "nets.txt" in {hit.path for hit in searcher.search(query[:end], 20, typing=True).hits}


SYNTAX = st.sampled_from(
    [
        *'"-*: \\(\0',
        "OR",
        " OR ",
        "ext:",
        "in:",
        "name:",
        "after:",
        "author:",
        "date:",
        "..",
        "+",
        "#",
        "1.",
        "03/",
        "9999",
        "filter",
        "模",
        "ß",
        "\udc80",
    ]
)


@settings(max_examples=400)
@given(st.lists(SYNTAX | st.text(max_size=4), max_size=10).map("".join), st.booleans())
def test_no_query_is_an_error(searcher, query, typing):
    assert all(parse(query, typing))
    results = searcher.search(query, 20, typing)
    assert len(results.hits) == results.total
    assert not {hit.path for hit in results.hits} & {hit.path for hit in results.close}
    assert all(isinstance(completion, str) for completion in searcher.complete(query))
    assert all(0 <= start < end <= len(hit.snippet) for hit in results.hits for start, end in hit.highlights)


def test_stemming_follows_the_documents_or_the_setting(folder):
    text = "Les chevaux sont dans le pré et ils ne sont pas à nous, mais la chose est réglée. "
    write(folder, {f"{n}.txt": text * (n + 2) for n in range(3)})
    assert Organizer(folder).search("cheval régler").total == 3
    assert Organizer(folder, language="english").search("cheval").total == 0


def test_a_deleted_documents_words_are_no_longer_known(messy, organizer):
    write(messy, {"a.txt": "off to the zanzibar coast", "gone.txt": "zanzi telescopa"})
    organizer.index()
    (messy / "gone.txt").unlink()
    assert organizer.search('"to the zanzi"').total == 1
    assert organizer.search("telescopa").suggestion == "telescope"
