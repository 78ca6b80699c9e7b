"""The demo shows what docorg does."""

import shutil
from pathlib import Path

import pytest

from organizer import Organizer
from organizer.plan import edits
from tests.folders import placed

DEMO = Path(__file__).parent.parent / "assets" / "demo"


@pytest.fixture
def demo(tmp_path):
    return Organizer(shutil.copytree(DEMO, tmp_path / "demo"), workers=1, ocr=False)


def test_every_file_gets_a_well_named_place_and_papers_and_bills_a_name(demo):
    plan = demo.plan(rename="meaningless")
    assert not plan.left
    assert {folder.name for folder in plan.folders} == {
        "Archives", "Astronomy/Exoplanets", "Astronomy/Galaxies", "Audio", "Bank statements", "Contracts",
        "Computer science/Databases", "Computer science/Distributed systems", "Duplicates", "Gardening",
        "Invoices", "Photos", "Recipes", "Screenshots", "Tickets",
    }  # fmt: skip
    names = {file.path: file.new_name for file in plan.files()}
    assert names["viewcontent.pdf"].startswith("Starwhistle")
    assert "2024" in names["viewcontent.pdf"]
    assert "Glowworm Power" in names["scan0042.pdf"]
    assert "2024-02-05" in names["scan0042.pdf"]


def test_one_electricity_bill_is_moved_and_the_others_follow(demo):
    plan = demo.update(edits.move_to(demo.plan(), ["scan0042.pdf"], "Electricity"))
    moved = {path for path, folder in placed(plan).items() if folder == "Electricity"}
    assert moved == {"scan0042.pdf", "scan0043.pdf", "bill.pdf"}
