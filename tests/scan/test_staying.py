import os

import pytest

from organizer import Organizer
from organizer.model.obstacles import Cause
from organizer.scan import walk
from tests.documents import pdf
from tests.folders import essay, files_in, library, placed, plan_of, snapshot, write

PAPER = pdf([essay("sky", 50)])
PROJECTS = {
    "repository": {"p/.git/HEAD": ""},
    "code": {"p/pyproject.toml": ""},
    "bare code": {"p/a.c": "int a;", "p/b.c": "int b;"},
    "latex": {"p/thesis.tex": r"\documentclass{book}", "p/refs.bib": ""},
    "vault": {"p/.obsidian/app.json": ""},
    "zotero": {"p/zotero.sqlite": b"\0"},
    "calibre": {"p/metadata.db": b"\0"},
}


def staying(plan):
    return {entry.path: entry.reason for entry in plan.left}


@pytest.mark.parametrize(("top", "marker"), [*(("p", m) for m in PROJECTS.values()), ("Tool.app", {})])
def test_a_project_is_searchable_but_never_split_or_filled(messy, organizer, top, marker):
    write(messy, {**marker, f"{top}/docs/inner.txt": essay("sky", 40) + "zanzibar"})
    before = snapshot(messy / top)
    assert organizer.search("zanzibar").total == 1
    plan = organizer.plan(regroup=True)
    assert staying(plan)[f"{top}/docs/inner.txt"].startswith("part of the")
    assert (
        len(organizer.apply(plan_of(messy, {top: ["sky0.txt"], "x": [f"{top}/docs/inner.txt"]})).skipped) == 2
    )
    assert len(organizer.apply(organizer.plan(), "all").moved) == 18
    assert snapshot(messy / top) == before


def test_an_opened_project_keeps_what_it_needs_and_says_so(folder, organizer):
    write(
        folder, {".git/HEAD": "", "README.md": essay("sky", 1), "data.txt": essay("law", 1), "a.pdf": PAPER}
    )
    plan = organizer.plan(1)
    assert "repository" in plan.warnings[0]
    assert organizer.preview(plan).warnings == plan.warnings
    assert set(placed(plan)) == {"a.pdf"}


def test_nothing_moves_inside_a_library(folder):
    write(folder, {"zotero.sqlite": b"\0", "storage/AB/a.pdf": PAPER})
    plan = Organizer(folder / "storage/AB").plan()
    assert not plan.folders
    assert "Zotero" in plan.warnings[0]


def test_the_home_folder_keeps_its_subfolders(messy, organizer, monkeypatch):
    monkeypatch.setenv("HOME", str(messy))
    library(messy, ["sky"], into="Documents/", first=10)
    plan = organizer.plan(regroup=True)
    assert "home folder" in plan.warnings[0]
    assert len(placed(plan)) == 18
    assert "Documents" not in placed(plan).values()


def test_companions_move_together(messy, organizer):
    page = f'<p>{essay("law", 9)}</p><img src="page_files/i.png">'
    write(messy, {"p.pdf": PAPER, "p.bib": "@book{a, file={p.pdf}}", "P.md": essay("food", 9)})
    write(
        messy, {"page.html": page, "page_files/i.png": b"\x89PNG\0", "page_files/frame.html": essay("sky", 9)}
    )
    before = snapshot(messy)
    organizer.apply(organizer.plan(3, regroup=True), "all")
    sky, law = (next(messy.glob(f"*/{name}0.txt")).parent for name in ("sky", "law"))
    assert {"p.pdf", "p.bib", "P.md"} < files_in(sky)
    assert {"page.html", "page_files/i.png", "page_files/frame.html"} < files_in(law)
    organizer.undo()
    assert snapshot(messy) == before


def test_a_saved_page_is_not_renamed_away_from_its_folder(folder, organizer):
    write(folder, {"page.html": "<p>a</p>", "page_files/i.png": "i", "x/page.html": "<p>b</p>"})
    assert "break its links" in organizer.apply(plan_of(folder, {"x": ["page.html"]})).skipped[0].reason


