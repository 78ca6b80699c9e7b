import json
import os
import subprocess
import sys

import pytest

from tests.documents import locked_pdf
from tests.folders import docorg, essay, files_in, snapshot, write


def answer(*arguments):
    finished = docorg(*arguments, "--json")
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def test_the_whole_job_in_json(messy, tmp_path):
    odd = os.fsdecode(b"-caf\xe9 [draft]\n\x1b[31m.txt")
    write(messy, {"tax.pdf": locked_pdf(), odd: essay("sky", 9) + "zanzibar"})
    before = snapshot(messy)
    skipped = [{"path": "tax.pdf", "reason": "password-protected"}]
    assert answer("index", messy) == {
        "added": 20,
        "updated": 0,
        "moved": 0,
        "removed": 0,
        "unchanged": 0,
        "skipped": skipped,
    }
    (hit,) = answer("search", messy, "-hockey zanzibar")["hits"]
    assert hit["path"] == odd and {"title", "score", "snippet", "page"} < hit.keys()
    assert answer("similar", messy, "law0.txt")["hits"][0]["path"].startswith("law")
    assert answer("duplicates", messy) == {"groups": []}
    plan = answer("plan", messy, "-k", 3)
    assert (plan["version"], plan["left"]) == (1, [skipped[0] | {"code": "unreadable"}])
    plan["folders"][0]["name"] = "Mine"
    plan["folders"][0]["files"][0]["decision"] = "accepted"
    plan["folders"][0]["files"][1]["decision"] = "rejected"
    first, second = (file["path"] for file in plan["folders"][0]["files"][:2])
    saved = tmp_path / "plan.json"
    saved.write_text(json.dumps(plan))
    assert answer("apply", messy, saved, "--yes")["moved"] == [{"from": first, "to": f"Mine/{first}"}]
    saved.write_text(json.dumps(answer("plan", messy)))
    assert len(answer("apply", messy, saved, "--accept", "all", "--yes")["moved"]) == 17
    assert {path for path in files_in(messy) if "/" not in path} == {"tax.pdf", second}
    assert [len(run["moves"]) for run in answer("history", messy)["runs"]] == [17, 1]
    for command in (["history"], ["plan", "--regroup"], ["search", "zanzibar"], ["evaluate"]):
        shown = docorg(command[0], messy, *command[1:])
        assert shown.returncode == 0 and shown.stdout and "\x1b" not in shown.stdout
    assert answer("undo", messy, 1, "--yes")["run"] == 1
    assert answer("undo", messy, "--yes")["run"] == 2
    assert snapshot(messy) == before


@pytest.mark.parametrize(("reply", "moved"), [("", False), ("n\n", False), ("y\n", True)])
def test_apply_asks_first(folder, tmp_path, reply, moved):
    write(
        folder,
        {"a.txt": "a", "../plan": '{"version": 1, "folders": [{"name": "x", "files": [{"path": "a.txt"}]}]}'},
    )
    finished = docorg("apply", folder, tmp_path / "plan", "--accept", "all", stdin=reply)
    assert (finished.returncode, (folder / "x/a.txt").exists()) == (0 if moved else 1, moved)


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("index {}/nowhere", 1, "no folder"),
        ("apply {0} {0}/sky0.txt --yes", 1, "not valid JSON"),
        ("apply {0} {0}/none.json --yes", 1, "no such file"),
        ("undo {} 7 --yes", 1, "no run 7"),
        ("evaluate {}", 1, "subfolders"),
        ("plan {} -k many", 2, "many"),
        ("plan {} --stemmer klingon", 2, "porter"),
        ("plan {0} --semantic --model {0}", 1, "model"),
        ("search {} word --jsn", 2, "--jsn"),
        ("serach {} word", 2, "No such command"),
        ("{}", 2, "docorg index"),
    ],
)
def test_a_failure_is_one_line(messy, arguments, code, words):
    finished = docorg(*(part.format(messy) for part in arguments.split()))
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (code, "", 1)
    assert words in finished.stderr


@pytest.mark.parametrize(
    "arguments", [["--help"], ["index", "{}"], ["search", "{}", "orbit"], ["history", "{}"]]
)
def test_light_commands_load_no_heavy_library(messy, organizer, arguments):
    organizer.index()
    program = "import sys; from organizer.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", program, *(a.format(messy) for a in arguments)], text=True
    )
    assert "click" in loaded.split()
    assert not {"numpy", "scipy", "textual", "pypdfium2", "pebble", "rich"} & set(loaded.split())


def test_a_script_needs_no_main_guard(messy, tmp_path):
    write(tmp_path, {"use.py": f"import organizer\nprint(organizer.Organizer({str(messy)!r}).index().added)"})
    assert subprocess.check_output([sys.executable, tmp_path / "use.py"], text=True) == "18\n"


def test_two_processes_index_and_search_at_once(messy):
    command = [sys.executable, "-m", "organizer", "search", messy, "ext:txt", "--json"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [json.loads(process.communicate()[0])["total"] for process in processes] == [18, 18, 18]


def test_the_shell_completes_commands_and_options():
    def completed(words):
        environment = os.environ | {
            "_DOCORG_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        return subprocess.check_output(
            [sys.executable, "-m", "organizer"], env=environment, text=True
        ).split()

    assert completed("docorg dup") == ["plain,duplicates"]
    assert completed("docorg plan . --reg") == ["plain,--regroup"]


def test_a_query_works_in_an_ascii_locale(folder, monkeypatch):
    write(folder, {"a.txt": "Un café crème"})
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    assert answer("search", folder, "crème")["hits"][0]["snippet"] == "Un café crème"
