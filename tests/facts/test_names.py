"""File names and BibTeX entries from facts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.errors import UsageError
from organizer.facts.bibtex import entry
from organizer.facts.byline import byline
from organizer.facts.file_names import is_meaningless
from organizer.model import Document
from organizer.plan.renaming import proposed_name
from organizer.text.filenames import is_portable

BLANK = Document(**{field: kind() for field, kind in Document.__annotations__.items()})
PAPER = BLANK._replace(
    path="in/1705.pdf",
    title="How Deltas Grow",
    authors=("Piet van Dam", "Ada Moss", "Li Wei"),
    date="2009-05",
    kind="paper",
)
BILL = BLANK._replace(path="324157762.PDF", date="2024-03-15", issuer="Nordwind", kind="invoice")


@pytest.mark.parametrize(
    "name",
    [
        "paper (56).pdf", "324157762.pdf", "scan0017.pdf", "Untitled.docx", "Untitled document (3).odt",
        "1705.03122v2.pdf", "1705.pdf", "d41d8cd98f00b204e9800998ecf8427e.pdf", "download", "main.pdf",
        "3f2504e0-4f89-11d3-9a0c-0305e82c3301.pdf", "1-s2.0-S0022000008001001-main.pdf",
        "Scan 2024-03-15 at 10.22.pdf", "Rechnung_881234.pdf", "Sans titre 2.pdf", "Document1 - Copy.docx",
        "20240315_102233.pdf", "SSRN-id1234567.pdf", "Präsentation1.pptx", "p204-final.pdf",
        "s41586-020-2649-2.pdf",
    ],
)  # fmt: skip
def test_names_that_say_nothing(name):
    assert is_meaningless(name)


@pytest.mark.parametrize(
    "name",
    [
        "lamport78.pdf", "CV.pdf", "W2.pdf", "Q3 2024.pdf", "notes.txt", "chapter1.tex", "1984.epub",
        "2024-03-15.md", "Invoice March.pdf", "2024-03-15 invoice.pdf", "deadbeef.txt", "CD4066.pdf",
        "论文.pdf", "A380.pdf", "Tax letter (2).pdf", "paper on deltas.pdf",
    ],
)  # fmt: skip
def test_names_that_a_person_gave(name):
    assert not is_meaningless(name)


@pytest.mark.parametrize(
    ("document", "name"),
    [
        (PAPER, "van Dam 2009 - How Deltas Grow.pdf"),
        (PAPER._replace(date=""), "van Dam - How Deltas Grow.pdf"),
        (PAPER._replace(authors=()), "2009 - How Deltas Grow.pdf"),
        (PAPER._replace(authors=(), date="", title="Mud: What’s In/Out?"), "Mud - What's In-Out.pdf"),
        (PAPER._replace(title="How Deltas Grow: " + "slowly " * 15), "van Dam 2009 - How Deltas Grow.pdf"),
        (
            PAPER._replace(title="Sand " * 17 + "in the Delta of the Nile"),
            f"van Dam 2009 -{' Sand' * 17}.pdf",
        ),
        (BILL, "2024-03-15 Nordwind invoice.PDF"),
        (BILL._replace(issuer=""), "2024-03-15 invoice.PDF"),
        (BILL._replace(date=""), "Nordwind invoice.PDF"),
        (BILL._replace(date="", issuer=""), ""),
        *(
            (PAPER._replace(title=title), "")
            for title in ("", "NEAT", "(UH", "Working Paper", "2.1 Methods", "Seen in the")
        ),
    ],
)
def test_the_default_names(document, name):
    assert proposed_name(document, {}) == name


def test_the_users_templates():
    templates = {"default": "{title} by {authors} ({year})", "invoice": ""}
    assert proposed_name(PAPER, templates) == "How Deltas Grow by van Dam et al. (2009).pdf"
    assert proposed_name(PAPER._replace(date="", authors=()), templates) == "How Deltas Grow.pdf"
    assert proposed_name(BILL, templates) == ""


@pytest.mark.parametrize("template", ["{titel}", "paper", "{year}/{title}", "{title", "{title.x}", 3])
def test_a_faulty_template_is_refused(template):
    with pytest.raises(UsageError, match="names"):
        proposed_name(PAPER, {"paper": template})


@given(st.text(max_size=300), st.text(min_size=1, max_size=200), st.sampled_from(["1.pdf", "1", "1.tar"]))
def test_any_facts_give_a_portable_name_that_stays(title, author, path):
    document = PAPER._replace(path=path, title=title, authors=(author,))
    if name := proposed_name(document, {}):
        assert is_portable(name) and not is_meaningless(name)
        assert proposed_name(document._replace(path=name), {}) == name


def test_bylines():
    assert [byline(each) for each in (PAPER, BILL, BLANK)] == [
        "van Dam et al. 2009",
        "Nordwind 2024-03-15",
        "",
    ]


def test_a_bibtex_entry():
    paper = PAPER._replace(title="The LIDAR {Map & 5% More", authors=("Piet van Dam", "River Institute"))
    assert entry(paper).splitlines() == [
        "@misc{vandam2009lidar,",
        "  author = {van Dam, Piet and {River Institute}},",
        r"  title = {The {LIDAR} \textbraceleft{}Map \& 5\% More},",
        "  year = {2009},",
        "  date = {2009-05},",
        "}",
    ]
