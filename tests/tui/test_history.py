"""History, and the dialogs about moves, on a small screen."""

import pytest

from organizer.plan import edits
from tests.folders import essay, files_in, plan_of, write
from tests.tui.driving import opened

SMALL = (80, 24)


@pytest.fixture
def sorted_folder(folder, organizer):
    write(folder, {f"{name}{n}.txt": essay(name, n) for name in ("law", "sky") for n in range(3)})
    write(folder, {"1.txt": "The Tides of Zanzibar\n\n" + essay("sky", 9)})
    organizer.apply(plan_of(folder, {name: [f"{name}{n}.txt" for n in range(3)] for name in ("law", "sky")}))
    organizer.apply(plan_of(folder, {"sea": ["1.txt"]}))
    return folder


def loose(folder):
    return {path for path in files_in(folder) if "/" not in path}


async def test_a_marked_range_or_one_folder_is_undone(sorted_folder):
    async with opened(sorted_folder, SMALL) as user:
        await user.press("3", "j", "l", "v", "j")
        assert "undo 2 files" in user.screen()
        await user.press("u")
        assert "Move 2 files back?" in user.screen()
        await user.press("y")
        assert "Moved 2 files back" in user.screen()
        assert loose(sorted_folder) == {"law0.txt", "law1.txt"}
        await user.press("escape", "g", "u", "y", "escape")
        assert loose(sorted_folder) == {"law0.txt", "law1.txt", "law2.txt"}
        await user.press("G", "U", "y", "escape")
        assert loose(sorted_folder) == {f"{name}{n}.txt" for name in ("law", "sky") for n in range(3)}
        await user.press("h", "g", "J", "u", "y")
        assert len(loose(sorted_folder)) == 7


async def test_the_filter_finds_titles_and_confines_the_undo(sorted_folder):
    async with opened(sorted_folder, SMALL) as user:
        await user.press("3")
        assert "The Tides of Zanzibar" in user.screen()
        await user.type("/zanz")
        assert "Runs · 1 of 2" in user.screen()
        await user.press("escape")
        await user.type("/law1")
        await user.press("enter", "h", "u", "y", "escape")
        assert loose(sorted_folder) == {"law1.txt"}
        await user.press("escape")
        assert "Runs · 2" in user.screen()


async def test_what_cannot_go_back_is_said_before_anything_is_asked(sorted_folder):
    write(sorted_folder, {"sea/.git/HEAD": ""})
    async with opened(sorted_folder, SMALL) as user:
        await user.press("3", "u")
        assert "Nothing can move back" in user.screen()
        assert "sea/1.txt: part of the repository sea" in user.screen()


async def test_the_confirmation_names_every_file_and_shows_renames(folder):
    name = "Lamport 1978 - Time, Clocks, and the Ordering of Events in a Distributed System.txt"
    write(folder, {f"{n:03}.txt": str(n) for n in range(300)} | {"000.bib": "@book{a}"})
    plan = edits.rename_file(plan_of(folder, {"x": [f"{n:03}.txt" for n in range(300)]}), "001.txt", name)
    async with opened(folder, SMALL) as user:
        user.app.main.moving.apply(plan)
        await user.settle()
        lines = [text for text, _ in user.app.screen.body]
        assert {line.strip() for line in lines} >= files_in(folder)
        assert "→ Lamport 1978" in lines[lines.index("  001.txt") + 1]
        assert max(map(len, lines)) <= 73
        assert "Moves 301 files into 1 folder, 1 of them with a new name." in user.screen()
        await user.press("y")
        assert "Moved 301 files into 1 folder, 1 of them with a new name." in user.screen()
