"""The manual names what the code has, and nothing else."""

import inspect
import re
import tomllib
from pathlib import Path

import pytest

from organizer import Organizer
from organizer.cli import docorg
from organizer.search.query import FILTERS
from organizer.settings import Settings
from organizer.tui import keys
from tests.folders import snapshot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_commands_and_options():
    text = page("commands")
    assert set(re.findall(r"`docorg ([a-z]+) DIR", text)) == set(docorg.commands)
    options = {
        p.opts[0] for command in docorg.commands.values() for p in command.params if p.opts[0][0] == "-"
    }
    assert set(re.findall(r"`(--?[a-z][a-z-]*)", text)) == options


def test_keys():
    rows = re.findall(r"^\| (`.*`) \| (.*) \| `(\w+)` \|$", page("keys"), re.MULTILINE)
    assert rows == [
        (" ".join(f"`{k}`" for k in keys.shown(name, {})), key.help, name) for name, key in keys.KEYS.items()
    ]


def test_settings():
    assert re.findall(r"^\| `(\w+)` \|", page("configuration"), re.MULTILINE) == list(Settings._fields)
    keys.check_keymap(Settings().override(**tomllib.loads(example("configuration", "toml"))).keys)


def test_search_filters():
    assert set(re.findall(r"`([a-z]+):", page("search"))) == set(FILTERS)


def test_api_calls():
    calls = re.findall(r"^\| `(\w+)\((.*)\)`", page("api"), re.MULTILINE)
    assert set(docorg.commands) - {"open", "adopt"} <= {name for name, _ in calls}
    for name, arguments in calls:
        assert (
            set(re.findall(r"(?:^|, )(\w+)", arguments))
            <= inspect.signature(getattr(Organizer, name)).parameters.keys()
        )


def test_the_api_example_runs(messy, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(messy.parent))
    before = snapshot(messy)
    exec(example("api", "python"), {})
    assert "18 moved" in capsys.readouterr().out
    assert snapshot(messy) == before


def test_the_architecture_page_covers_the_tree():
    parts = (path for path in (ROOT / "organizer").iterdir() if not path.name.startswith("_"))
    listed = re.findall(r"`(\w+(?:/|\.py))`", page("architecture").split("##")[0])
    assert {path.name + "/" * path.is_dir() for path in parts} == set(listed) - {"organizer/"}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text(encoding="utf-8")):
        assert (path.parent / target).exists()
