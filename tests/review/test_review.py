"""A review as the interface holds it, without the screen."""

import json

from organizer import Organizer
from organizer.plan import edits
from organizer.state import state_directory
from tests.folders import docorg, essay, files_in, placed, write


def opened(folder):
    organizer = Organizer(folder, workers=1, ocr=False)
    organizer.index()
    review = organizer.review()
    review.catch_up()
    return organizer, review


def decide(review, path, decision):
    review.decide([file for file in review.plan.files() if file.path == path], decision)


def decisions(review):
    return {file.path: file.decision for file in review.plan.files() if file.decision != "pending"}


def test_files_follow_a_correction_and_return_when_it_is_taken_back(messy):
    _, review = opened(messy)
    first = review.plan
    review.rearrange(lambda plan: edits.move_to(plan, ["sky0.txt", "sky1.txt"], "Space"))
    assert review.learn() == 4
    assert {path for path, folder in placed(review.plan).items() if folder == "Space"} == {
        f"sky{n}.txt" for n in range(6)
    }
    assert review.take_back()
    assert review.plan == first


def test_a_decision_is_about_the_folder_that_was_shown(messy):
    _, review = opened(messy)
    shown = next(file for file in review.plan.files() if file.path == "sky5.txt")
    review.rearrange(lambda plan: edits.move_to(plan, ["sky0.txt", "sky1.txt"], "Space"))
    review.learn()
    review.decide([shown], "accepted")
    assert placed(review.plan)["sky5.txt"] == shown.folder != "Space"


def test_what_is_decided_during_slow_work_is_kept(messy):
    _, review = opened(messy)

    def slowly(plan):
        decide(review, "law0.txt", "rejected")
        return edits.move_to(plan, ["sky0.txt"], "Space")

    review.rearrange(slowly)
    assert decisions(review) == {"law0.txt": "rejected", "sky0.txt": "accepted"}


def test_two_reviews_lose_none_of_each_others_decisions(messy):
    (_, one), (organizer, other) = opened(messy), opened(messy)
    other.rearrange(edits.accept)
    shown = organizer.preview(other.plan)
    decide(one, "sky0.txt", "rejected")
    one.save()
    assert len(other.apply(shown).moved) == 17
    assert "sky0.txt" in files_in(messy)
    other.save()
    assert edits.rejected_paths(organizer.plan()) == {"sky0.txt"}


def test_two_reviews_merge_names_and_acceptances(messy):
    (_, one), (_, other) = opened(messy), opened(messy)
    one.rearrange(lambda plan: edits.rename(plan, placed(plan)["sky0.txt"], "Space"))
    decide(other, "law0.txt", "accepted")
    for review in (one, other, one):
        review.save()
    for review in (one, other, opened(messy)[1]):
        assert (placed(review.plan)["sky3.txt"], decisions(review)) == ("Space", {"law0.txt": "accepted"})


def test_a_rejection_can_be_taken_back_after_it_was_saved(messy):
    organizer, review = opened(messy)
    decide(review, "sky0.txt", "rejected")
    review.save()
    review.take_back()
    review.save()
    assert not decisions(review)
    assert not edits.rejected_paths(organizer.plan())


def test_a_saved_review_learns_of_later_rejections(messy):
    organizer, review = opened(messy)
    decide(review, "law0.txt", "accepted")
    review.save()
    organizer.apply(edits.decide(organizer.plan(), ["sky0.txt"], "rejected"))
    assert decisions(opened(messy)[1]) == {"law0.txt": "accepted", "sky0.txt": "rejected"}


def test_the_first_releases_review_opens_whole(messy):
    organizer, _ = opened(messy)
    files = [
        {"path": path, "confidence": 0.9, "decision": decision, "confident": True, "target": f"Mine/{path}"}
        | {"title": "", "why": ["orbit"], "alternatives": [], "stamp": "", "proposed": "Mine"}
        for path, decision in (("sky0.txt", "accepted"), ("sky1.txt", "rejected"), ("sky2.txt", "pending"))
    ]
    folder = {"name": "Mine", "existing": False, "chosen": True, "terms": ["orbit"], "files": files}
    stored = {"version": 1, "root": "/old/name", "regroup": False, "only": None, "warnings": [], "left": []}
    write(
        state_directory("data", organizer.root), {"review.json": json.dumps(stored | {"folders": [folder]})}
    )
    _, review = opened(messy)
    assert decisions(review) == {"sky0.txt": "accepted", "sky1.txt": "rejected"}
    assert [placed(review.plan)[f"sky{n}.txt"] for n in range(3)] == ["Mine"] * 3


def test_a_deleted_files_title_leaves_the_saved_review(messy):
    write(messy, {"a.txt": "Zanzibar by night\n\n" + essay("sky", 20)})
    organizer, review = opened(messy)
    decide(review, "law0.txt", "accepted")
    review.save()
    saved = state_directory("data", messy) / "review.json"
    assert "Zanzibar" in saved.read_text()
    (messy / "a.txt").unlink()
    organizer.index()
    assert "zanzibar" not in saved.read_text().lower()
    assert decisions(opened(messy)[1]) == {"law0.txt": "accepted"}


def test_the_command_line_learns_from_bare_decisions(messy):
    named = [
        {"name": "Space", "chosen": True, "files": [{"path": "sky0.txt", "decision": "accepted"}]},
        {"name": "Court and jury", "chosen": True, "files": []},
    ]
    finished = docorg(
        "plan", messy, "--from", "-", "--json", stdin=json.dumps({"version": 1, "folders": named})
    )
    plan = json.loads(finished.stdout)
    homes = {file["path"]: folder["name"] for folder in plan["folders"] for file in folder["files"]}
    assert ({homes[f"sky{n}.txt"] for n in range(6)}, {homes[f"law{n}.txt"] for n in range(6)}) == (
        {"Space"},
        {"Court and jury"},
    )
    assert sorted(plan["next"]) == sorted(homes.keys() - {"sky0.txt"})


def test_taking_back_spares_what_another_review_decided(messy):
    (_, one), (organizer, other) = opened(messy), opened(messy)
    decide(one, "law0.txt", "accepted")
    decide(other, "sky0.txt", "rejected")
    for review in (other, one):
        review.save()
    one.take_back()
    one.save()
    assert decisions(one) == {"sky0.txt": "rejected"}
    assert edits.rejected_paths(organizer.plan()) == {"sky0.txt"}


def test_undoing_one_file_keeps_the_decisions_made_since(messy):
    organizer, review = opened(messy)
    for path in ("sky0.txt", "sky1.txt"):
        decide(review, path, "accepted")
    review.files_moved(review.apply(organizer.preview(review.plan)))
    decide(review, "law0.txt", "rejected")
    review.files_moved(organizer.undo(file="sky0.txt"))
    assert decisions(review) == {"law0.txt": "rejected"}
    assert "sky0.txt" in placed(review.plan)


def test_the_users_spelling_of_a_folder_wins(messy, organizer):
    plan = organizer.plan()
    theirs = placed(plan)["sky0.txt"]
    plan = organizer.update(edits.move_to(plan, ["law0.txt"], theirs.upper()))
    assert placed(plan)["sky0.txt"] == placed(plan)["law0.txt"] == theirs.upper()
