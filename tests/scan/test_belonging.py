"""Companions, scripts' inputs, mail stores, tracked files, and lifting a protection."""

import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer import DocorgError, Organizer
from organizer.scan import companions
from organizer.scan.layout import Layout
from organizer.scan.walk import walk
from organizer.workers.progress import Progress
from tests.documents import eml
from tests.folders import docorg, essay, files_in, placed, plan_of, snapshot, write


def layout(root):
    return Layout(walk(root, Progress()))


def reason(root, path):
    return str(layout(root).file_protection(path) or "")


@pytest.fixture
def repository(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    write(folder, {"paper.pdf": "a", "docs/Guide é.pdf": "b", "docs/sub/more.pdf": "c"})
    for arguments in (["init", "--quiet"], ["add", "."]):
        subprocess.run(["git", "-C", folder, *arguments], check=True)
    write(folder, {"loose.pdf": "d", "docs/loose.pdf": "e"})
    return folder


@pytest.mark.parametrize(
    "units",
    [
        "document.pdf | document.md | document.txt",
        "Dokument (2).pdf | dokument (2).docx",
        "New Text Document.txt | new text document.pdf",
        "1.pdf | 1.txt",
        "paper.pdf paper.pdf.xmp | paper.md",
        "paper.pdf paper.bib paper.md | paper.txt",
        "index.html index_files/ | index.pdf",
        "download.7z.001 download.7z.002 | download.pdf",
        "tides.pdf Tides.md tides.bib",
        "IMG_2291.jpg IMG_2291.MOV",
        "scan0042.pdf scan0042.txt",
        "x.txt x.part1.rar x.part2.rar",
        "x.txt x.7z.001 x.7z.002",
        "x.rar x.r00 x.r01 x.sfv",
        "data.zip data.z01 | data.csv",
        "x.tar.gz x.tar.gz.asc",
        "1705.001 | 1705.03122 | 1705.04000",
    ],
)
def test_companions_need_evidence(folder, units):
    expected = [tuple(sorted(name.strip() for name in _names(unit))) for unit in units.split(" | ")]
    write(folder, {name + "i.png" * name.endswith("/"): "x" for unit in expected for name in unit})
    found = layout(folder)
    for unit in expected:
        assert found.unit(unit[0].rstrip("/")) == tuple(name.rstrip("/") for name in unit)


def _names(unit):
    return [unit] if unit.count(".") == 1 and "/" not in unit else unit.split()


def test_a_long_series_is_no_unit_but_any_number_of_volumes_is(folder):
    volumes = [f"download.7z.{n:03}" for n in range(1, 90)]
    write(folder, dict.fromkeys([*volumes, *(f"msg.a{n}" for n in range(40))], ""))
    found = layout(folder)
    assert (found.unit(volumes[-1]), found.unit("msg.a1")) == (tuple(volumes), ("msg.a1",))


def test_a_link_is_evidence_under_a_common_name(folder):
    write(folder, {"document.pdf": "a", "document.md": "[it](document.pdf)", "document.txt": "b"})
    assert layout(folder).unit("document.pdf") == ("document.md", "document.pdf")


@given(
    st.sets(
        st.builds(
            "".join, st.lists(st.sampled_from(["scan", "x", ".pdf", ".bib", ".7z", ".001"]), min_size=1)
        )
    )
)
def test_no_name_is_in_two_units(names):
    units = [
        unit
        for stem, namesakes in companions.namesakes(names, [])
        for unit in companions.units(stem, namesakes, lambda *_: False)
    ]
    members = [name for unit in units for name in unit]
    assert len(members) == len(set(members)) and set(members) <= names


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("analyse.py", "pd.read_csv('my survey.csv')"),
        ("analyse.R", 'read.csv("./My Survey.csv")'.encode("utf-16")),
        ("analyse.py", "open(os.path.join(HERE, 'data', \"my survey.csv\"))"),
        ("tools/run.sh", 'wc -l "../my survey.csv"\n'),
        ("run.bat", 'type "C:\\Users\\ada\\my survey.csv"\r\n'),
        ("plots.ipynb", '{"cells": [{"source": ["read(\\"my survey.csv\\")\\n"]}]}'),
    ],
)
def test_a_file_that_a_script_reads_stays(folder, script, text):
    write(folder, {script: text, "my survey.csv": "a,b", "other.csv": "a,b"})
    assert (reason(folder, "my survey.csv"), reason(folder, "other.csv")) == (f"{script} reads it", "")
    assert reason(folder, script)


