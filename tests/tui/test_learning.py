"""What Organize shows as it learns, and the guided review."""

import pytest

from organizer.settings import load_settings, model_answer
from tests.folders import essay, files_in, placed, write
from tests.tui.driving import opened


async def test_files_follow_a_correction_and_no_row_jumps(messy):
    async with opened(messy, (80, 24)) as user:
        await user.press("2")
        await user.go_to("sky0.txt")
        before = [entry.path for entry in user.organize.files.rows]
        await user.press("g", "J", "m")
        await user.type("Space")
        await user.press("enter")
        assert "4 files followed" in user.screen()
        assert [entry.path for entry in user.organize.files.rows] == before
        assert (user.organize.files.cursor, user.organize.folders.current.folder.name) == (2, "Space")
        await user.press("space")
        assert {placed(user.plan)[path] for path in user.decided("accepted")} == {"Space"}


async def test_typed_names_attract_their_files(messy):
    async with opened(messy) as user:
        await user.press("2", "f")
        await user.type("Galaxy and comet, Knitting")
        await user.press("enter")
        assert {placed(user.plan)[f"sky{n}.txt"] for n in range(6)} == {"Galaxy and comet"}
        rows = user.organize.folders.rows
        user.organize.folders.go_to([row.folder.name for row in rows].index("Knitting"))
        await user.press("x")
        assert "Knitting" not in user.screen()


async def test_a_parent_stands_for_the_folders_in_it(messy):
    async with opened(messy) as user:
        await user.press("2")
        for name in ("All/One", "All/Two"):
            await user.press("r")
            await user.type(name)
            await user.press("enter")
            user.organize.folders.go_to(
                [row.folder.name.startswith("All") for row in user.organize.folders.rows].index(False)
            )
        await user.press("g", "r")
        await user.type("Top")
        await user.press("enter", "space", "enter", "y")
    assert sorted(path.split("/")[0] for path in files_in(messy / "Top")) == ["One"] * 6 + ["Two"] * 6


async def test_the_guide_asks_and_then_offers_the_rest(messy):
    async with opened(messy, (80, 24)) as user:
        await user.press("2", "t")
        guide = user.app.screen
        await user.until(lambda: "Where does this belong?" in user.screen())
        first = guide.asked.path
        await user.press("m")
        await user.type("Mine")
        await user.press("enter")
        await user.until(lambda: guide.asked is None or first not in user.screen())
        while "accept the rest" not in user.screen():
            await user.press("space")
        assert 1 <= len(user.decided("accepted")) < 12
        await user.press("A", "enter", "y")
    assert first in files_in(messy / "Mine")
    assert not list(messy.glob("*.txt"))


async def test_the_guide_asks_again_under_a_folders_new_name(messy):
    async with opened(messy, (80, 24)) as user:
        await user.press("2", "t")
        await user.until(lambda: "Where does this belong?" in user.screen())
        first = user.app.screen.asked.path
        await user.press("r", "escape", "r")
        await user.type("Mine")
        await user.press("enter")
        await user.until(lambda: "1  Mine" in user.screen())
        await user.press("space")
        assert (user.decided("accepted"), placed(user.plan)[first]) == ({first}, "Mine")


async def test_a_new_name_is_shown_edited_and_declined(messy):
    write(
        messy,
        {
            f"scan{n}.txt": f"Comets of {name}\n\n{essay('sky', 40 + n)}"
            for n, name in enumerate(("May", "June", "July"))
        },
    )
    async with opened(messy) as user:
        await user.press("2")
        await user.go_to("scan0.txt")
        assert "scan0.txt → Comets of May.txt" in user.screen()
        await user.press("X")
        await user.go_to("scan1.txt")
        await user.press("n")
        await user.type("Summer")
        await user.press("enter", "A", "enter", "y")
    names = {path.rpartition("/")[2] for path in files_in(messy)}
    assert {"scan0.txt", "Summer.txt", "Comets of July.txt"} <= names


async def test_one_key_sets_spare_copies_aside(messy):
    write(messy, {"Legal/verdict.txt": essay("law", 30), "Old/copy (2).txt": essay("law", 30)})
    async with opened(messy) as user:
        await user.press("D")
        assert placed(user.plan)["Old/copy (2).txt"] == "Duplicates"
        await user.press("A", "enter", "y")
    assert files_in(messy / "Duplicates") == {"copy (2).txt"}
    assert "verdict.txt" in files_in(messy / "Legal")


async def test_the_model_is_offered_once(messy):
    async with opened(messy) as user:
        await user.press("2")
        assert "download it" in user.screen()
        await user.press("E")
        assert "download it" not in user.screen()
    async with opened(messy) as user:
        await user.press("2")
        assert "download it" not in user.screen()
    assert (model_answer(), load_settings().semantic) == (False, False)


@pytest.mark.model
async def test_a_yes_to_the_model_holds_for_every_command(messy):
    async with opened(messy) as user:
        await user.press("2", "l", "space")
        accepted = user.decided("accepted")
        await user.press("e")
        assert user.organize.reviewing.review.model.settings().semantic
        assert (user.decided("accepted"), len(placed(user.plan))) == (accepted, 18)
    assert load_settings().semantic
