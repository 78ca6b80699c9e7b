"""Next month's bill is much like this month's, and must not be taken for an edit of it."""

import pytest

from organizer.plan import edits
from tests.folders import essay, library, plan_of, write

JANUARY = essay("law", 1, 200) + "January, 41.20"
FEBRUARY = essay("law", 1, 200) + "February, 38.75"


@pytest.mark.parametrize("aside", ["x-2026/bill.txt", "x/january.txt"])
def test_undo_never_moves_the_look_alike(folder, organizer, aside):
    write(folder, {"bill.txt": JANUARY})
    organizer.apply(plan_of(folder, {"x": ["bill.txt"]}))
    (folder / aside).parent.mkdir(exist_ok=True)
    (folder / "x/bill.txt").rename(folder / aside)
    write(folder, {"x/bill.txt": FEBRUARY})
    organizer.undo()
    assert (folder / "x/bill.txt").read_text() == FEBRUARY
    assert (folder / ("bill.txt" if aside.endswith("bill.txt") else aside)).read_text() == JANUARY


def test_an_edit_returns_though_the_editor_kept_the_original(folder, organizer):
    write(folder, {"bill.txt": JANUARY})
    organizer.apply(plan_of(folder, {"x": ["bill.txt"]}))
    (folder / "x/bill.txt").rename(folder / "x/bill.txt~")
    write(folder, {"x/bill.txt": JANUARY + " paid"})
    organizer.undo()
    assert (folder / "bill.txt").read_text().endswith("paid")


def test_a_rejection_stays_with_the_original(folder, organizer):
    library(folder)
    write(folder, {"bill.txt": JANUARY})
    organizer.apply(edits.decide(organizer.plan(), ["bill.txt"], "rejected"))
    (folder / "bill.txt").rename(folder / "january.txt")
    write(folder, {"bill.txt": FEBRUARY})
    assert edits.rejected_paths(organizer.plan()) == {"january.txt"}
