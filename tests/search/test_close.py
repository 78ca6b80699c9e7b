import json

import pytest
from click.testing import CliRunner

from organizer import Organizer
from organizer.cli import docorg
from organizer.semantic.model import download
from organizer.workers.progress import Progress
from tests.folders import write

FILES = {
    "bandits.txt": "Bandits\n\nWe study Thompson sampling and its regret in the long run.",
    "physics.txt": "Electrons\n\nThomson found the electron. Much later came the sampling of plasma.",
    "heap.txt": "Heaps\n\nA concurrent garbage collector for the heap, with short pauses.",
    "old/bins.md": "# Bins\n\nThe garbage goes out on Monday, with the bicycle.",
    "cake.txt": "Cakes\n\nWe bake the form from flour, as in the recipe.",
}


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of(FILES)


def test_partial_matches_name_the_words_they_lack(searcher):
    results = searcher.search("concurrent garbage Zeppelin collectors", 10)
    assert (results.total, results.hits, results.dropped) == (0, (), ("Zeppelin",))
    assert [(hit.path, hit.dropped) for hit in results.close] == [
        ("heap.txt", ("Zeppelin",)),
        ("old/bins.md", ("concurrent", "Zeppelin", "collectors")),
    ]
    assert len(results.close[0].highlights) == 3


@pytest.mark.parametrize(
    ("query", "paths"),
    [
        ("garbage zeppelin -heap", ["old/bins.md"]),
        ("garbage zeppelin in:old", ["old/bins.md"]),
        ('"garbage collector" bicycle', ["heap.txt"]),
        ('"collector garbage" heap', []),
        ('"garbage colector"', []),
        ("title:bins zeppelin", ["old/bins.md"]),
        ("zeppelin in:old", []),
        ("the zeppelin", []),
        ("garbage", []),
        ("garbage collector", []),
    ],
)
def test_what_stays_strict(searcher, query, paths):
    assert [hit.path for hit in searcher.search(query, 10).close] == paths


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("thomson sampling", "thompson sampling"),
        ("thomson electron", None),
        ("thompson sampling", None),
        ("Garbage colector ext:txt", "Garbage collector ext:txt"),
        ("agrbage", "garbage"),
        ("karbage", "garbage"),
        ("concurent garbge", "concurrent garbage"),
        ('"garbage colector"', '"garbage collector"'),
        ("title:bandis", "title:bandits"),
        ("form", None),
        ("heap -colector", None),
    ],
)
def test_spellings(searcher, query, suggestion):
    assert searcher.search(query, 10).suggestion == suggestion


def test_close_matches_use_the_better_spelling(searcher):
    assert [(hit.path, hit.dropped) for hit in searcher.search("colector", 10).close] == [
        ("heap.txt", ("colector",))
    ]
    results = searcher.search("thomson sampling", 10)
    assert [hit.path for hit in (*results.hits, *results.close)] == ["physics.txt", "bandits.txt"]


def test_the_command_marks_close_matches(folder):
    write(folder, FILES)
    command = ["search", str(folder), "--workers", "1", "garbage", "collector", "zeppelin"]
    found = json.loads(CliRunner().invoke(docorg, [*command, "--json"]).stdout)
    assert (found["total"], found["hits"], found["dropped"], found["unread"]) == (0, [], ["zeppelin"], 0)
    assert found["close"][0]["path"] == "heap.txt"
    assert "heap.txt  Heaps  (close, without: zeppelin)" in CliRunner().invoke(docorg, command).stdout


@pytest.mark.model
def test_a_description_in_other_words(folder):
    download(Progress())
    sketch = (
        "HyperLogLog\n\nEstimating the number of distinct elements of a stream in a few kilobytes of storage."
    )
    write(folder, FILES | {"sketch.txt": sketch})
    organizer = Organizer(folder, semantic=True, workers=1)
    description = "counting unique visitors with little memory"
    assert [hit.path for hit in organizer.search(description).close][:1] == ["sketch.txt"]
    assert not organizer.search(f"{description} in:old").close
