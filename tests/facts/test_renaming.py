"""Renaming real files, and the commands that describe them."""

import json

import pytest

from organizer import Organizer
from tests import documents
from tests.facts.test_bills import BILLS
from tests.facts.test_papers import BODY, TITLE, page
from tests.folders import docorg, files_in, write

NAME = f"Moss 2009 - {TITLE}"


def paper(remark="Leeds"):
    return documents.pdf_from_contents([page((TITLE, 16), "Ada Moss", "March 3, 2009", *BODY, remark)])


def rename(folder, *options):
    done = docorg("rename", folder, "--json", *options)
    (plan := folder.parent / "plan.json").write_text(done.stdout, encoding="utf-8")
    Organizer(folder).apply(plan, "all")
    return [file["path"] for each in json.loads(done.stdout)["folders"] for file in each["files"]]


def test_only_meaningless_names_go_and_companions_follow(folder):
    citation = f"@article{{a, title={{{TITLE}}}, author={{Moss, Ada}}, year=2009}}"
    write(folder, {"1705.03122.pdf": paper(), "1705.03122.bib": citation, "deltas.pdf": paper("York")})
    write(folder, {"bills/324157762.txt": BILLS["german"]})
    rename(folder)
    assert files_in(folder) == {
        f"{NAME}.pdf",
        f"{NAME}.bib",
        "deltas.pdf",
        "bills/2024-03-15 Nordwind invoice.txt",
    }


def test_names_are_stable_even_when_numbered(folder):
    write(folder, {"1.pdf": paper(), "deltas.pdf": paper("York")})
    assert len(rename(folder, "--all")) == 2
    assert files_in(folder) == {f"{NAME}.pdf", f"{NAME} (2).pdf"}
    assert rename(folder, "--all") == []


def test_a_link_target_keeps_its_name(folder):
    write(folder, {"1.pdf": paper(), "reading.md": "See [this](1.pdf)."})
    assert "1.pdf" not in rename(folder, "--all")


def test_the_old_name_is_found_after_the_index_is_rebuilt(folder, organizer):
    write(folder, {"scan0017.pdf": paper()})
    rename(folder)
    organizer.forget()
    assert [hit.path for hit in Organizer(folder).search("scan0017").hits] == [f"{NAME}.pdf"]


def test_a_correction_and_a_template_reach_the_name(folder, home):
    write(folder, {"1.pdf": paper()})
    (home / "config.toml").write_text('[names]\npaper = "{year} {authors} - {title}"')
    assert docorg("info", folder, "1.pdf", "--authors", "Li Wei; Piet van Dam").returncode == 0
    rename(folder)
    assert files_in(folder) == {f"2009 Wei and van Dam - {TITLE}.pdf"}


def test_info_gives_null_for_what_is_not_known(folder):
    write(folder, {"1.pdf": paper()})
    assert json.loads(docorg("info", folder, "1.pdf", "--json").stdout) == {
        "path": "1.pdf",
        "title": TITLE,
        "authors": ["Ada Moss"],
        "date": "2009",
        "issuer": None,
        "kind": "paper",
        "language": "english",
        "pages": 1,
        "former_names": [],
    }
    assert docorg("info", folder, "1.pdf", "--bibtex").stdout.startswith("@misc{moss2009deltas,")


@pytest.mark.parametrize("arguments", [["2.pdf"], ["1.pdf", "--date", "soon"]])
def test_info_refuses_in_one_line(folder, arguments):
    write(folder, {"1.pdf": paper()})
    done = docorg("info", folder, *arguments)
    assert done.returncode and not done.stdout and len(done.stderr.splitlines()) == 1
