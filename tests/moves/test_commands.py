"""Moving from the command line: what is asked, what is said, and streams that are closed."""

import json
import os
import subprocess
import sys

import pytest

from organizer.model import Move
from organizer.moves.summary import account, question
from organizer.plan import edits
from organizer.plan.jsonform import dumps
from tests.folders import docorg, files_in, plan_of, write


@pytest.fixture
def saved_plan(folder):
    write(folder, {"tides.pdf": "a", "tides.bib": "b", "scan.txt": "c"})
    plan = edits.rename_file(plan_of(folder, {"x": ["tides.pdf", "scan.txt"]}), "scan.txt", "Moon.txt")
    write(folder.parent, {"plan.json": dumps(plan)})
    return folder.parent / "plan.json"


def test_the_question_names_every_file_and_counts_as_the_result_does(folder, saved_plan):
    said = docorg("apply", folder, saved_plan, stdin="y\n").stderr.splitlines()
    assert said[0] == "x/  3  (new)"
    assert sorted(said[1:4]) == ["    scan.txt -> Moon.txt", "    tides.bib", "    tides.pdf"]
    assert said[4].startswith("Moves 3 files into 1 folder, 1 of them with a new name. Move 3 files?")
    assert said[5].startswith("Moved 3 files into 1 folder, 1 of them with a new name.")
    back = docorg("undo", folder, stdin="y\n").stderr
    assert "x/Moon.txt -> scan.txt" in back and "Move 3 files back?" in back and "Moved 3 files back" in back


def test_a_failed_undo_fails_again_and_spares_older_runs(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    for name in ("a.txt", "b.txt"):
        organizer.apply(plan_of(folder, {"x": [name]}))
    write(folder, {"b.txt": "newcomer"})
    assert [docorg("undo", folder, "--yes").returncode for _ in range(2)] == [1, 1]
    assert files_in(folder) == {"x/a.txt", "x/b.txt", "b.txt"}


def test_ranges_folders_and_the_filter(folder, organizer):
    write(folder, {f"{name}.txt": name for name in "abcd"})
    for name, target in zip("abcd", "xyzz", strict=True):
        organizer.apply(plan_of(folder, {target: [f"{name}.txt"]}))
    assert [
        run["id"] for run in json.loads(docorg("history", folder, "y", "b", "--json").stdout)["runs"]
    ] == [2]
    assert "z/c.txt" in docorg("undo", folder, "--folder", "z", "--dry-run").stdout
    assert docorg("undo", folder, "1-2", "--yes").returncode == 0
    assert files_in(folder) == {"a.txt", "b.txt", "z/c.txt", "z/d.txt"}
    assert docorg("undo", folder, "--folder", folder / "z", "--yes").returncode == 0
    assert not (folder / "z").exists()
    assert docorg("undo", folder, "1-x").returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="closes streams as a POSIX shell does")
@pytest.mark.parametrize(
    ("rest", "code", "moved"),
    [
        ("<&-", 1, False),
        ("--yes --json >&-", 0, True),
        ("--yes 2>&-", 0, True),
        ("--yes --json | true", 0, True),
        pytest.param(
            "--yes --json >/dev/full",
            1,
            True,
            marks=pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full"),
        ),
    ],
)
def test_a_closed_stream_gives_no_traceback(folder, saved_plan, rest, code, moved):
    command = ["sh", "-c", f'"$0" -m organizer apply "$1" "$2" {rest}', sys.executable, folder, saved_plan]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, (folder / "x").exists()) == (code, moved)
    assert "Error" not in finished.stderr and "Exception" not in finished.stderr


@pytest.mark.parametrize(
    ("pairs", "asked", "told"),
    [
        (["a b"], "Rename 1 file?", "Renamed 1 file"),
        (["a x/a", "b y/b"], "Move 2 files?", "Moved 2 files into 2 folders"),
        (["a x/a", "b c"], "Move 2 files?", "Moved 2 files: 1 into 1 folder, 1 renamed in place"),
    ],
)
def test_renames_are_told_from_moves(pairs, asked, told):
    moves = [Move(*pair.split()) for pair in pairs]
    assert (question(moves), account(moves)) == (asked, told)
