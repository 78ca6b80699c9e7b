import json
import threading

import pytest

from organizer import Organizer
from organizer.errors import Cancelled
from organizer.plan import edits
from organizer.watch import filing
from organizer.workers.progress import Progress
from tests.folders import docorg, essay, files_in, library, write


@pytest.fixture(autouse=True)
def tidy(folder, monkeypatch):
    monkeypatch.setattr(filing, "QUIET_SECONDS", 0.05)
    monkeypatch.setattr(filing, "POLL_SECONDS", 0.02)
    for subject, name in (("sky", "Space"), ("food", "Cooking"), ("law", "Legal")):
        library(folder, [subject], into=f"{name}/", first=10, each=8)


def one_pass(organizer):
    [outcome] = organizer.watch(once=True)
    return {move.source: move.target for move in outcome.moved}


def test_arrivals_join_folders_that_exist_and_the_rest_wait(folder, organizer):
    library(folder, ["sky"], each=1)
    library(folder, ["ball"])
    write(folder, {"big.pdf.part": essay("sky", 3)})
    assert one_pass(organizer) == {"sky0.txt": "Space/sky0.txt"}
    assert sorted(path.name for path in folder.iterdir() if path.is_dir()) == ["Cooking", "Legal", "Space"]
    assert one_pass(organizer) == {}
    assert len(organizer.history()) == 1


def test_a_rule_files_anything_and_may_make_its_folder(folder, organizer):
    write(folder, {"ball0.txt": essay("ball", 0) + " zanzibar"})
    organizer.add_rule("zanzibar", "Travel")
    assert one_pass(organizer) == {"ball0.txt": "Travel/ball0.txt"}


@pytest.mark.parametrize("how", ["undo", "undo and edit", "by hand", "by hand and renamed"])
def test_a_file_that_the_user_takes_back_is_not_filed_again(folder, organizer, how):
    library(folder, ["sky"], each=1)
    assert one_pass(organizer)
    if how.startswith("undo"):
        organizer.undo()
    else:
        (folder / "Space/sky0.txt").rename(folder / ("mine.txt" if "renamed" in how else "sky0.txt"))
    if "edit" in how:
        write(folder, {"draft": essay("sky", 0) + "A remark."})
        (folder / "draft").replace(folder / "sky0.txt")
    assert one_pass(organizer) == {}


def test_another_download_under_a_name_used_before_is_filed(folder, organizer):
    for subject, name in (("sky", "Space"), ("law", "Legal")):
        write(folder, {"download.txt": essay(subject, 0)})
        assert one_pass(organizer) == {"download.txt": f"{name}/download.txt"}


def test_a_rejected_file_stays(folder, organizer):
    library(folder, ["sky"], each=2)
    organizer.apply(edits.decide(organizer.plan(), ["sky0.txt"], "rejected"))
    assert "sky0.txt" not in one_pass(organizer)


def test_a_file_that_is_still_growing_waits(folder, organizer, monkeypatch):
    library(folder, ["sky"], each=2)
    pause = filing.Filing._pause

    def growing(self, seconds):
        pause(self, seconds)
        write(folder, {"sky0.txt": essay("sky", 0, 90)})

    monkeypatch.setattr(filing.Filing, "_pause", growing)
    assert one_pass(organizer) == {"sky1.txt": "Space/sky1.txt"}


def test_the_watch_goes_on_and_each_pass_is_a_run(folder):
    progress = Progress()
    watch = Organizer(folder, progress=progress, workers=1).watch()
    giving_up = threading.Timer(90, progress.cancel)
    giving_up.start()
    for run, subject in enumerate(("sky", "law"), 1):
        library(folder, [subject], each=1)
        assert next(watch).run == run
    giving_up.cancel()
    progress.cancel()
    with pytest.raises(Cancelled):
        next(watch)
    assert {"Space/sky0.txt", "Legal/law0.txt"} <= files_in(folder)


def test_the_command_prints_what_apply_does(folder):
    library(folder, ["sky"], each=1)
    assert json.loads(docorg("watch", folder, "--once", "--json").stdout) == {
        "run": 1,
        "moved": [{"from": "sky0.txt", "to": "Space/sky0.txt"}],
        "skipped": [],
    }


def test_another_document_under_a_name_that_was_taken_back_is_filed(folder, organizer):
    write(folder, {"download.txt": essay("sky", 0)})
    assert one_pass(organizer)
    organizer.undo()
    write(folder, {"draft": essay("law", 0)})
    (folder / "draft").replace(folder / "download.txt")
    assert one_pass(organizer) == {"download.txt": "Legal/download.txt"}
