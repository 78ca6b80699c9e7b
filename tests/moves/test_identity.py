"""State belongs to a folder, not to its path, and `forget` reaches all of it."""

import json
import os
import shutil

import pytest

from organizer import Organizer
from organizer.plan import edits
from organizer.state import identity, state_directory
from tests.folders import docorg, essay, files_in, library, plan_of, snapshot, write


def moved(root):
    write(root, {"a.txt": "The first file", "b.txt": "The second file"})
    Organizer(root).apply(plan_of(root, {"x": ["a.txt", "b.txt"]}))


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()


@pytest.fixture(params=["birth times", "no birth times"])
def any_filesystem(request, monkeypatch):
    if request.param == "no birth times":
        monkeypatch.setattr(identity, "birth_ns", lambda *_: 0)


@pytest.fixture
def birth_times(folder):
    if not identity.identify(folder).birth_ns:
        pytest.skip("this file system keeps no birth times")


def test_history_rejections_and_index_follow_a_renamed_folder(messy, organizer, any_filesystem):
    before = snapshot(messy)
    organizer.apply(edits.decide(organizer.plan(3), ["sky0.txt"], "rejected"), "all")
    organizer.index()
    (messy.parent / "elsewhere").mkdir()
    renamed = Organizer(messy.rename(messy.parent / "elsewhere/Library"), workers=1)
    assert renamed.index().unchanged == 18
    assert [file.decision for file in renamed.plan().files() if file.path == "sky0.txt"] == ["rejected"]
    assert len(renamed.undo().moved) == 17
    assert snapshot(renamed.root) == before


@pytest.mark.parametrize("first_opened", ["the copy", "the original"])
def test_another_folder_at_the_old_path_inherits_nothing(folder, birth_times, first_opened):
    moved(folder)
    original = folder.rename(folder.with_name("original"))
    shutil.copytree(original, folder)
    if first_opened == "the original":
        assert Organizer(original).history()
    assert Organizer(folder).undo() == (None, (), ())
    assert files_in(folder) == {"x/a.txt", "x/b.txt"}
    assert len(Organizer(original).undo().moved) == 2


def test_a_new_folder_with_a_reused_inode_inherits_nothing(folder, birth_times):
    moved(folder)
    shutil.rmtree(folder)
    folder.mkdir()
    assert Organizer(folder).history() == []


def test_two_folders_that_trade_names_keep_their_own_state(folder, birth_times):
    other = folder.with_name("other")
    other.mkdir()
    states = state_directory("data", folder), state_directory("data", other)
    folder.rename(folder.with_name("aside"))
    other.rename(folder)
    folder.with_name("aside").rename(other)
    assert (state_directory("data", other), state_directory("data", folder)) == states


def test_without_birth_times_the_files_themselves_guard_the_undo(folder, monkeypatch):
    monkeypatch.setattr(identity, "birth_ns", lambda *_: 0)
    moved(folder)
    original = folder.rename(folder.with_name("original"))
    write(folder, {"x/a.txt": "A stranger altogether"})
    assert not Organizer(folder).undo().moved
    shutil.rmtree(folder)
    assert len(Organizer(original.rename(folder)).undo().moved) == 2


def test_a_snapshot_with_the_same_numbers_is_another_folder(folder):
    original = identity.identify(folder)
    assert not original.has_become(original._replace(path="/snapshots/papers", device=original.device + 1))


def test_a_restored_copy_can_adopt_the_history(folder, birth_times):
    moved(folder)
    shutil.copytree(folder, folder.with_name("backup"))
    shutil.rmtree(folder)
    folder.with_name("backup").rename(folder)
    assert "docorg adopt" in docorg("undo", folder, "--yes").stderr
    assert docorg("adopt", folder).returncode == 0
    assert len(Organizer(folder).undo().moved) == 2


def test_a_copy_cannot_adopt_the_history_of_a_folder_that_is_there(folder):
    moved(folder)
    refused = docorg("adopt", shutil.copytree(folder, folder.with_name("copy")), folder)
    assert (refused.returncode, len(Organizer(folder).history())) == (1, 1)


@pytest.mark.parametrize("indexed", ["inner", "parent", "child"])
@pytest.mark.parametrize("renamed", [False, True])
def test_forget_leaves_no_word_in_any_index(messy, home, indexed, renamed):
    write(messy, {"inner/child/a.txt": "Quagga Report\n\nzanzibar " + essay("law", 9)})
    roots = {"parent": messy, "inner": messy / "inner", "child": messy / "inner/child"}
    assert Organizer(roots[indexed], workers=1).search("zanzibar").total == 1
    assert b"zanzibar" in stored_bytes(home)
    inner = (messy / "inner").rename(messy / "renamed") if renamed else messy / "inner"
    assert Organizer(inner).forget()
    assert b"zanzibar" not in stored_bytes(home) and b"quagga" not in stored_bytes(home)
    if indexed == "parent":
        assert Organizer(messy, workers=1).index().unchanged == 18


def test_forget_lists_and_deletes_only_what_is_gone(tmp_path, home, birth_times):
    roots = {name: tmp_path.resolve() / name for name in ("stays", "renamed", "deleted")}
    for name, root in roots.items():
        library(root, ["sky"], each=1)
        write(root, {"word.txt": f"zanzibar{name}"})
        moved(root)
        Organizer(root, workers=1).index()
    shutil.rmtree(roots["deleted"])
    roots["renamed"].rename(tmp_path / "new name")
    listed = json.loads(docorg("forget", "--json").stdout)["folders"]
    assert {os.path.basename(each["path"]): each["gone"] for each in listed} == {
        "stays": False,
        "new name": False,
        "deleted": True,
    }
    assert docorg("forget", "--gone", stdin="n\n").returncode == 1
    assert b"zanzibardeleted" in stored_bytes(home)
    assert docorg("forget", "--gone", "--yes").returncode == 0
    assert b"zanzibardeleted" not in stored_bytes(home)
    assert len(list(home.glob("*/folders/*/"))) == 4
    assert Organizer(tmp_path / "new name").history() and Organizer(roots["stays"]).history()
