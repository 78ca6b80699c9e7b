"""Every command, through the command line and the API, on folders of different shapes."""

import time

from organizer import Organizer
from tests.bench.harness import docorg, from_nothing, seconds


def every_command(bench):
    shapes = {
        "200 documents": bench.synthetic(200),
        "20,000 documents": bench.synthetic(20_000),
        "60 books of 200,000 words": bench.synthetic(60, 200_000),
        "5,000 documents, 12 folders deep": bench.synthetic(5000, depth=12),
    }
    query = " ".join(bench.common_words[:2])
    for name, folder in shapes.items():
        print(f"  {name}: first index {from_nothing(docorg('index', folder)):.2f} s")
        organizer, one = Organizer(folder), next(folder.glob("*.txt"))
        for verb, arguments in (
            ("index", ()),
            ("search", (query,)),
            ("similar", (one,)),
            ("info", (one,)),
            ("duplicates", ()),
            ("rename", ()),
            ("plan", ()),
        ):
            _compare(organizer, verb, arguments)
        organizer.apply(organizer.plan(4), "all")
        for verb in ("index", "evaluate", "history"):
            _compare(organizer, verb, ())
        organizer.undo()


def _compare(organizer, verb, arguments):
    command = seconds(docorg(verb, organizer.root, *arguments))
    started = time.perf_counter()
    getattr(organizer, verb)(*arguments)
    print(f"    {verb:12} command {command:6.2f} s   API {time.perf_counter() - started:6.2f} s", flush=True)
