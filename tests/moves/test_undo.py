"""Undo and finish: the gate holds for them too, and only the files that were moved go back."""

import os
import shutil
import stat
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer import DocorgError, Organizer
from organizer.moves.evidence import samples_of, share_found
from organizer.moves.history import former_names
from organizer.moves.journal import journal_path
from tests.documents import docx, pdf
from tests.folders import essay, files_in, plan_of, renaming, snapshot, write
from tests.moves.filesystems import Crash, inject

FORMATS = {"txt": str.encode, "pdf": lambda text: pdf([text]), "docx": docx}


def replace(path, content):
    """As most editors save."""
    write(path.parent, {"saving": content})
    (path.parent / "saving").replace(path)


@pytest.mark.parametrize(
    ("added", "reason"),
    [
        ({"x/.git/HEAD": ""}, "part of the repository x"),
        ({".git/HEAD": ""}, "part of this repository"),
        ({"old/.git/HEAD": ""}, "part of the repository old"),
        ({"x/tides.bib": "@book{a}"}, "belongs with tides.bib, which would stay behind"),
        ({"notes.md": "[it](x/tides.pdf)"}, "notes.md links to it"),
        ({"x/plot.py": "open('tides.pdf')"}, "x/plot.py reads it"),
        ({"x/~$tides.pdf": ""}, "open in an editor"),
        ({".docorgignore": "tides.*"}, "listed in .docorgignore"),
        ({".docorgignore": "x/"}, "x is a file, a link, or a folder that docorg leaves alone"),
    ],
)
def test_a_protection_that_came_later_holds_until_it_goes(folder, organizer, added, reason):
    write(folder, {"old/tides.pdf": "On the tides", "old/other.txt": "stays"})
    organizer.apply(plan_of(folder, {"x": ["old/tides.pdf"]}))
    write(folder, added)
    assert organizer.undo(dry_run=True) == organizer.undo() == (1, (), (("x/tides.pdf", reason),))
    assert organizer.history()[0].moves[0].note == reason
    (path,) = added
    shutil.rmtree((folder / path).parent) if ".git" in path else (folder / path).unlink()
    assert [move.target for move in organizer.undo().moved] == ["old/tides.pdf"]


