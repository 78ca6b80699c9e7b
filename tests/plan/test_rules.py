import json

import pytest

from organizer import Organizer
from organizer.errors import UsageError
from tests.folders import docorg, essay, library, placed, write


def origins(plan):
    return {file.path: file.origin for file in plan.files()}


def test_rules_come_before_all_else_and_the_first_wins(messy, home):
    library(messy, ["sky"], into="Space/", first=10)
    (home / "config.toml").write_text(
        '[[rules]]\nquery = "name:sky0 OR name:law0"\nfolder = "Mine/First"\n'
        '[[rules]]\nquery = "name:law"\nfolder = "Second"\n'
    )
    plan = Organizer(messy).plan()
    assert [placed(plan)[name] for name in ("sky0.txt", "law0.txt", "law1.txt", "sky1.txt")] == [
        "Mine/First",
        "Mine/First",
        "Second",
        "Space",
    ]
    assert [origins(plan)[name] for name in ("sky0.txt", "sky1.txt", "food0.txt")] == [
        "rule",
        "folder",
        "topic",
    ]


def test_a_rule_sees_the_whole_text(messy, organizer):
    write(messy, {"long.txt": essay("sky", 0, 6000) + " zanzibar"})
    organizer.add_rule("zanzibar", "Travel")
    assert placed(organizer.plan())["long.txt"] == "Travel"


def test_rules_are_added_listed_and_removed(messy):
    assert docorg("rules", messy, "--add", "orbit", "Space").returncode == 0
    assert json.loads(docorg("rules", messy, "--json").stdout) == {
        "rules": [{"query": "orbit", "folder": "Space"}]
    }
    assert docorg("rules", messy, "--add", "court", "../out").returncode == 1
    assert json.loads(docorg("rules", messy, "--remove", "orbit", "--json").stdout) == {"rules": []}
    assert docorg("rules", messy, "--remove", "orbit").returncode == 1


def test_a_rule_that_cannot_hold_here_is_named_and_passed_over(messy):
    write(messy, {"repo/.git/HEAD": "ref"})
    plan = Organizer(messy, rules=[{"query": "orbit", "folder": "repo"}]).plan()
    assert "repo" not in placed(plan).values()
    assert "The rule for orbit is not used" in plan.warnings[0]


@pytest.mark.parametrize(
    "rules", ["x", [{"query": "a"}], [{"query": "", "folder": "a"}], [{"query": 1, "folder": "a"}]]
)
def test_a_malformed_rule_is_explained(folder, rules):
    with pytest.raises(UsageError, match="a query and a folder"):
        Organizer(folder, rules=rules)


@pytest.mark.parametrize(
    "query", ["ext:txt year:20x4", "ext:txt after:foo", "ext:txt author:", "ext:txt in: x", "?"]
)
def test_a_query_that_is_half_understood_makes_no_rule(messy, organizer, query):
    with pytest.raises(UsageError):
        organizer.add_rule(query, "Old")
    plan = organizer.plan(rules=[{"query": query, "folder": "Old"}])
    assert "Old" not in placed(plan).values()
    assert "is not used" in plan.warnings[0]