def test_a_shell_script_needs_no_quotes(folder):
    write(folder, {"run.sh": "sort <survey.csv|head", "survey.csv": "a,b"})
    assert reason(folder, "survey.csv") == "run.sh reads it"


@pytest.mark.parametrize("marks", [["new/1", "tmp/2"], ["new/1"], [".mh_sequences"], ["Inbox.msf"]])
def test_a_mail_store_is_searchable_but_never_split_or_filled(messy, organizer, marks):
    letters = {f"Mail/cur/{n}.host:2,S": eml(essay("sky", 20 + n) + "zanzibar", "Stars") for n in range(6)}
    write(messy, letters | {f"Mail/{mark}": "" for mark in marks})
    before = snapshot(messy / "Mail")
    assert organizer.search("zanzibar").total == 6
    for regroup in (False, True):
        assert not any("Mail" in path + to for path, to in placed(organizer.plan(regroup=regroup)).items())
    assert not organizer.apply(plan_of(messy, {"Mail/cur": ["sky0.txt"], "x": [min(letters)]})).moved
    assert snapshot(messy / "Mail") == before


@pytest.mark.parametrize("opened", ["Mail", "Mail/cur"])
def test_nothing_moves_in_an_opened_maildir(folder, opened):
    write(folder, {"Mail/cur/1.eml": "a", "Mail/new/2.eml": "b", "Mail/1.eml": "c"})
    assert reason(folder / opened, "1.eml") == "part of this mail store"


def test_nothing_is_read_or_moved_in_a_key_store(folder):
    write(folder, {".ssh/config.txt": "Host zanzibar", "keychains/catalogue.txt": "a"})
    organizer = Organizer(folder / ".ssh", workers=1)
    assert (organizer.search("zanzibar").total, organizer.search("config").total) == (0, 1)
    with pytest.raises(DocorgError, match="holds keys"):
        organizer.unprotect()
    assert reason(folder / ".ssh", "config.txt") == "part of this key store"
    assert reason(folder / "keychains", "catalogue.txt") == ""


def test_tracked_files_stay_at_the_root_and_inside(repository):
    assert [reason(repository, path) for path in ("paper.pdf", "loose.pdf")] == [
        "tracked by the repository",
        "",
    ]
    assert [reason(repository / "docs", path) for path in ("Guide é.pdf", "sub/more.pdf", "loose.pdf")] == [
        "tracked by the repository",
        "tracked by the repository",
        "",
    ]


def test_where_the_repository_cannot_be_asked_everything_stays(repository, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert reason(repository, "loose.pdf") == "tracked by the repository"


def test_a_protection_is_lifted_for_one_folder_and_follows_it(repository):
    before = files_in(repository)
    assert docorg("unprotect", repository / "docs").returncode == 0
    assert files_in(repository) == before
    manual = (repository / "docs").rename(repository / "manual")
    subprocess.run(["git", "-C", repository, "add", "manual"], check=True)
    assert (reason(manual / "sub", "more.pdf"), reason(repository, "manual/sub/more.pdf")) == ("", "")
    assert reason(repository, "paper.pdf") == "tracked by the repository"
    assert Organizer(manual).apply(plan_of(manual, {"x": ["Guide é.pdf"]})).moved
    assert "protected again" in docorg("protect", manual).stderr
    assert reason(manual, "sub/more.pdf") == "tracked by the repository"


def test_a_project_inside_a_lifted_one_stays(folder, organizer):
    write(folder, {"Makefile": "", "notes/a.txt": "a", "tool/.git/HEAD": "", "tool/b.txt": "b"})
    organizer.unprotect()
    assert (reason(folder, "notes/a.txt"), reason(folder, "tool/b.txt")) == (
        "",
        "part of the repository tool",
    )
