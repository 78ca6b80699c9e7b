"""What more workers buy, on this machine and on Dask."""

import time

from distributed import Client

from organizer import Organizer
from organizer.cluster.grouping import group
from organizer.index.corpus import Corpus, in_content_order
from organizer.workers.choice import Workers
from tests.bench.harness import docorg, from_nothing, row, side_by_side
from tests.dask_cluster import dask_cluster
from tests.folders import index_of


def _similarity(folder):
    organizer = Organizer(folder, ocr=False)
    organizer.index()
    view = index_of(organizer).view
    corpus = Corpus(view, organizer.settings, organizer.progress)
    return corpus.similarity(
        in_content_order(d for d in view.documents.values() if not d.reason)
    ), organizer.progress


def _grouping(similarity, progress, workers, k):
    with workers.compute(progress) as compute:
        started = time.perf_counter()
        stages = group(similarity, compute, k=k).seconds
        return stages | {"all": time.perf_counter() - started}


def two_against_one(bench):
    indexing = (lambda n=n: from_nothing(docorg("index", bench.flat, "--workers", n)) for n in (2, 1))
    row("first index, 2 workers", *side_by_side(*indexing), "1 worker")
    similarity, progress = _similarity(bench.flat)
    grouping = (lambda n=n: _grouping(similarity, progress, Workers(n), bench.k)["all"] for n in (2, 1))
    row("clustering, 2 workers", *side_by_side(*grouping, rounds=5), "1 worker")


def on_dask(bench):
    with dask_cluster(2) as (address, _), Client(address) as client:
        client.wait_for_workers(2)
        choices = {
            "serial": Workers(1),
            "2 threads": Workers(2),
            "2 Dask workers": Workers(scheduler=address),
        }
        for count in (2000, 20_000):
            similarity, progress = _similarity(bench.synthetic(count))
            for name, workers in choices.items():
                stages = _grouping(similarity, progress, workers, bench.k)
                print(
                    f"  {count:6,} documents, {name:15}",
                    *(f"{s} {t:.3f} s " for s, t in stages.items()),
                    flush=True,
                )
        commands = (docorg("index", bench.flat, "--scheduler", address), docorg("index", bench.flat))
        row("first index on Dask", *side_by_side(*(lambda c=c: from_nothing(c) for c in commands)), "local")
