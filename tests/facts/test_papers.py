"""Titles, authors and years, from real PDFs."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.extract import extract
from organizer.extract.result import from_text
from organizer.facts.finding import find_facts
from organizer.facts.people import stated_names, surname
from tests import documents

TITLE = "How Deltas Grow in Shallow Seas"
BODY = [
    "Abstract",
    "In this paper we show that the sand of a river settles where its current slows [1].",
    "Earlier work by Hale et al. (1987) found that the banks of a channel rise with each flood.",
    "Keywords: sediment, rivers",
    "1 Introduction",
    *["We propose a model of the bar that forms at the mouth, and we test it in a flume."] * 30,
]


def page(*lines):
    """Each line is its text, or its text and size."""
    sized = [line if isinstance(line, tuple) else (line, 10) for line in lines]
    escaped = [(text.replace("(", r"\(").replace(")", r"\)").encode("cp1252"), size) for text, size in sized]
    return b" ".join(
        b"BT /F %d Tf 40 %d Td (%s) Tj ET" % (size, 770 - 17 * row, text)
        for row, (text, size) in enumerate(escaped)
    )


def facts_of(*pages, name="1.pdf", **metadata):
    extracted = extract(documents.pdf_from_contents(pages), name)
    return find_facts(replace(extracted, metadata=metadata), name)


def paper(*under_title, head=(), foot=(), **metadata):
    return facts_of(page(*head, (TITLE, 16), *under_title, *BODY, *foot), **metadata)


@pytest.mark.parametrize(
    "lines",
    [
        ["Ada K. Moss and Piet van Dam", "University of Leeds"],
        ["Ada K. Moss Piet van Dam", "Department of Geology"],
        ["ADA K. MOSS, MEMBER, IEEE, AND PIET VAN DAM"],
        ["Ada K. Moss1,2*, Piet van Dam3", "1 Institute of Rivers, Palo Alto"],
        ["Ada K. MOSS, Piet van Dam"],
        ["Ada K. Mossa, Piet van Damb", "aUniversity of Leeds", "bDepartment of Geology"],
        ["Ada K. Moss a, Piet van Dam b"],
        ["(Extended Abstract)", "by", "Ada K. Moss & Piet van Dam"],
        ["A Model of the Bar", "Prof. Ada K. Moss, Dr. Piet van Dam"],
        ["Ada K. Moss", "River Lab", "Santa Cruz", "ada@santacruz.test", "Piet van Dam", "piet@dam.test"],
    ],
)
def test_authors_however_they_are_set(lines):
    assert paper(*lines)[:2] == (TITLE, ("Ada K. Moss", "Piet van Dam"))


def test_metadata_counts_only_where_the_page_agrees():
    assert paper("Ada Moss", author="Tom Typist").authors == ("Ada Moss",)
    assert paper(author="Tom Typist").authors == ()
    assert paper("Rene Moss", author="Moss, René").authors == ("René Moss",)


@pytest.mark.parametrize(
    ("head", "under_title", "foot"),
    [
        (["River Studies 75 (2009) 178-189"], [], ["Copyright 2008 A Publisher"]),
        (["arXiv:0903.01234v3 [physics.geo-ph] 2 Feb 2016"], ["February 2, 2016"], []),
        ([], ["March 3, 2009"], []),
        ([], ["Received 4 May 2007"], ["Copyright (c) 2009 The Authors"]),
        (["Downloaded on 5 June 2021"], [], ["Proceedings of the Conference on Rivers, Delft, 2009"]),
    ],
)
def test_the_year_is_that_of_the_imprint(head, under_title, foot):
    assert paper("Ada Moss", *under_title, head=head, foot=foot).date == "2009"


def test_the_year_may_stand_in_a_running_head():
    first, second = (
        page((TITLE, 16), "Ada Moss", *BODY),
        page("12 River Studies, Vol. 3, May 1994", *BODY[5:]),
    )
    assert facts_of(first, second).date == "1994"


def test_a_cited_year_or_that_of_a_scan_is_not_the_papers():
    assert paper("Ada Moss", created="2021-06-05", producer="ScanSoft").date == ""
    assert paper("Ada Moss", created="2021-06-05", producer="pdfTeX-1.40").date == "2021"


@pytest.mark.parametrize("banner", ["Field Science Reports", "Annals of Botany", "COVER FEATURE", "Geoderma"])
def test_a_banner_in_larger_type_is_not_the_title(banner):
    assert paper("Ada Moss", head=[(banner, 24), "Geoderma 12 (2009) 1-9"]).title == TITLE


@pytest.mark.parametrize("scrap", ["NEAT", "COVER FEATURE", "Working Paper", "Seite 1/3", "(UH"])
def test_a_telling_file_name_outdoes_a_scrap_of_a_title(scrap):
    assert facts_of(page((scrap, 20), *BODY[5:]), name="River deltas.pdf").title == ""
    assert find_facts(extract(f"{scrap}\n\n{BODY[5]}".encode(), "a.txt"), "River deltas.txt").title == ""


def test_a_title_in_capitals_keeps_only_its_acronyms():
    lines = [("MAPPING THE DELTA WITH LIDAR", 16), "Ada Moss", *BODY, "The survey used LIDAR from a kite."]
    assert facts_of(page(*lines)).title == "Mapping the Delta with LIDAR"


def test_a_title_no_larger_than_the_text_is_found_over_its_author():
    lines = ["arXiv:0903.01234v1 [math.HO] 2 Mar 2009", "ON THE GROWTH OF DELTAS", "ADA K. MOSS", *BODY]
    assert facts_of(page(*lines))[:3] == ("On the Growth of Deltas", ("Ada K. Moss",), "2009")


def test_a_name_under_the_heading_of_a_leaflet_is_no_author():
    assert (
        facts_of(page(("Your Stay With Us", 18), "Ada Moss", *["The pool opens at nine."] * 9)).authors == ()
    )


@pytest.mark.parametrize(
    ("stated", "surnames"),
    [
        ("Moss, Ada and van Dam, Piet and others", ["Moss", "van Dam"]),
        ("Ada Moss, Piet van Dam", ["Moss", "van Dam"]),
        ("Guy L. Steele Jr.; Homer", ["Steele", "Homer"]),
        ("World Health Council", ["World Health Council"]),
    ],
)
def test_surnames(stated, surnames):
    assert [surname(name) for name in stated_names(stated)] == surnames


PIECES = [
    "Ada",
    "K.",
    "van",
    "AND",
    ",",
    "by",
    "@",
    "2009",
    "©",
    "Abstract",
    "\n",
    "\n",
    "(",
    "é",
    " ́",
    "\t",
    ".",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join), st.text(max_size=8))
def test_any_front_matter_gives_names_that_it_holds(front, stated):
    text = "\n".join([TITLE, front, *BODY[:8]])
    facts = find_facts(replace(from_text(text, TITLE, "pdf", {"author": stated}), pages=9), "1.pdf")
    assert facts.date in ("", "2009")
    assert all(name.strip() and "@" not in name for name in facts.authors)
