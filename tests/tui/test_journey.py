from contextlib import suppress

import pytest

from organizer import Organizer
from organizer.errors import UsageError
from organizer.tui.app import Docorg
from tests.documents import docx, pdf
from tests.folders import essay, files_in, library, placed, snapshot, write
from tests.moves.filesystems import Crash, inject
from tests.tui.driving import opened


async def test_search_review_apply_and_undo_after_a_restart(messy):
    write(messy, {"1705.pdf": pdf([essay("sky", 9) + "zanzibar"]), "Doc1.docx": docx(essay("law", 9))})
    before = snapshot(messy)
    async with opened(messy, (80, 24)) as user:
        assert len(user.listed) == 20
        await user.type("/zanz")
        assert user.listed == ["1705.pdf"]
        await user.press("escape", "2", "l")
        rejected = user.organize.files.current.path
        await user.press("x", "A", "enter")
        assert "Move 19 files?" in user.screen()
        await user.press("enter")
        assert snapshot(messy) == before
        expected = {file.path if file.path == rejected else file.target for file in user.plan.files()}
        await user.press("y")
        assert "Moved 19 files into 3 folders" in user.screen()
        assert files_in(messy) == expected
    async with opened(messy) as user:
        await user.press("2")
        assert user.decided("rejected") == {rejected}
        await user.press("3", "l", "u", "y", "escape")
        assert len(list(messy.glob("*.*"))) == 2
        await user.press("h", "u", "y")
    assert snapshot(messy) == before


async def test_undo_from_the_summary_brings_the_review_back(messy):
    before = snapshot(messy)
    async with opened(messy) as user:
        await user.press("2", "space")
        reviewed = user.plan
        await user.press("enter", "y", "u", "y", "escape")
        assert user.plan == reviewed
    assert snapshot(messy) == before


async def test_the_whole_job_by_mouse(messy):
    async with opened(messy) as user:
        for text in ("2 Organize", "all confident", "enter apply", "y move"):
            await user.click_text(text)
    assert len(list(messy.glob("*/*.txt"))) > 12


@pytest.mark.parametrize(("keys", "loose"), [("f", 0), ("uy", 18)])
async def test_an_interrupted_run_is_offered_at_start(messy, organizer, keys, loose):
    plan = organizer.plan()
    with pytest.MonkeyPatch.context() as patch, suppress(Crash):
        inject(patch, messy, 6, "crash")
        organizer.apply(plan, "all")
    async with opened(messy) as user:
        assert "with 15 moves to go" in user.screen()
        await user.press(*keys)
    assert len(list(messy.glob("*.txt"))) == loose


async def test_outside_changes_appear_without_disturbing_anything(messy):
    async with opened(messy) as user:
        await user.press("j", "j", "2", "space")
        document, accepted = user.browse.files.current.path, user.decided("accepted")
        library(messy, ["sky"], each=1, first=40)
        await user.until(lambda: "sky40.txt" in placed(user.plan))
        await user.settle()
        assert placed(user.plan)["sky40.txt"] == placed(user.plan)["sky0.txt"]
        assert (user.browse.files.current.path, user.decided("accepted")) == (document, accepted)
        write(messy, {"law1.txt": "Zanzibar\n\nedited in place"})
        await user.until(lambda: "Zanzibar" in [d.title for d in user.browse.files.rows])


async def test_keys_and_theme_come_from_the_config_file(messy, home):
    (home / "config.toml").write_text('theme = "textual-light"\n[keys]\naccept = "y"\n')
    async with opened(messy) as user:
        await user.press("2", "space")
        assert not user.decided("accepted")
        await user.press("y")
        assert len(user.decided("accepted")) == 6
        assert "y accept" in user.screen()
        assert user.app.theme == "textual-light"


@pytest.mark.parametrize(
    "config", ['theme = "nope"', '[keys]\nfly = "y"', "workers = 'two'", "colour = 1", "= ="]
)
def test_a_wrong_setting_is_named(messy, home, config):
    (home / "config.toml").write_text(config)
    with pytest.raises(UsageError):
        Docorg(Organizer(messy))


async def test_the_palette_and_help_reach_the_pages_actions(messy):
    async with opened(messy) as user:
        await user.press("2", "?")
        assert "Split the folder in two" in user.screen()
        await user.press("escape", "ctrl+p")
        await user.type("not rejected")
        await user.until(lambda: user.screen().count("not rejected") > 1)
        await user.press("enter")
        await user.until(lambda: len(user.decided("accepted")) == 18)


async def test_every_key_is_harmless_in_an_empty_folder(folder):
    async with opened(folder) as user:
        assert "This folder has no files" in user.screen()
        await user.press(*"ojGvJaOmnsSi2xaAdmrMsS+-RNuo3uf", "2", "enter", "space", "escape")
        assert "Press R" in user.screen()
