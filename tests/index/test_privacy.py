import sqlite3
from contextlib import closing

import pytest

from organizer import Organizer
from organizer.index import writing
from organizer.index.fulltext import FullText
from organizer.index.jobs import Job, Step
from organizer.index.sending import split_for_cluster
from organizer.index.view import MATRICES
from organizer.model.documents import Depth, Document
from organizer.state import state_directory
from organizer.workers.progress import Progress
from tests.documents import pdf, zipped
from tests.folders import index_of, write

EXPORT = "name,url,username,password\nbank,https://bank.example,me,zanzibar\n"
DIARY = "# Zanzibar diary\n\nWhat happened in zanzibar stays there."


def traces(home, root):
    """The files that hold the word, and the full-text index if it still has the term."""
    holding = [path.name for path in home.rglob("*") if path.is_file() and b"anzibar" in path.read_bytes()]
    fulltext = state_directory("cache", root) / "fulltext"
    # Tantivy's count includes deleted documents for as long as their terms are on the disk.
    searcher = FullText(fulltext)._searcher if fulltext.exists() else None
    return holding + ["fulltext"] * bool(searcher and searcher.doc_freq("body", "zanzibar"))


LEAVINGS = {
    "deleted": lambda root: (root / "a.md").unlink(),
    "ignored": lambda root: write(root, {".docorgignore": "a.md"}),
    "now a secret": lambda root: write(root, {"a.md": EXPORT}),
}


@pytest.mark.parametrize("depth", [Depth.OPENINGS, Depth.WHOLE])
@pytest.mark.parametrize("leave", LEAVINGS.values(), ids=LEAVINGS)
def test_a_file_that_has_left_is_in_no_state_file(messy, organizer, home, leave, depth):
    write(messy, {"a.md": DIARY})
    index = index_of(organizer)
    # While another connection is open, SQLite keeps its log.
    with index.view.catalog():
        index.refresh(Progress())
        assert "fulltext" in traces(home, messy)
        leave(messy)
        index.refresh(Progress(), depth=depth)
        assert traces(home, messy) == []
    assert organizer.search("ext:txt the").total == 18


@pytest.mark.parametrize("occasion", ["a full refresh", "a search much later"])
def test_a_very_large_index_is_purged_later(messy, organizer, home, monkeypatch, occasion):
    monkeypatch.setattr(writing, "LARGEST_PURGED_AT_ONCE", 0)
    write(messy, {"a.md": DIARY})
    organizer.index()
    (messy / "a.md").unlink()
    assert organizer.search("zanzibar").total == 0
    assert traces(home, messy)
    if occasion == "a full refresh":
        organizer.index()
    else:
        monkeypatch.setattr(writing, "LONGEST_UNPURGED_SECONDS", 0)
        organizer.search("the")
    assert traces(home, messy) == []


def test_what_a_plan_keeps_is_purged_too(messy, organizer, home):
    write(messy, {"a.md": DIARY, "b.md": DIARY + " Again."})
    kept = state_directory("cache", messy) / MATRICES
    organizer.plan()
    write(kept, {"terms": "zanzibar"})  # as a plan of a large folder leaves
    (messy / "a.md").unlink()
    (messy / "b.md").unlink()
    organizer.plan()
    assert traces(home, messy) == []


def test_part_of_an_index_can_be_purged(messy, organizer, home):
    write(messy, {"private/a.md": DIARY})
    organizer.index()
    assert index_of(organizer).purge(lambda path: path.startswith("private/"), Progress()) == 1
    assert traces(home, messy) == []


@pytest.mark.parametrize(("name", "content"), [("papers/logins.csv", EXPORT), (".ssh/logins.txt", DIARY)])
def test_a_secret_is_found_by_name_and_never_stored(tmp_path, home, name, content):
    write(tmp_path, {name: content})
    root = (tmp_path / name).parent.resolve()
    assert Organizer(root).search("logins").total == 1
    assert traces(home, root) == []


def test_an_upgrade_removes_every_older_index(folder, organizer, home):
    write(folder, {"logins.csv": EXPORT})
    for directory in (state_directory("cache", folder), home / "cache/folders/0123456789abcdef0123"):
        directory.mkdir(parents=True)
        with closing(sqlite3.connect(directory / "catalog.sqlite")) as old:
            old.executescript(
                "CREATE TABLE facts (name, value); INSERT INTO facts VALUES ('format', '1/0.1.0');"
                "CREATE TABLE texts (id, text); INSERT INTO texts VALUES (1, 'me,zanzibar')"
            )
    organizer.index()
    assert traces(home, folder) == []


def test_nothing_that_may_hold_a_secret_goes_to_a_cluster(folder):
    key = "-----BEGIN PRIVATE KEY-----\n" + "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n" * 3
    private = {"logins.csv": EXPORT, "box.zip": zipped({"a.csv": EXPORT}), "log.txt": "words " * 9000 + key}
    files = {**private, "a.md": DIARY, "a.pdf": pdf(["words"])}
    write(folder, files)
    jobs = [Job(Step.WHOLE, Document(0, name, len(content), 0, 0, 0)) for name, content in files.items()]
    sent, kept = split_for_cluster(str(folder), jobs)
    assert [(job.document.path, job.data) for job in sent] == [
        ("a.md", DIARY.encode()),
        ("a.pdf", files["a.pdf"]),
    ]
    assert [(job.document.path, job.data) for job in kept] == [(name, None) for name in private]
