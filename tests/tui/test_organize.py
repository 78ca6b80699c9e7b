from textual.events import Key

from tests.folders import files_in, library, placed, write
from tests.tui.driving import opened


async def test_deciding_on_files_ranges_and_folders(messy):
    async with opened(messy) as user:
        await user.press("2", "l")
        paths = [file.path for file in user.organize.files.rows]
        await user.press("space", "v", "j", "x")
        assert (user.decided("accepted"), user.decided("rejected")) == ({paths[0]}, set(paths[1:3]))
        assert user.organize.files.cursor == 3
        inside = {path for path, name in placed(user.plan).items() if name == placed(user.plan)[paths[0]]}
        await user.press("h", "space")
        assert user.decided("accepted") == inside - set(paths[1:3]) > {paths[0]}
        await user.press("x")
        assert len(user.decided("rejected")) == 8
        await user.press("u", "u", "u", "u")
        assert len(user.decided("pending")) == 18


async def test_moving_renaming_and_merging_reach_the_disk(messy):
    async with opened(messy) as user:
        await user.press("2", "r")
        await user.type("My/Stuff")
        await user.press("enter", "j", "M")
        await user.type("mstf")
        await user.press("enter", "g", "l", "m")
        path = user.organize.files.current.path
        await user.type("odd")
        await user.press("enter", "A", "enter", "y")
    assert path in files_in(messy / "odd")
    assert len(files_in(messy / "My/Stuff") | files_in(messy / "odd")) == 12


async def test_a_name_that_is_not_allowed_is_explained(messy):
    async with opened(messy) as user:
        await user.press("2", "r")
        await user.type("a:b")
        await user.press("enter")
        assert "'a-b'" in user.screen()


async def test_more_fewer_and_split_keep_decisions(messy):
    async with opened(messy) as user:
        await user.press("2", "l", "space", "x", "h")
        (accepted,), rejected, home = (
            user.decided("accepted"),
            user.decided("rejected"),
            user.plan.folders[0].name,
        )
        for key, folders in (("+", 4), ("-", 3), ("-", 2)):
            await user.press(key)
            assert len(user.plan.folders) == folders
            assert (placed(user.plan)[accepted], user.decided("rejected")) == (home, rejected)
        await user.press("g", "s")
        assert [len(folder.files) for folder in user.plan.folders] == [6, 6, 6]


async def test_regrouping_takes_in_subfolders(folder):
    library(folder, into="heap/")
    async with opened(folder) as user:
        await user.press("2")
        assert not user.plan.folders
        await user.press("R", "A", "enter", "y")
        assert not user.plan.folders
    assert sorted(len(files_in(path)) for path in folder.iterdir()) == [6, 6, 6]


async def test_the_filter_confines_bulk_keys(messy):
    async with opened(messy) as user:
        await user.press("2")
        await user.type("/law")
        await user.press("enter", "A", "escape")
        assert user.decided("accepted") == {f"law{n}.txt" for n in range(6)}
        assert user.organize.folder_rows.tally.files == 18


async def test_the_review_survives_quitting(messy):
    async with opened(messy) as user:
        await user.press("2", "r")
        await user.type("Mine")
        await user.press("enter", "space", "x")
        reviewed = user.plan
    async with opened(messy) as user:
        await user.press("2")
        assert user.plan == reviewed


async def test_reasons_doubts_and_files_that_stay(messy):
    write(messy, {"odd.txt": "A general note on zanzibar and timbuktu, today", "run.py": "print()"})
    async with opened(messy) as user:
        await user.press("2", "l")
        assert f"because: {user.organize.files.current.why[0]}" in user.screen()
        await user.press("x", "d")
        doubtful = {file.path for file in user.plan.files() if not file.confident}
        assert {file.path for file in user.organize.files.rows} == doubtful != set()
        await user.press("h", "G", "k")
        assert "odd.txt" in user.screen() and "fits no folder" in user.screen()
        await user.press("G")
        assert "source code" in user.screen()


async def test_keys_that_arrive_together_act_in_order(messy):
    async with opened(messy) as user:
        await user.press("2")
        for key in ["l", "x", "m", *"quax", "enter"]:
            user.app.post_message(Key(key, key if len(key) == 1 else "\r"))
        await user.until(lambda: user.decided("accepted"))
        assert len(user.decided("rejected")) == 1
        assert [placed(user.plan)[path] for path in user.decided("accepted")] == ["quax"]


async def test_a_typed_name_beats_one_that_merely_holds_its_letters(messy):
    (messy / "Sport").mkdir()
    async with opened(messy) as user:
        await user.press("2", "l", "m")
        await user.type("sort")
        await user.press("enter")
        assert "sort" in placed(user.plan).values()


async def test_enter_waits_for_the_edit_before_it(messy):
    async with opened(messy) as user:
        await user.press("2")
        for key in ("A", "enter", "enter"):
            user.app.post_message(Key(key, key if len(key) == 1 else "\r"))
        await user.until(lambda: "Move 18 files?" in user.screen())
        await user.settle()
        assert len(user.app.screen_stack) == 2


def burst(user, *keys):
    for key in keys:
        user.app.post_message(
            Key(key, {"space": " ", "enter": "\r", "slash": "/"}.get(key, key if len(key) == 1 else None))
        )


async def test_editing_keys_and_those_after_enter_keep_their_order(messy):
    async with opened(messy) as user:
        await user.press("2")
        burst(user, "r", "ctrl+u", *"abx", "backspace", *"cd", "left", "left", "Z", "enter", "space", "x")
        await user.until(lambda: user.decided("rejected"))
        assert {placed(user.plan)[path] for path in user.decided("accepted")} == {"abZcd"}
        burst(user, "A", "u", "u", "u", "slash", *"law", "enter", "A")
        await user.until(lambda: user.decided("accepted") == {f"law{n}.txt" for n in range(6)})


async def test_moving_a_folder_spares_its_rejected_files(messy):
    async with opened(messy) as user:
        await user.press("2", "l", "x", "h", "m")
        await user.type("Mine")
        await user.press("enter")
        assert (len(user.decided("accepted")), len(user.decided("rejected"))) == (5, 1)