def test_a_symbolic_link_made_since_is_not_broken(folder, organizer):
    write(folder, {"a.txt": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    (folder / "shortcut").symlink_to("x/a.txt")
    assert dict(organizer.undo().skipped) == {"x/a.txt": "the link shortcut points to it"}


@pytest.mark.parametrize("verb", ["apply", "undo"])
def test_finish_passes_the_gate(folder, organizer, verb):
    write(folder, {f"{name}.txt": name for name in "abcd"})
    plan = plan_of(folder, {"x": sorted(files_in(folder))})
    if verb == "undo":
        organizer.apply(plan)
    with pytest.MonkeyPatch.context() as patch, suppress(Crash):
        inject(patch, folder, 4, "crash")
        organizer.apply(plan) if verb == "apply" else organizer.undo()
    write(folder, {"x/.git/HEAD": ""})
    before = snapshot(folder)
    coming = organizer.finish(dry_run=True)
    assert organizer.finish() == coming
    assert {reason for _, reason in coming.skipped} == {"part of the repository x"}
    assert (snapshot(folder), organizer.interrupted()) == (before, None)


@pytest.mark.parametrize(
    ("files", "moves"),
    [
        ({"cv.tex": "a", "b.pdf": "b", "c.pdf": "c"}, {"x": ["cv.tex"]}),
        ({"cv.tex": "a", "b.pdf": "b", "c.pdf": "c"}, {"x": ["b.pdf", "c.pdf"]}),
        ({"s/a.py": "", "s/b.py": "", **{f"s/{n}.pdf": "" for n in range(5)}}, {"x": ["s/0.pdf"]}),
        ({"a/tides.pdf": "a", "b/tides.md": "b"}, {"x": ["a/tides.pdf", "b/tides.md"]}),
        ({"tides.pdf": "a", "x/tides.md": "b"}, {"x": ["tides.pdf"]}),
        ({"a/one.md": "[[two]]", "b/two.md": "b"}, {"x": ["a/one.md", "b/two.md"]}),
        ({".git/HEAD": "", "a.pdf": "a"}, {"x": ["a.pdf"]}),
        ({"a.pdf": "a", "A.txt/b": "b", "a.TXT": "c"}, {"x": ["a.pdf"]}),
    ],
)
def test_what_a_run_itself_brought_about_does_not_bar_its_undo(folder, organizer, files, moves):
    write(folder, files)
    before = snapshot(folder)
    assert organizer.apply(plan_of(folder, moves)).moved
    assert not organizer.undo().skipped
    assert snapshot(folder) == before


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("folder_renamed", [False, True])
def test_a_file_saved_by_replacement_returns(folder, organizer, kind, folder_renamed):
    write(folder, {f"a.{kind}": FORMATS[kind](essay("sky", 1))})
    organizer.index()
    organizer.apply(plan_of(folder, {"x": [f"a.{kind}"]}))
    edited = FORMATS[kind](f"A new first line\n{essay('sky', 1).replace('report', 'REPORT', 1)}And a last.")
    replace(folder / f"x/a.{kind}", edited)
    if folder_renamed:
        (folder / "x").rename(folder / "Mine")
    assert not organizer.undo().skipped
    assert (folder / f"a.{kind}").read_bytes() == edited


@pytest.mark.parametrize("stranger", [*FORMATS, "link", "folder", "same size and time"])
def test_a_stranger_at_the_new_path_stays_and_the_undo_is_not_used_up(folder, organizer, stranger):
    name, make = f"a.{stranger if stranger in FORMATS else 'txt'}", FORMATS.get(stranger, str.encode)
    write(folder, {name: make(essay("sky", 1))})
    organizer.index()
    organizer.apply(plan_of(folder, {"x": [name]}))
    place, aside = folder / "x" / name, folder.parent / name
    shutil.copy2(place, aside)
    if stranger == "same size and time":
        replace(place, essay("sky", 1)[::-1])
        shutil.copystat(aside, place)
    else:
        place.unlink()  # so the stranger is likely to get its inode
        if stranger in FORMATS:
            place.write_bytes(make(essay("sky", 2)))
        else:
            place.symlink_to(aside) if stranger == "link" else place.mkdir()
    before = snapshot(folder)
    assert dict(organizer.undo().skipped) == {f"x/{name}": "not the file that was moved there"}
    assert snapshot(folder) == before
    place.rmdir() if stranger == "folder" else place.unlink()
    aside.rename(place)
    assert len(organizer.undo().moved) == 1


def test_an_editors_backup_is_not_taken_for_the_file(folder, organizer):
    write(folder, {"a.txt": essay("sky", 1)})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    (folder / "x/a.txt").rename(folder / "x/a.txt~")
    write(folder, {"x/a.txt": essay("sky", 1) + "More."})
    organizer.undo()
    assert (folder / "a.txt").read_text().endswith("More.")


def test_a_saved_page_and_an_edited_file_are_followed_into_a_renamed_folder(folder, organizer):
    write(folder, {"p.html": '<img src="p_files/i.png">', "p_files/i.png": "i", "a.txt": "Before"})
    organizer.apply(plan_of(folder, {"x": ["p.html", "a.txt"]}))
    (folder / "x").rename(folder / "Mine")
    write(folder, {"Mine/a.txt": "Nothing like it was"})
    assert not organizer.undo().skipped
    assert files_in(folder) == {"p.html", "p_files/i.png", "a.txt"}


def test_a_deleted_companion_holds_nothing_back(folder, organizer):
    write(folder, {"tides.pdf": "a", "tides.bib": "b"})
    organizer.apply(plan_of(folder, {"x": ["tides.pdf"]}))
    (folder / "x/tides.bib").unlink()
    outcome = organizer.undo(previewed=organizer.undo(dry_run=True))
    assert (dict(outcome.skipped), files_in(folder)) == ({"x/tides.bib": "no longer there"}, {"tides.pdf"})


def test_another_folder_is_not_taken_for_a_saved_pages(folder, organizer):
    write(folder, {"p.html": "<p>A page", "p_files/i.png": "i", "other/j.png": "j"})
    organizer.apply(plan_of(folder, {"x": ["p.html"]}))
    shutil.rmtree(folder / "x/p_files")
    (folder / "other").rename(folder / "x/p_files")
    assert dict(organizer.undo().skipped)["x/p_files"] == "not the file that was moved there"


@pytest.mark.parametrize("naming", [{"notes.md": "[it](a.csv)"}, {"plot.py": "open('a.csv')"}])
def test_what_names_the_old_place_does_not_bar_the_way_back(folder, organizer, naming):
    write(folder, {"a.csv": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.csv"]}))
    write(folder, naming)
    assert organizer.undo().moved


def test_a_file_brought_back_by_hand_counts_as_restored(folder, organizer):
    write(folder, {"a.txt": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    (folder / "x/a.txt").rename(folder / "a.txt")
    assert organizer.undo() == (1, (), ())
    assert (organizer.history()[0].status, set(snapshot(folder))) == ("undone", {"a.txt"})


def test_only_what_the_dry_run_showed_goes_back(folder, organizer):
    write(folder, {"a.txt": "a", "b.txt": "b"})
    organizer.apply(plan_of(folder, {"x": ["a.txt", "b.txt"]}))
    write(folder, {"b.txt": "newcomer"})
    shown = organizer.undo(dry_run=True)
    (folder / "b.txt").unlink()
    assert organizer.undo(previewed=shown).moved == shown.moved
    assert files_in(folder) == {"a.txt", "x/b.txt"}


def test_several_runs_go_back_in_one_step_though_one_took_anothers_name(folder, organizer):
    write(folder, {"a.txt": "The first", "b.txt": "The second"})
    before = snapshot(folder)
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    organizer.apply(renaming(folder, "x/a.txt", "c.txt", "y"))
    organizer.apply(renaming(folder, "b.txt", "a.txt"))
    assert former_names(folder) == {"c.txt": ("a.txt",), "a.txt": ("b.txt",)}
    assert [move[:2] for move in organizer.undo([1, 2, 3]).moved] == [
        ("a.txt", "b.txt"),
        ("y/c.txt", "a.txt"),
    ]
    assert (snapshot(folder), former_names(folder)) == (before, {})
    assert {run.status for run in organizer.history()} == {"undone"}


def test_one_folder_or_several_files_are_undone(folder, organizer):
    write(folder, {f"{name}.txt": name for name in "abcde"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"], "x/y": ["b.txt"], "xy": ["c.txt", "d.txt"]}))
    organizer.apply(plan_of(folder, {"x": ["e.txt"]}))
    organizer.undo(folder="x")
    assert files_in(folder) == {"a.txt", "b.txt", "e.txt", "xy/c.txt", "xy/d.txt"}
    with pytest.raises(DocorgError, match="No move into x"):
        organizer.undo(folder="x")
    assert len(organizer.undo(file=["c.txt", "xy/d.txt"]).moved) == 2


def test_a_rename_is_not_undone_from_under_a_new_link(folder, organizer):
    write(folder, {"scan.pdf": "a"})
    organizer.apply(renaming(folder, "scan.pdf", "Tides.pdf"))
    write(folder, {"notes.md": "[[Tides.pdf]]"})
    assert dict(organizer.undo().skipped) == {"Tides.pdf": "notes.md links to it"}


def test_a_file_does_not_return_to_a_folder_that_has_become_public(folder, organizer):
    write(folder, {"private/a.txt": "a", "private/b.txt": "b"})
    (folder / "private").chmod(0o700)
    (folder / "private/a.txt").chmod(0o644)
    organizer.apply(plan_of(folder, {"x": ["private/a.txt"]}))
    (folder / "private").chmod(0o755)
    assert "private" in organizer.undo().skipped[0].reason
    (folder / "private").chmod(0o700)
    assert organizer.undo().moved
    assert stat.S_IMODE(os.stat(folder / "private/a.txt").st_mode) == 0o644


def test_an_emptied_journal_is_never_taken_for_an_empty_history(folder, organizer):
    write(folder, {"a.txt": "a"})
    organizer.apply(plan_of(folder, {"x": ["a.txt"]}))
    journal_path(folder).write_bytes(b"")
    for verb in (organizer.undo, organizer.history, organizer.finish):
        with pytest.raises(DocorgError, match="has been emptied"):
            verb()


def test_history_has_titles_and_a_filter_but_the_journal_has_no_title(folder, organizer):
    write(folder, {"1.txt": "Études on the Tides\n\n" + essay("sky", 1), "2.txt": essay("law", 1)})
    organizer.index()
    organizer.apply(plan_of(folder, {"sea": ["1.txt"], "law": ["2.txt"]}))
    (run,) = Organizer(folder).history("etudes SEA")
    assert [(move.source, move.title) for move in run.moves] == [("1.txt", "Études on the Tides")]
    assert organizer.history("etudes law") == []
    assert b"Tides" not in journal_path(folder).read_bytes()


@given(st.binary(min_size=1, max_size=400), st.binary(max_size=40))
def test_samples_are_found_again_after_anything_is_appended(data, more):
    assert share_found(samples_of(data), data + more) == bool(samples_of(data))


@given(st.integers(0, 999), st.integers(0, 400))
def test_an_insertion_keeps_most_samples_and_another_text_has_few(seed, at):
    text = essay("sky", seed).encode()
    assert share_found(samples_of(text), text[:at] + b" an inserted remark " + text[at:]) >= 0.5
    assert share_found(samples_of(text), essay("sky", seed + 1).encode()) < 0.5
