import signal
import sys

import pytest

from organizer.errors import IndexDamaged
from organizer.index import dispatch
from organizer.workers.progress import Progress
from tests.folders import index_of, write
from tests.index import hostile

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
def attempts(folder, monkeypatch):
    """How often the hostile reader has been given a file by itself."""
    monkeypatch.setattr(dispatch, "read_batch", hostile.read_batch)
    return lambda name: (folder / ".attempts").read_text().split().count(name)


def reasons(organizer):
    return {path: d.reason for path, d in index_of(organizer).view.documents.items() if d.reason}


def test_a_file_that_crashes_or_swells_costs_only_itself(messy, organizer, attempts):
    write(messy, {"crash.txt": "x", "swell.txt": "x"})
    assert organizer.index().added == 20
    assert reasons(organizer) == {"crash.txt": "crashed", "swell.txt": "out_of_memory"}
    assert not organizer.index().changed
    assert attempts("crash.txt") == 2


def test_a_reader_that_dies_once_is_not_the_files_fault(folder, organizer, attempts):
    write(folder, {"unlucky.txt": "zanzibar"})
    assert organizer.search("zanzibar").total == 1
    assert attempts("unlucky.txt") == 2


def test_searches_put_off_a_slow_file_and_indexing_refuses_it_once(messy, organizer, attempts, monkeypatch):
    write(messy, {"spin.txt": "x" * dispatch.BATCH_BYTES})
    for _ in range(2):
        results = organizer.search("ext:txt the")
        assert (results.total, attempts("spin.txt")) == (18, 1)
        assert "1 file is not fully read" in results.notes[0]
    monkeypatch.setattr(dispatch.Dispatcher, "_time_limit", lambda *_: dispatch.TimeLimit(0.2, 60))
    for _ in range(2):
        assert "took longer" in dict(organizer.index().skipped)["spin.txt"]
        assert attempts("spin.txt") == 2
    assert organizer.search("the").notes == ()


def test_a_stall_may_be_the_machines_fault_but_not_twice(folder, organizer, attempts, monkeypatch):
    write(folder, {"hang.txt": "x"})
    monkeypatch.setattr(dispatch.Dispatcher, "_time_limit", lambda *_: dispatch.TimeLimit(60, 0.5))
    said = [organizer.index().skipped[0].reason for _ in range(3)]
    assert ["try again" in reason for reason in said] == [True, False, False]


@pytest.mark.skipif(sys.platform != "linux", reason="needs leases")
def test_a_file_under_a_lease_is_read_once_that_ends(folder, organizer):
    import fcntl

    write(folder, {"a.txt": "zanzibar"})
    before = signal.signal(signal.SIGIO, lambda *_: None)
    try:
        with open(folder / "a.txt", "r+") as held:
            fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            assert "unavailable" in organizer.index().skipped[0].reason
            assert not organizer.index().changed
    finally:
        signal.signal(signal.SIGIO, before)
    assert organizer.search("zanzibar").total == 1


def test_a_query_that_trips_the_engine_costs_no_index(messy, organizer):
    organizer.index()
    index = index_of(organizer)
    generation = index.view.generation

    def trip():
        raise IndexDamaged("The full-text index failed.")

    with pytest.raises(IndexDamaged):
        index.rebuilding_if_damaged(trip, Progress())
    assert index.reload().generation == generation