def test_numbers_with_dots_are_not_companions(folder, organizer):
    write(folder, {"1705.03122": "a", "1705.04000": "b"})
    assert len(organizer.preview(plan_of(folder, {"x": ["1705.03122"]})).moves) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("refs.bib", "@article{a,\n  file = {:my paper.pdf:PDF},\n}"),
        ("refs.BIB", "@article{a,\r\n  File = {Full Text:/Users/x/papers/my paper.pdf:application/pdf}\r\n}"),
        ("refs.bib", '@article{a, file = "C\\:\\\\papers\\\\my paper.pdf"}'.encode("utf-16")),
        ("notes.md", "See [this](my%20paper.pdf#page=2)."),
        ("notes.md", "See [this](<my paper.pdf> 'title')."),
        ("sub/notes.md", "See [[my paper.pdf]]."),
        ("sub/index.html", '<a HREF="../my%20paper.pdf">it</a>'),
        ("sub/talk.tex", r"\includegraphics[width=3cm]{../my paper}"),
    ],
)
def test_no_written_link_is_broken(messy, organizer, name, text):
    write(messy, {"my paper.pdf": PAPER, name: text})
    left = staying(organizer.plan(regroup=True))
    assert left["my paper.pdf"] == f"{name} links to it"
    assert name in left


def test_links_and_special_files_are_left_alone(messy, organizer):
    (messy / "shortcut").symlink_to("sky0.txt")
    (messy / "loop").symlink_to(messy)
    (messy / "self").symlink_to("self")
    os.mkfifo(messy / "pipe.txt")
    write(messy, {".hidden.txt": "zanzibar", ".private/a.txt": "zanzibar"})
    assert staying(organizer.plan()) == {
        ".hidden.txt": "hidden file",
        "loop": "symbolic link",
        "pipe.txt": "pipe, socket or device",
        "self": "symbolic link",
        "shortcut": "symbolic link",
        "sky0.txt": "the link shortcut points to it",
    }
    assert organizer.search("zanzibar").total == 0


@pytest.mark.parametrize(
    "other",
    [
        "~$sky0.txt",
        "~$y0.txt",
        ".~lock.sky0.txt#",
        ".sky0.txt.swp",
        "#sky0.txt#",
        "sky0.txt.part",
        "sky0.txt.CRDOWNLOAD",
    ],
)
def test_files_in_use_stay_even_if_opened_after_the_plan(messy, organizer, other):
    plan = organizer.plan()
    write(messy, {other: "x"})
    assert {"sky0.txt", other} <= staying(organizer.plan()).keys()
    assert [entry.path for entry in organizer.apply(plan, "all").skipped] == ["sky0.txt"]


def test_cloud_placeholders_are_listed_and_not_opened(folder, organizer):
    write(folder, {".a.pdf.icloud": "zanzibar"})
    assert dict(organizer.index().skipped) == {".a.pdf.icloud": "cloud placeholder, not downloaded"}


@pytest.mark.parametrize("flags", [{"st_flags": 0x40000000}, {"st_file_attributes": 0x400000}])
def test_placeholders_are_known_by_their_flags_on_macos_and_windows(flags):
    assert walk._flagged(type("Status", (), flags)) is Cause.PLACEHOLDER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ignored_files_are_neither_indexed_nor_moved(messy, organizer, encoding):
    write(messy, {"drafts/a.txt": "zanzibar"})
    plan = organizer.plan()
    write(messy, {".docorgignore": "sky*\r\n!sky1.txt\r\ndrafts/\r\n".encode(encoding)})
    assert organizer.index().removed == 6
    assert organizer.search("zanzibar").total == 0
    organizer.apply(plan, "all")
    assert {path.name for path in messy.glob("sky*.txt")} == {f"sky{n}.txt" for n in (0, 2, 3, 4, 5)}


def test_ignore_files_count_at_every_level(folder):
    write(folder, {".docorgignore": "secret*\narchive/", "work/sub/.docorgignore": "*.md\n!secret-not.txt"})
    kept = ["a.md", "sub/b.txt", "sub/secret-not.txt"]
    write(folder / "work", dict.fromkeys([*kept, "secret.txt", "sub/c.MD", "sub/secret.txt"], "zanzibar"))
    organizer = Organizer(folder / "work")
    assert sorted(hit.path for hit in organizer.search("zanzibar").hits) == kept
    for name in ("archive", "node_modules"):
        assert not organizer.preview(plan_of(organizer.root, {name: ["a.md"]})).moves


def test_a_linked_folder_is_not_emptied(folder, organizer):
    library(folder, into="inbox/")
    (folder / "shortcut").symlink_to("inbox")
    assert not organizer.plan(regroup=True).folders


def test_one_stray_file_makes_no_project(messy, organizer):
    library(messy, ["sky"], into="Work/space/", first=10)
    write(
        messy,
        {
            "cv.tex": essay("law", 9),
            "Work/todo.yml": "a: b",
            **{f"{n}.jpg": b"\xff\xd8\xff" for n in range(30)},
        },
    )
    plan = organizer.plan()
    assert (plan.warnings, placed(plan)["sky0.txt"]) == ((), "Work/space")
