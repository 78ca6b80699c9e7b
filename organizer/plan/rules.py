"""Rules: a search query and the folder for what it finds. Those saved for one folder are kept here."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from organizer import storage
from organizer.errors import DocorgError
from organizer.settings import Rule, Settings, checked_rules
from organizer.state import state_directory

VERSION = 1


def rules_for(root: Path, settings: Settings) -> list[Rule]:
    """The folder's own come before those of the config file, which hold for every folder."""
    return [*saved_rules(root), *settings.rules]


def saved_rules(root: Path) -> list[Rule]:
    return storage.read_versioned(_path(root), VERSION, "this folder's rules", _parse) or []


def save_rule(root: Path, query: str, folder: str) -> None:
    from organizer.search.strictness import check_understood

    check_understood(query)
    [rule] = checked_rules([{"query": query, "folder": folder}])
    _change(root, lambda rules: [*(each for each in rules if each.query != rule.query), rule])


def remove_rule(root: Path, query: str) -> None:
    if all(rule.query != query for rule in saved_rules(root)):
        raise DocorgError(f"No saved rule has the query {query}. Rules in the config file are removed there.")
    _change(root, lambda rules: [each for each in rules if each.query != query])


def _change(root: Path, change: Callable[[list[Rule]], list[Rule]]) -> None:
    with storage.changing(_path(root)):
        rules = [rule._asdict() for rule in change(saved_rules(root))]
        storage.write_versioned(_path(root), VERSION, rules=rules)


def _parse(stored: Any) -> list[Rule]:
    return list(checked_rules(stored["rules"]))


def _path(root: Path) -> Path:
    return state_directory("data", root) / "rules.json"
