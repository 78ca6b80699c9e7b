"""make kill-test: real kill -9s at random moments of apply and undo, then an exact undo each time."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from organizer import Organizer
from organizer.model import name_of
from organizer.plan.edits import rename_file
from organizer.plan.jsonform import dumps
from tests.bench.harness import DOCORG, seconds
from tests.folders import contents, plan_of, snapshot, write

KILLS, PAPERS = 200, 1500


def main(scratch):
    rng, root, saved = random.Random(0), scratch / "papers", scratch / "plan.json"
    papers = [f"{'old/' * (n % 3)}p{n}.pdf" for n in range(PAPERS)]
    write(
        root,
        {
            path: path
            for paper in papers
            for path in (paper, paper.replace(".pdf", ".xmp"))[: rng.randint(1, 2)]
        },
    )
    plan = plan_of(root, {f"topic{n % 4}/part{n}": papers[n::20] for n in range(20)})
    for path in papers[::7]:
        plan = rename_file(plan, path, name_of(path).replace("p", "Paper ", 1))
    saved.write_text(dumps(plan))
    before, texts, states = snapshot(root), contents(root), Counter()
    moves = Organizer(root).preview(plan).moves
    commands = {"apply": [*DOCORG, "apply", root, saved, "--yes"], "undo": [*DOCORG, "undo", root, "--yes"]}
    durations = {verb: seconds(command) for verb, command in commands.items()}
    while sum(states.values()) < KILLS:
        os.environ["DOCORG_HOME"] = tempfile.mkdtemp(dir=scratch)
        organizer, verb = Organizer(root), rng.choice(list(commands))
        if verb == "undo":
            organizer.apply(plan)
        process = subprocess.Popen(commands[verb], stderr=subprocess.DEVNULL)
        if rng.random() < 0.75:  # most of a run is start-up, so most kills wait for the first move
            first = root / (moves[0].source if verb == "apply" else moves[-1].target)
            while first.exists() and process.poll() is None:
                time.sleep(0.001)
            time.sleep(durations[verb] * rng.uniform(0, 0.15))
        else:
            time.sleep(durations[verb] * rng.random())
        process.kill()
        if process.wait() < 0:
            states[verb, "part-way" if organizer.interrupted() else "before or after its moves"] += 1
        else:
            durations[verb] *= 0.95
        assert contents(root) == texts, "a file was lost or doubled"
        if rng.random() < 0.3:
            assert not organizer.finish().skipped
        assert not organizer.undo().skipped
        assert snapshot(root) == before, "the undo was not exact"
    print(
        *(f"{number} kills of {verb} {state}" for (verb, state), number in sorted(states.items())), sep="\n"
    )
    print("Nothing was lost, and every undo was exact.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as folder:
        os.environ["DOCORG_HOME"] = os.path.join(folder, "home")
        main(Path(folder).resolve())
