import shutil
import socket
import subprocess
import sys

import dask
import pytest
from distributed import Client

from organizer import DocorgError, Organizer
from organizer.index import dispatch
from organizer.workers.progress import Progress
from tests.dask_cluster import dask_cluster
from tests.documents import locked_pdf, pdf
from tests.folders import SUBJECTS, essay, library, write


@pytest.fixture
def large(folder, monkeypatch):
    library(folder, SUBJECTS, each=30)
    write(folder, {"a.pdf": pdf([essay("sky", 99)]), "tax.pdf": locked_pdf(), "photo.png": b"\x89PNG\0"})
    monkeypatch.setattr(dispatch, "BATCH_BYTES", 20_000)
    monkeypatch.setattr("organizer.cluster.blocks.BLOCK_ENTRIES", 500)
    return folder


def local_plan(folder):
    organizer = Organizer(folder)
    plan = organizer.plan(5)
    organizer.forget()
    return plan


def test_both_workers_read_and_factorize_and_the_plan_is_the_local_one(large):
    expected = local_plan(large)
    with dask_cluster(2) as (address, _), Client(address) as client:
        client.wait_for_workers(2, timeout=60)

        def tasks_done():
            return client.run(lambda dask_worker: dask_worker.state.executed_count)

        organizer = Organizer(large, scheduler=address)
        organizer.index()
        read = tasks_done()
        assert organizer.plan(5) == expected
        assert len(read) == 2
        assert all(0 < read[worker] < done for worker, done in tasks_done().items())


@pytest.mark.parametrize("stage", ["Indexing", "Grouping"])
def test_a_killed_worker_costs_only_time(large, stage):
    expected = local_plan(large)
    with dask_cluster(2) as (address, workers), Client(address) as client:
        client.wait_for_workers(2, timeout=60)
        progress = Progress(
            lambda now, done, total: (
                now == stage and done and any(client.has_what().values()) and workers[0].kill()
            )
        )
        assert Organizer(large, scheduler=address, progress=progress).plan(5) == expected
        assert workers[0].poll() is not None


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_dasks_tls_settings_are_used(messy, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "cert.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    options = [
        "--protocol",
        "tls",
        f"--tls-ca-file={certificate}",
        f"--tls-cert={certificate}",
        f"--tls-key={key}",
    ]
    tls = {"ca-file": certificate, "client.cert": certificate, "client.key": key}
    with dask_cluster(1, options=options) as (address, _):
        with pytest.raises(DocorgError):
            Organizer(messy, scheduler=address).index()
        with dask.config.set({f"distributed.comm.tls.{name}": str(path) for name, path in tls.items()}):
            with Client(address) as client:
                client.wait_for_workers(1, timeout=60)
            assert Organizer(messy, scheduler=address).index().added == 18


def test_a_scheduler_without_workers_is_an_error(messy):
    with dask_cluster(0) as (address, _), pytest.raises(DocorgError, match="no workers"):
        Organizer(messy, scheduler=address).index()


def test_an_unreachable_scheduler_is_an_error(messy):
    with socket.socket() as deaf, pytest.raises(DocorgError, match="Cannot reach"):
        deaf.bind(("127.0.0.1", 0))
        Organizer(messy, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}").index()


def test_a_missing_extra_says_what_to_install(messy, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(DocorgError, match=r"\[distributed\]"):
        Organizer(messy, scheduler="tcp://127.0.0.1:1").index()
