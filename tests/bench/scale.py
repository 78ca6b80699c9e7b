"""How time and memory grow from 10,000 documents to 100,000."""

import subprocess

from tests.bench.harness import docorg, seconds_and_memory


def growth(bench):
    small, large = (_stages(bench, count) for count in (10_000, 100_000))
    for stage, (time, memory) in large.items():
        before = small[stage][0]
        print(f"  {stage:22}{before:7.2f} s {time:7.2f} s {time / before:5.1f}x {memory:6.0f} MB", flush=True)


def _stages(bench, count):
    folder, saved = bench.synthetic(count), bench.scratch / "plan.json"
    subprocess.run(docorg("forget", folder), check=True, capture_output=True)
    commands = {
        "first index": ["index"],
        "index, no change": ["index"],
        "search": ["search", bench.common_words[0]],
        "similar": ["similar", "0.txt"],
        "duplicates": ["duplicates"],
        "plan, k given": ["plan", "--json", "-k", bench.k],
        "plan, automatic k": ["plan", "--json"],
        "apply": ["apply", saved, "--accept", "all", "--yes"],
        "undo": ["undo", "--yes"],
    }
    found = {}
    for stage, (verb, *more) in commands.items():
        if verb == "apply":
            saved.write_bytes(subprocess.check_output(docorg("plan", folder, "--json")))
        found[stage] = seconds_and_memory(docorg(verb, folder, *more))
    return found
