import json

import pytest

from organizer import DocorgError, Organizer
from organizer.plan import edits
from organizer.state import state_directory
from tests.folders import docorg, essay, placed, write


def reject(organizer, *paths):
    organizer.apply(edits.decide(organizer.plan(), paths, "rejected"))


def test_rejections_survive_edits_renames_and_forgetting(messy, organizer):
    reject(organizer, "sky0.txt", "sky1.txt")
    write(messy, {"sky0.txt": essay("sky", 0) + "A remark in the margin."})
    (messy / "sky1.txt").rename(messy / "renamed.txt")
    organizer.forget()
    plan = Organizer(messy).plan()
    assert edits.rejected_paths(plan) == {"sky0.txt", "renamed.txt"}
    organizer.apply(edits.decide(plan, ["renamed.txt"], "pending"))
    assert edits.rejected_paths(organizer.plan()) == {"sky0.txt"}


def test_another_document_under_a_rejected_name_is_not_rejected(messy, organizer):
    reject(organizer, "sky0.txt")
    (messy / "sky0.txt").rename(messy / "aside.txt")
    write(messy, {"sky0.txt": essay("sky", 77)})
    assert edits.rejected_paths(organizer.plan()) == {"aside.txt"}


def test_a_rejection_is_remembered_with_its_folder_and_no_word(messy, organizer):
    plan = edits.rename(organizer.plan(), placed(organizer.plan())["sky0.txt"], "Space")
    organizer.apply(edits.decide(plan, ["sky0.txt"], "rejected"), "all")
    assert [(f.folder, f.decision) for f in organizer.plan().files()] == [("Space", "rejected")]
    assert essay("sky", 0).split()[2] not in (state_directory("data", messy) / "rejections.json").read_text()


def test_the_first_releases_rejections_open(messy, organizer):
    stored = {"sky0.txt": "", "gone.txt": organizer.info("law1.txt").digest.hex()}
    write(state_directory("data", messy), {"rejections.json": json.dumps({"version": 1, "rejected": stored})})
    assert edits.rejected_paths(organizer.plan()) == {"sky0.txt", "law1.txt"}
    reject(organizer, "food0.txt")
    assert edits.rejected_paths(organizer.plan()) == {"sky0.txt", "law1.txt", "food0.txt"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"version": "1"}',
        '{"version": 1, "rejected": [1]}',
        '{"version": 1, "rejected": {"a": []}}',
    ],
)
def test_rejections_of_the_wrong_shape_are_named_in_one_line(messy, organizer, text):
    organizer.index()
    write(state_directory("data", messy), {"rejections.json": text})
    with pytest.raises(DocorgError, match=r"rejections\.json is damaged"):
        organizer.plan()


def test_a_name_that_is_not_utf8_can_be_rejected(messy, organizer):
    write(messy, {"caf\udce9.txt": essay("sky", 30)})
    reject(organizer, "caf\udce9.txt")
    assert edits.rejected_paths(organizer.plan()) == {"caf\udce9.txt"}
    assert docorg("plan", messy).returncode == 0
