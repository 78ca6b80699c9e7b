"""docorg beside other programs that do the same job."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import time

from organizer import Organizer
from tests.bench.harness import DOCORG, docorg, from_nothing, row, seconds, side_by_side

BARE_PDFIUM = """
import concurrent.futures, pathlib, sys, pypdfium2
def read(path):
    return sum(len(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(path))
with concurrent.futures.ProcessPoolExecutor() as pool:
    concurrent.futures.wait([pool.submit(read, path) for path in pathlib.Path(sys.argv[1]).glob("*.pdf")])
"""


def against_peers(bench):
    _indexing(bench)
    _planning(bench)


def _indexing(bench):
    folder, others, settings = bench.flat, {}, bench.scratch / "recoll"
    index, search = docorg("index", folder), docorg("search", folder, bench.common_words[0])
    if shutil.which("recollindex"):
        settings.mkdir()
        # Left to itself, Recoll starts a program for each file without an extension, which takes minutes.
        (settings / "recoll.conf").write_text(f"topdirs = {folder}\nusesystemfilecommand = 0\n")
        others["recollindex -z"] = lambda: seconds(["recollindex", "-c", settings, "-z"])
    if any(folder.glob("*.pdf")):
        others["bare pypdfium2"] = lambda: seconds([sys.executable, "-c", BARE_PDFIUM, folder])
    ours, *theirs = side_by_side(lambda: from_nothing(index), *others.values())
    for name, other in zip(others or [""], theirs or [None], strict=True):
        row("first index", ours, other, name)
    if "recollindex -z" in others:
        commands = (index, search, ["recollindex", "-c", settings])
        again, searching, recoll = side_by_side(*(lambda c=c: seconds(c) for c in commands), rounds=7)
        row("index, nothing changed", again, recoll, "recollindex")
        row("search", searching, recoll, "recollindex")


def _planning(bench):
    plan = docorg("plan", bench.flat, "--json")
    peer = [*shlex.split(os.environ.get("PEER", "")), "plan", bench.flat, "--json", "-k", bench.k]
    has_scans = shutil.which("tesseract") and any(bench.flat.glob("*.pdf"))
    with_ocr, with_model, first, new_k, automatic, other = side_by_side(
        lambda: from_nothing([*plan, "-k", bench.k, "--ocr"]) if has_scans else 0,
        lambda: from_nothing([*plan, "-k", bench.k, "--semantic"]) if has_scans else 0,
        lambda: from_nothing([*plan, "-k", bench.k]),
        lambda: seconds([*plan, "-k", bench.k + 1]),
        lambda: seconds(plan),
        lambda: seconds(peer) if os.environ.get("PEER") else 0,
    )
    row("first plan, index included", first, other, "peer")
    if has_scans:
        row("the same with tesseract", with_ocr, other, "peer")
        row("the same with the model", with_model, other, "peer")
    row("plan with a new k", new_k, other, "peer")
    row("plan with automatic k", automatic, other, "peer")

    organized, held_back = shutil.copytree(bench.flat, bench.scratch / "organized"), bench.scratch / "held"
    held_back.mkdir()
    for path in sorted(organized.iterdir())[:50]:
        path.rename(held_back / path.name)
    organizer = Organizer(organized, ocr=False)
    organizer.apply(organizer.plan(bench.k), "all")

    def ten_new():
        organizer.apply(organizer.plan(), "all")
        organizer.index()
        for path in sorted(held_back.iterdir())[:10]:
            path.rename(organized / path.name)
        return seconds(docorg("plan", organized, "--json"))

    row("ten new files in the organized folder", *side_by_side(ten_new, rounds=5), first, "first plan")


def against_renaming(bench, count=10_000):
    folder, saved = bench.synthetic(count), bench.scratch / "plan.json"
    saved.write_bytes(subprocess.check_output(list(map(str, docorg("plan", folder, "--json")))))
    planned = [file for group in json.loads(saved.read_bytes())["folders"] for file in group["files"]]
    pairs = [(f"{folder}/{file['path']}", f"{folder}/{file['target']}") for file in planned]

    def bare():
        targets = {os.path.dirname(target) for _, target in pairs}
        started = time.perf_counter()
        for target in targets:
            os.makedirs(target, exist_ok=True)
        for source, target in pairs:
            os.rename(source, target)
        spent = time.perf_counter() - started
        for source, target in pairs:
            os.rename(target, source)
        for target in sorted({*targets, *map(os.path.dirname, targets)} - {str(folder)}, reverse=True):
            os.rmdir(target)
        return spent

    applying, undoing, start_up, loop = side_by_side(
        lambda: seconds(docorg("apply", folder, saved, "--accept", "all", "--yes")),
        lambda: seconds(docorg("undo", folder, "--yes")),
        lambda: seconds([*DOCORG, "undo", bench.corpus, "--yes"]),
        bare,
        rounds=5,
    )
    row(f"apply of {len(pairs):,} moves, after start-up", applying - start_up, loop, "bare rename loop")
    row("undo, after start-up", undoing - start_up, loop, "bare rename loop")
