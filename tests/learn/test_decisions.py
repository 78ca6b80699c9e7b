"""What a decision changes, and what it leaves alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.index.store import Index
from organizer.model import Folder, Left, Plan
from organizer.plan import edits
from organizer.plan.learning import Learner
from organizer.plan.places import Places
from organizer.plan.situation import Situation, planned
from organizer.settings import Settings
from organizer.workers.progress import Progress
from tests.folders import SUBJECTS, library, placed

EACH = 8
PATHS = [f"{subject}{n}.txt" for subject in SUBJECTS for n in range(EACH)]


@pytest.fixture
def situation(folder):
    library(folder, SUBJECTS, EACH)
    settings, progress = Settings(workers=1, ocr=False), Progress()
    index = Index(folder, settings)
    index.refresh(progress)
    return Situation(index.view, Places(index.layout(progress)), settings, progress, Plan(str(folder)))


@pytest.fixture
def revise(situation):
    return situation.learner.revise


@pytest.fixture
def proposal(situation, revise):
    """A first plan from `{folder: the starts of its files' names}`. The other files are loose."""

    def proposal(origin="topic", **folders):
        documents = situation.view.documents
        files = {
            name: [path for path in PATHS if path.startswith(starts)] for name, starts in folders.items()
        }
        made = (Folder(n, files=tuple(planned(documents[p], origin) for p in files[n])) for n in files)
        plan = edits.with_folders(situation.plan, made)
        return revise(
            plan._replace(left=tuple(Left.fitting_nothing(p) for p in PATHS if p not in placed(plan)))
        )

    return proposal


@pytest.fixture
def tidy(proposal):
    return proposal(A="sky", B="food", C="law", D="ball", E="body")


def members(plan, name):
    return {path for path, folder in placed(plan).items() if folder == name}


def about(subject):
    return {path for path in PATHS if path.startswith(subject)}


def confidence(plan):
    return {file.path: file.confidence for file in plan.files()}


def test_a_clean_group_is_confident_and_a_stray_in_it_is_not(proposal):
    plan = proposal(A=("sky", "law0"), B="food", C=("law1", "law2", "law3", "law4"), D="ball", E="body")
    files = {file.path: file for file in plan.files()}
    assert all(files[path].confident for path in about("food"))
    assert files["law0.txt"].confidence < 0.3
    assert files["law0.txt"].alternatives[0].folder == "C"


def test_an_arbitrary_cut_of_one_subject_is_not_confident(proposal):
    plan = proposal(A=("sky0", "sky1", "sky2", "sky3"), F=("sky4", "sky5", "sky6", "sky7"), B="food", C="law")
    assert not any(file.confident for file in plan.files() if file.path.startswith("sky"))


def test_accepting_one_file_moves_nothing_of_a_good_plan(tidy, revise):
    assert placed(revise(edits.decide(tidy, ["sky0.txt"], "accepted"))) == placed(tidy)


def test_a_moved_file_takes_its_like_out_of_a_mixed_folder(proposal, revise):
    before = proposal(A=("sky", "law"), B="food", D="ball", E="body")
    after = revise(edits.move_to(before, ["law0.txt"], "X"))
    assert members(after, "X") == about("law")
    assert all(placed(after)[path] == placed(before)[path] for path in set(PATHS) - about("law"))


def test_loose_files_follow_an_example_and_the_others_stay_loose(proposal, revise):
    after = revise(edits.move_to(proposal(A="sky", B="food"), ["law0.txt"], "X"))
    assert members(after, "X") == about("law")
    assert {entry.path for entry in after.left} == about("ball") | about("body")


def test_a_loose_file_has_its_best_guess(proposal):
    [left] = proposal(A=tuple(about("sky") - {"sky0.txt"}), B="food", C="law", D="ball", E="body").left
    assert (left.path, left.guesses[0].folder) == ("sky0.txt", "A")


def test_a_new_name_draws_files_out_of_a_mixed_folder(proposal, revise):
    before = proposal(A=("sky", "law"), B="food", D="ball", E="body")
    after = revise(edits.add_folders(before, ["Astronomy"]))
    assert (members(after, "Astronomy"), members(after, "A")) == (about("sky"), about("law"))


def test_a_renamed_folder_keeps_its_files_whatever_it_is_called(tidy, revise):
    assert members(revise(edits.rename(tidy, "C", "Misc 2")), "Misc 2") == about("law")


def test_renaming_a_proposal_takes_no_files_from_the_others(proposal, revise):
    before = proposal(A=("sky", "law"), B="food", D="ball", E="body")
    after = revise(edits.rename(before, "B", "Astronomy"))
    assert (members(after, "Astronomy"), members(after, "A")) == (about("food"), members(before, "A"))


def test_a_rejection_counts_against_that_folder_only(proposal, revise):
    before = proposal(A=("sky", "law0", "law1", "law2"), B="food", D="ball", E="body")
    after = revise(edits.decide(before, ["law0.txt"], "rejected"))
    assert members(after, "A") == about("sky") | {"law0.txt"}
    assert all(abs(confidence(after)[path] - confidence(before)[path]) < 0.05 for path in about("food"))


def test_rejections_lower_the_confidence_in_a_folder(tidy, revise):
    after = revise(edits.decide(tidy, ["sky0.txt", "sky1.txt"], "rejected"))
    assert not any(
        file.confident for file in after.files() if file.path in about("sky") - {"sky0.txt", "sky1.txt"}
    )


def test_the_first_questions_cover_every_subject_and_then_end(tidy, revise):
    asked = tidy.next[: len(SUBJECTS)]
    assert {path[:3] for path in asked} == {subject[:3] for subject in SUBJECTS}
    assert tidy.questions >= len(asked)
    plan, answers = tidy, 0
    while plan.questions:
        plan, answers = revise(edits.decide(plan, plan.next[:1], "accepted")), answers + 1
    assert answers <= 2 * len(SUBJECTS)
    assert all(file.confident for file in plan.files())


@pytest.mark.parametrize("origin", ["rule", "duplicate", "user"])
def test_files_placed_on_purpose_never_move(proposal, revise, origin):
    before = proposal(origin, A=("sky", "law"))
    after = revise(edits.move_to(before, ["law0.txt", "law1.txt"], "X"))
    assert members(after, "A") >= (about("sky") | about("law")) - {"law0.txt", "law1.txt"}


def test_a_saved_plan_teaches_as_the_review_does(tidy, revise, organizer):
    decided = edits.move_to(tidy, ["law0.txt", "law1.txt", "ball0.txt"], "X")
    assert confidence(organizer.update(decided)) == confidence(revise(decided))


paths, names = st.sampled_from(PATHS), st.sampled_from(["A", "B", "X", "Astronomy", "Law/2020"])
steps = st.one_of(
    st.tuples(st.just(edits.decide), st.lists(paths), st.sampled_from(["accepted", "rejected", "pending"])),
    st.tuples(st.just(edits.move_to), st.lists(paths, min_size=1, max_size=3), names),
    st.tuples(st.just(edits.add_folders), st.lists(names, max_size=2)),
)


@settings(max_examples=30)
@given(steps=st.lists(steps, max_size=5), k=st.sampled_from([None, 3]))
def test_any_review_keeps_the_promises(proposal, situation, revise, steps, k):
    plan = proposal(A=("sky", "law"), B=("food", "ball0"), D="ball1")._replace(k=k)
    for edit, *arguments in steps:
        edited = edit(plan, *arguments)
        plan = revise(edited)
        assert revise(plan) == plan
        assert sorted([*placed(plan), *(entry.path for entry in plan.left)]) == sorted(PATHS)
        assert not (k and plan.left)
        assert {file for file in edited.files() if file.decision != "pending"} <= set(plan.files())
        pending = [file for file in plan.files() if file.decision == "pending"]
        assert sorted(plan.next) == sorted(entry.path for entry in (*pending, *plan.left))
        for file in pending:
            assert all(o.score <= file.confidence and o.folder != file.folder for o in file.alternatives)
    if steps:
        assert Learner(situation).revise(plan) == plan
