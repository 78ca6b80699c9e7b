"""Finding one half-remembered document, beside Recoll.

The queries are model-written: rules make them from a title, an author and a year. KNOWN_ITEMS may name a
table with the columns file (below the corpus), title, author, year and description. Without it, the first
line of each text file is taken for its title. Files are searched under meaningless names.

Half of the documents, by a hash of their title, are for choosing constants, and the other half for reporting.
"""

import csv
import os
import random
import re
import shutil
import subprocess
import zlib
from collections import defaultdict
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from organizer import Organizer
from organizer.semantic.model import is_available
from organizer.settings import Settings
from organizer.text.stopwords import stop_words

DEPTH = 10
MOST_ITEMS = 300


class Query(NamedTuple):
    kind: str
    text: str
    file: int
    is_for_tuning: bool


def against_recoll(bench):
    queries = [query for query in make_queries(known_items(bench)) if not query.is_for_tuning]
    engines = {"docorg": docorg_engine(Organizer(bench.flat, ocr=False, semantic=False, refresh=False))}
    if is_available(Settings()):
        engines["with model"] = docorg_engine(Organizer(bench.flat, ocr=False, semantic=True, refresh=False))
    if shutil.which("recollindex"):
        settings = bench.scratch / "recoll-known-items"
        engines["Recoll"] = recoll_engine(bench.flat, settings)
    report(queries, engines)


def known_items(bench):
    if table := os.environ.get("KNOWN_ITEMS"):
        with open(table, encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return [row | {"file": _checksum(bench.corpus / row["file"])} for row in rows]
    by_title = defaultdict(list)
    for path in (path for paths in bench.labelled.values() for path in paths if path.suffix == ".txt"):
        by_title[path.read_text(errors="replace").partition("\n")[0]].append(_checksum(path))
    items = [
        {"file": files[0], "title": title} for title, files in sorted(by_title.items()) if len(files) == 1
    ]
    return random.Random(0).sample(items, min(len(items), MOST_ITEMS))


def make_queries(items):
    vocabulary = sorted({word for item in items for word in _telling(item["title"]) if len(word) > 4})
    for item in items:
        seed = zlib.crc32(item["title"].encode())
        rng, words, texts = random.Random(seed), _telling(item["title"]), {}
        if len(words) >= 2:
            kept = sorted(rng.sample(range(len(words)), min(3, max(2, len(words) - 1))))
            some = [words[at] for at in kept]
            # People recall a word, but not whether it was plural, nor always where it stood.
            texts["half a title"] = [_other_number(word) if rng.random() < 0.2 else word for word in some]
            if rng.random() < 0.3:
                rng.shuffle(texts["half a title"])
            wrong, at = (
                rng.choice([word for word in vocabulary if word not in words]),
                rng.randint(0, len(some)),
            )
            texts["one wrong word"] = [*some[:at], wrong, *some[at:]]
            longest = max(some, key=len)
            if len(longest) > 4:
                texts["a typo"] = [_slip(word, rng) if word == longest else word for word in some]
        if item.get("author") and item.get("year"):
            texts["author and year"] = [item["author"], item["year"]]
        if item.get("description"):
            texts["a paraphrase"] = item["description"].lower().split()
        for kind, text in texts.items():
            yield Query(kind, " ".join(text), item["file"], seed % 2 == 0)


def docorg_engine(organizer):
    organizer.index()

    def find(text):
        results = organizer.search(text, DEPTH)
        return [_checksum(organizer.root / hit.path) for hit in (*results.hits, *results.close)]

    return find


def recoll_engine(folder, settings):
    """As it comes: every word is required, in any English inflection."""
    if not settings.exists():
        settings.mkdir()
        (settings / "recoll.conf").write_text(f"topdirs = {folder}\nusesystemfilecommand = 0\n")
        subprocess.run(["recollindex", "-c", settings, "-z"], check=True, capture_output=True)

    def find(text):
        found = subprocess.run(["recollq", "-c", settings, "-b", "-n", str(DEPTH), text], capture_output=True)
        return [
            _checksum(folder / unquote(os.path.basename(url)))
            for url in os.fsdecode(found.stdout).splitlines()
        ]

    return find


def report(queries, engines):
    """The share of queries whose first result is the document, and the mean reciprocal rank."""
    ranks = {name: [_reciprocal_rank(query, find) for query in queries] for name, find in engines.items()}
    print(f"  {'first hit / MRR':18}{'queries':>8}" + "".join(f"{name:>14}" for name in engines))
    for kind in [*sorted({query.kind for query in queries}), "all"]:
        rows = [at for at, query in enumerate(queries) if kind in (query.kind, "all")]
        cells = [[found[at] for at in rows] for found in ranks.values()]
        scores = "".join(f"{cell.count(1) / len(rows):7.2f} /{sum(cell) / len(rows):5.2f}" for cell in cells)
        print(f"  {kind:18}{len(rows):8}{scores}", flush=True)


def _reciprocal_rank(query, find):
    found = find(query.text)[:DEPTH]
    return 1 / (found.index(query.file) + 1) if query.file in found else 0


@cache
def _checksum(path):
    """What tells a file under any name."""
    return zlib.crc32(path.read_bytes())


def _telling(title):
    return [
        word
        for word in dict.fromkeys(re.findall(r"[a-z]{3,}", title.lower()))
        if word not in stop_words("english")
    ]


def _other_number(word):
    if word.endswith(("ing", "ed", "al", "ive", "ble", "ic", "y", "ss", "is", "us", "ies")):
        return word
    return word[:-1] if word.endswith("s") else word + "s"


def _slip(word, rng):
    at, letter = rng.randrange(len(word) - 1), rng.choice("aeinorst")
    start, here, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = (following, following + here, letter + following, here + letter + following)
    return rng.choice([typo for slip in slips if (typo := start + slip + rest) != word])
