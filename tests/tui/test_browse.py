import os

from rich.cells import cell_len

from organizer.tui.widgets.reader import wrap
from tests.documents import locked_pdf, pdf
from tests.folders import essay, files_in, library, placed, write
from tests.tui.driving import opened


async def test_the_tree_unfolds_and_lists_a_folder(messy):
    library(messy, ["ball"], each=2, into="sport/2020/")
    library(messy, ["ball"], each=1, into="sport/", first=5)
    async with opened(messy) as user:
        await user.press("h", "j")
        assert len(user.listed) == 3
        await user.press("enter", "j")
        assert sorted(user.listed) == ["sport/2020/ball0.txt", "sport/2020/ball1.txt"]


async def test_sorting_by_size_both_ways(messy):
    write(messy, {"big.txt": essay("sky", 0, 900), "small.txt": "tiny"})
    async with opened(messy) as user:
        await user.press(*"ssss")
        assert user.listed[0] == "big.txt"
        await user.press("S")
        assert user.listed[0] == "small.txt"


async def test_the_preview_jumps_between_matches(messy):
    write(messy, {"long.txt": "A trip\n\nto Zanzibar\n" + "A line.\n" * 200 + "zanzibar again\n"})
    async with opened(messy) as user:
        await user.type("/zanzibar")
        await user.press("enter", "n")
        assert "match 2 of 2" in user.screen()
        assert user.browse.preview.scroll_y > 150


async def test_a_misspelling_is_corrected_with_enter(messy):
    async with opened(messy) as user:
        await user.type("/telescpe ")
        assert "Did you mean “telescope”" in user.screen()
        await user.press("enter")
        assert {path[:3] for path in user.listed} == {"sky"}


async def test_similar_duplicates_and_skipped(messy):
    write(messy, {"copy.txt": essay("law", 0), "tax.pdf": locked_pdf()})
    async with opened(messy) as user:
        await user.press("d")
        assert user.listed == ["copy.txt", "law0.txt"]
        await user.press("i")
        assert user.listed[0] == "law0.txt"
        await user.press("x")
        assert user.listed == ["tax.pdf"]
        assert "password-protected" in user.screen()
        await user.press("escape")
        assert len(user.listed) == 20


async def test_search_results_are_sent_to_a_folder(messy):
    async with opened(messy) as user:
        await user.type("/name:sky")
        await user.press("enter", "a", "m")
        await user.type("Space")
        await user.press("enter", "y")
    assert files_in(messy / "Space") == {f"sky{n}.txt" for n in range(6)}


async def test_only_the_results_are_organized(messy):
    async with opened(messy) as user:
        await user.type("/-name:sky")
        await user.press("enter", "O")
        assert {path[:3] for path in placed(user.plan)} == {"law", "foo"}
        await user.press("escape")
        assert len(placed(user.plan)) == 18


async def test_awkward_names_are_shown_as_text_and_opened_exactly(folder, tmp_path, monkeypatch):
    names = ["-rf [draft] [b]", "a\nb \x1b[31m\u202e", os.fsdecode(b"caf\xe9"), "模型"]
    write(folder, dict.fromkeys(names, b"\x89PNG\0") | {"z.txt": "zz [/b] \x9b2J\x07"})
    for opener in ("xdg-open", "open"):
        write(tmp_path, {f"bin/{opener}": f'#!/bin/sh\nprintf "%s" "$1" > "{tmp_path}/opened"\n'})
        (tmp_path / "bin" / opener).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    async with opened(folder) as user:
        await user.press("i", "G")
        screen = user.screen()
        assert "-rf [draft] [b]" in screen and "zz [/b]" in screen
        assert not set(screen) & set("\x1b\x9b\x07\u202e\udce9")
        assert set(map(cell_len, screen.split("\n"))) == {130}
        await user.press("g", "j", "j", "o")
        log = tmp_path / "opened"
        await user.until(lambda: log.exists() and log.read_bytes() == os.fsencode(folder) + b"/caf\xe9")


def test_wrapping_keeps_all_text_and_fits_wide_characters():
    text = "模型" * 30 + " word " * 9 + "\n\n" + "x" * 50
    lines = [text[start:end] for start, end in wrap(text, 21)]
    assert "".join(lines) == text
    assert max(cell_len(line.rstrip()) for line in lines) == 21


async def test_a_file_is_corrected_renamed_and_cited(folder):
    write(folder, {"kept/1705.txt": essay("sky", 0)})
    async with opened(folder) as user:
        await user.press("e")
        await user.type("Small Comets")
        await user.press("tab")
        await user.type("Ada Orbit")
        await user.press("tab", "tab")
        await user.type("1999")
        await user.press("tab")
        await user.type("paper")
        await user.press("enter")
        assert "Orbit 1999" in user.screen()
        await user.press("Y")
        assert "{Small Comets}" in user.app.clipboard
        await user.press("r", "enter", "y", "escape", "y")
        assert user.app.clipboard == str(folder / "kept/Orbit 1999 - Small Comets.txt")
    assert files_in(folder) == {"kept/Orbit 1999 - Small Comets.txt"}


async def test_a_search_becomes_a_rule(messy):
    async with opened(messy) as user:
        await user.press("2")
        await user.press("1")
        await user.type("/name:sky1")
        await user.press("enter", "R")
        await user.type("Mine")
        await user.press("enter")
        assert [path for path, name in placed(user.plan).items() if name == "Mine"] == ["sky1.txt"]


async def test_close_matches_are_marked_and_a_field_is_completed(messy):
    write(messy, {"odd.txt": "Zanzibar ferry timetable"})
    async with opened(messy) as user:
        await user.type("/zanzibar ferry goalkeeper ")
        assert user.listed == ["odd.txt"]
        assert "without goalkeeper" in user.screen()
        await user.press("escape")
        await user.type("/auth")
        await user.until(lambda: user.browse.completer.latest == "author:")
        await user.press("tab")
        assert user.browse.field.value == "author:"


async def test_near_copies_stand_side_by_side(messy):
    text = essay("sky", 50, 400)
    write(messy, {"a draft.txt": text + "ends in gloom", "a final.txt": text + "ends in glory"})
    async with opened(messy) as user:
        await user.press("d")
        assert any("[gloom]" in line and "[glory]" in line for line in user.screen().splitlines())


async def test_a_pdf_opens_at_the_page_of_the_match_and_a_failure_is_told(folder, tmp_path, home):
    write(folder, {"a.pdf": pdf([essay("sky", 0), essay("sky", 1), "Zanzibar " + essay("sky", 2)])})
    write(tmp_path, {"bin/view": f'#!/bin/sh\necho "$1" > "{tmp_path}/page"\nexit 4\n'})
    (tmp_path / "bin/view").chmod(0o755)
    (home / "config.toml").write_text(f'viewer = "{tmp_path}/bin/view {{page}} {{file}}"')
    async with opened(folder) as user:
        await user.type("/zanzibar")
        await user.press("enter", "o")
        assert (tmp_path / "page").read_text() == "3\n"
        assert "ended with code 4" in next(iter(user.app._notifications)).message
