"""How long a search takes among 100,000 documents, once the index is open."""

import random
import statistics
import time
from collections import defaultdict

from organizer.index.store import Index
from organizer.search.searcher import Searcher
from organizer.settings import Settings
from organizer.workers.progress import Progress
from tests.bench.known_items import make_queries

FILTERS = ("in:a", "-in:b", "ext:txt", "name:12", "name:*7.txt", "kind:document", "year:2004", "after:2020")
NUMBERS = (
    "1,234.50",
    "686.25",
    "48213",
    "DE89370400440532013000",
    "030 123 456",
    "2004-03-04",
    "15 March 2004",
)
BROADEST = ("s*", "*tion", "*ing*", '"mostly s"*', '"of the s"*')


def latency(bench, count=100_000):
    settings = Settings(ocr=False)
    index = Index(bench.synthetic(count, depth=2), settings)
    index.refresh(Progress())
    view, texts = index.view, defaultdict(list)
    sample = random.Random(0).sample(sorted(view.documents.values(), key=lambda d: d.path), 40)
    for query in make_queries([{"file": 0, "title": " ".join(view.text(d).split()[:12])} for d in sample]):
        texts[query.kind].append(query.text)
    words = texts["half a title"]
    texts["with a filter"] = [f"{text} {rule}" for text, rule in zip(words, FILTERS * 3, strict=False)]
    texts["each key"] = [text[:end] for text in words[:8] for end in range(1, len(text) + 1)]
    texts |= {"numbers and dates": NUMBERS} | {text: [text] for text in BROADEST}
    print(f"  {'CPU ms':20}{'queries':>8}{'median':>8}{'95%':>8}{'worst':>8}")
    for kind, queries in texts.items():
        searcher = Searcher(view, settings)
        searcher.search("warm", 20)
        spent = sorted(_milliseconds(searcher, query, kind == "each key") for query in queries)
        figures = (len(spent), statistics.median(spent), spent[len(spent) * 95 // 100], spent[-1])
        print(f"  {kind:20}" + "".join(f"{figure:8.0f}" for figure in figures), flush=True)


def _milliseconds(searcher, query, typing):
    started = time.process_time()
    searcher.search(query, 20, typing)
    return 1000 * (time.process_time() - started)
