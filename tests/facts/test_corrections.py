"""Corrected facts, as they follow a file through what its owner does with it."""

import pytest

from organizer import Organizer
from organizer.errors import DocorgError, UsageError
from organizer.state import state_directory
from tests.facts.test_bills import BILLS
from tests.folders import essay, write

TEXT = f"First Light\n\n{essay('sky', 1, 200)}"


@pytest.fixture
def corrected(folder, organizer):
    write(folder, {"1.txt": TEXT, "2.txt": essay("food", 1)})
    organizer.correct("1.txt", title="Quokka Stars", authors="Moss, Ada; Piet van Dam", date="May 2009")
    return folder / "1.txt"


def is_corrected(organizer, path):
    document = organizer.info(path)
    return (document.title, document.authors, document.date) == (
        "Quokka Stars",
        ("Ada Moss", "Piet van Dam"),
        "2009-05",
    )


def test_a_correction_reaches_search_and_outlasts_the_index(corrected, organizer):
    for _ in range(2):
        assert is_corrected(organizer, "1.txt")
        assert [(hit.path, hit.title) for hit in organizer.search("quokka").hits] == [
            ("1.txt", "Quokka Stars")
        ]
        organizer.forget()


@pytest.mark.parametrize("rebuilt", [False, True])
def test_it_follows_a_move_and_then_an_edit_saved_by_replacement(corrected, folder, organizer, rebuilt):
    (folder / "sky").mkdir()
    moved = corrected.rename(folder / "sky/new.txt")
    assert is_corrected(organizer, "sky/new.txt")
    (folder / "draft").write_text(f"{TEXT} One more remark.")
    (folder / "draft").replace(moved)
    if rebuilt:
        organizer.forget()
    assert is_corrected(organizer, "sky/new.txt")


def test_it_follows_a_rename_and_an_edit_at_once(corrected, folder, organizer):
    corrected.rename(folder / "new.txt").write_text(f"{TEXT} One more remark.")
    assert is_corrected(organizer, "new.txt")


def test_it_waits_for_a_file_that_was_away_and_keeps_none_of_its_words(corrected, folder, organizer):
    corrected.unlink()
    organizer.index()
    assert "First Light" not in (state_directory("data", folder) / "corrections.json").read_text()
    write(folder, {"back.txt": TEXT})
    assert is_corrected(organizer, "back.txt")


def test_another_document_under_the_name_is_not_corrected(corrected, organizer):
    corrected.write_text(f"Other Things\n\n{essay('law', 1, 200)}")
    assert organizer.info("1.txt").title == "Other Things"


def test_nor_is_next_months_bill(folder, organizer):
    write(folder, {"bill.txt": BILLS["english"]})
    organizer.correct("bill.txt", date="2024-03-16")
    write(folder, {"bill.txt": BILLS["english"].replace("15 March", "15 April")})
    assert organizer.info("bill.txt").date == "2024-04-15"


def test_corrections_add_up_and_can_be_taken_back(corrected, folder, organizer):
    write(folder, {"copy.txt": TEXT})
    assert organizer.correct("1.txt", authors="").title == "Quokka Stars"
    assert organizer.info("copy.txt").date == "2009-05"
    assert organizer.uncorrect("1.txt") and not organizer.uncorrect("1.txt")
    for path in ("1.txt", "copy.txt"):
        document = Organizer(folder).info(path)
        assert (document.title, document.authors, document.date) == ("First Light", (), "")


@pytest.mark.parametrize(
    "facts", [{"date": "soon"}, {"date": "2024-02-31"}, {"size": "1"}, {"title": "x" * 2000}]
)
def test_a_faulty_correction_changes_nothing(corrected, organizer, facts):
    with pytest.raises(UsageError):
        organizer.correct("1.txt", **facts)
    assert is_corrected(organizer, "1.txt")


def test_damaged_corrections_are_not_read_as_none(corrected, folder, organizer):
    (state_directory("data", folder) / "corrections.json").write_text('{"version": 1, "corrections": [3]}')
    with pytest.raises(DocorgError, match="damaged"):
        organizer.info("1.txt")


@pytest.mark.parametrize(("title", "authors"), [("First Light", ("Ada Moss",)), ("Another Work", ())])
def test_a_companion_bib_counts_if_the_document_bears_it_out(folder, organizer, title, authors):
    write(
        folder, {"1.txt": TEXT, "1.bib": f"@article{{a, title={{{title}}}, author={{Moss, Ada}}, year=2009}}"}
    )
    assert organizer.info("1.txt").authors == authors
