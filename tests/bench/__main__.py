"""make bench DIR=corpus [ONLY="peers moves"] [PEER="command"]

The corpus holds one subfolder of documents for each label. It is copied, never changed. PEER is any
command that answers `plan DIR -k N --json`. Recoll is timed too if `recollindex` is on PATH.
"""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import organizer
from tests.bench import (
    ablation,
    commands,
    experiment,
    interface,
    known_items,
    parallel,
    peers,
    scale,
    searching,
)
from tests.bench.harness import Bench

SECTIONS = {
    "peers": peers.against_peers,
    "moves": peers.against_renaming,
    "commands": commands.every_command,
    "workers": parallel.two_against_one,
    "dask": parallel.on_dask,
    "scale": scale.growth,
    "interface": interface.responsiveness,
    "finding": known_items.against_recoll,
    "searching": searching.latency,
    "ablation": ablation.each_stage,
    "experiment": experiment.published_experiment,
}

if len(sys.argv) < 2 or not os.path.isdir(sys.argv[1]) or not SECTIONS.keys() >= set(sys.argv[2:]):
    sys.exit(f"{__doc__}\nSections: {', '.join(SECTIONS)}")
# An installed package has its bytecode, so a checkout must not be timed without.
compileall.compile_dir(Path(organizer.__file__).parent, quiet=1)
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
with tempfile.TemporaryDirectory(prefix="docorg-bench-") as scratch:
    os.environ["DOCORG_HOME"] = os.path.join(scratch, "home")
    bench = Bench(Path(sys.argv[1]).resolve(), Path(scratch))
    for name in sys.argv[2:] or SECTIONS:
        print(f"\n{name}", flush=True)
        SECTIONS[name](bench)
