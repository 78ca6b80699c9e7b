"""A store as docorg 0.1.0 wrote it.

Run 1 moved a.txt and old/c.txt to x. Run 2 moved b.txt, p.pdf and p.bib to y; its undo returned b.txt, and
found another file at p.bib. kept.txt was rejected, and the review sends loose.txt to Mine.
"""

import hashlib
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from organizer import Organizer
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves import schema
from organizer.plan.saved_review import SavedReview
from organizer.workspace.forgetting import stored_folders
from tests.folders import files_in, placed, write

STORE = Path(__file__).parent / "store_0_1_0"
PLACES = {"a.txt": "x/a.txt", "old/c.txt": "x/c.txt", "p.pdf": "y/p.pdf", "p.bib": "y/p.bib"}
PLACES |= {name: name for name in ("b.txt", "kept.txt", "loose.txt")}


@pytest.fixture
def store(folder, home):
    for source, place in PLACES.items():
        write(folder, {place: f"The file {source}"})
        os.utime(folder / place, (1700000000, 1700000000))
    store = home / "data/folders" / hashlib.sha256(os.fsencode(folder)).hexdigest()[:20]
    write(store, {name: (STORE / name).read_bytes() for name in ("review.json", "rejections.json")})
    with closing(sqlite3.connect(store / "journal.sqlite")) as journal, journal:
        journal.executescript((STORE / "journal.sql").read_text())
        journal.execute("UPDATE runs SET root = ?", (os.fsencode(folder),))
        for place in PLACES.values():
            inode = (folder / place).stat().st_ino
            journal.execute("UPDATE moves SET inode = ? WHERE target = ?", (inode, place.encode()))
    return store


def test_history_opens_whole_with_its_notes_as_codes(folder, store):
    second, first = Organizer(folder).history()
    assert (first.status, second.status) == ("applied", "partly undone")
    assert {move.source: (move.state, move.obstacle) for move in second.moves} == {
        "b.txt": ("restored", None),
        "p.bib": ("moved", Obstacle(Cause.TAKEN, "p.bib")),
        "p.pdf": ("moved", Obstacle(Cause.TAKEN, "p.bib", companion="p.bib")),
    }
    assert second.moves[1].note == "belongs with p.bib (another file is at p.bib)"


@pytest.mark.parametrize("renamed", ["never", "after the upgrade", "before the upgrade"])
def test_every_run_is_undone(folder, store, renamed):
    if renamed == "after the upgrade":
        Organizer(folder).interrupted()
    if renamed != "never":
        folder = folder.rename(folder.with_name("library"))
    organizer = Organizer(folder)
    assert [organizer.undo().run, organizer.undo().run, organizer.undo().run] == [2, 1, None]
    assert files_in(folder) == set(PLACES)
    assert stat.S_IMODE((folder / "old").stat().st_mode) == 0o700
    assert not (folder / "x").exists()


def test_what_it_poured_into_a_maildir_comes_out_again(folder, store):
    write(folder, {"x/cur/1": "", "x/new/2": ""})
    assert len(Organizer(folder).undo(1).moved) == 2


def test_a_stranger_is_known_without_samples(folder, store):
    write(folder, {"stranger": "Something else"})
    (folder / "stranger").replace(folder / "x/a.txt")
    assert dict(Organizer(folder).undo(1).skipped) == {"x/a.txt": "not the file that was moved there"}


def test_rejections_and_the_review_are_kept(folder, store):
    organizer = Organizer(folder, workers=1)
    assert placed(SavedReview(folder).load())["loose.txt"] == "Mine"
    assert [file.path for file in organizer.plan(1).files() if file.decision == "rejected"] == ["kept.txt"]


def test_its_folder_is_listed_when_gone(folder, store):
    folder.rename(folder.with_name("library"))
    assert [(each.path, each.gone) for each in stored_folders()] == [(str(folder), True)]


def test_a_failed_upgrade_changes_nothing(folder, store, monkeypatch):
    before = (store / "journal.sqlite").read_bytes()
    monkeypatch.setattr(schema, "_obstacle_in", lambda note: 1 / 0)
    with pytest.raises(Exception, match="Cannot use the journal"):
        Organizer(folder).history()
    assert (store / "journal.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    "note",
    [
        "changed since the plan was made",
        "x/y is on another device",
        "a.txt has since become kept.txt",
        "belongs with p (2).pdf (another file is at x/p (2).pdf)",
        "belongs with p.bib (permission denied)",
        "no space left on device",
    ],
)
def test_each_old_note_reads_as_before(note):
    obstacle = schema._obstacle_in(note)
    assert str(obstacle) == note
    assert (obstacle.code is Cause.SYSTEM) == ("denied" in note or "space" in note)
