"""Making folders of documents, and taking their fingerprints."""

import os
import random
import subprocess
import sys
from pathlib import Path

from organizer.index.store import Index
from organizer.model import Folder, Plan, PlannedFile
from organizer.plan import edits

SUBJECTS = {
    "sky": "telescope galaxy orbit planet comet nebula astronomer eclipse asteroid crater lunar solar",
    "food": "flour butter oven recipe dough sugar pastry yeast kitchen simmer garlic sauce",
    "law": "court judge statute plaintiff appeal verdict jury contract attorney lawsuit witness tribunal",
    "ball": "striker goalkeeper referee penalty stadium league midfield trophy coach tackle corner derby",
    "body": "patient surgery nurse diagnosis vaccine symptom clinic therapy infection dosage fever artery",
}
FILLER = "report note general several important people today example often number"


def essay(subject, seed, length=70):
    rng = random.Random(f"{subject}/{seed}")
    own = [
        f"{rng.choice('bcdfg')}{rng.choice('aeiou')}{rng.choice('klmnp')}{rng.choice('aeiou')}x"
        for _ in range(8)
    ]
    words = rng.choices(rng.sample(SUBJECTS[subject].split(), 8) * 3 + FILLER.split() + own, k=length)
    return f"On the {words[0]} and the {words[1]}\n\n{' '.join(words)}.\n"


def write(root, files):
    for path, content in files.items():
        target = Path(root, path)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.encode() if isinstance(content, str) else content)


def library(root, subjects=("sky", "food", "law"), each=6, into="", first=0):
    write(root, {f"{into}{s}{n}.txt": essay(s, n) for s in subjects for n in range(first, first + each)})


def snapshot(root):
    """Every folder, link and file with its content and time."""
    found = {}
    for parent, folders, files in os.walk(root):
        for name in folders + files:
            path = Path(parent, name)
            key = path.relative_to(root).as_posix()
            if path.is_symlink():
                found[key] = os.readlink(path)
            else:
                found[key] = (path.read_bytes(), path.stat().st_mtime_ns) if path.is_file() else None
    return found


def contents(root):
    return sorted(value[0] for value in snapshot(root).values() if isinstance(value, tuple))


def files_in(root):
    return {path for path, value in snapshot(root).items() if isinstance(value, tuple)}


def plan_of(root, folders):
    """An accepted plan from `{folder: [paths]}`."""
    files = {
        name: tuple(PlannedFile(path, decision="accepted") for path in paths)
        for name, paths in folders.items()
    }
    return Plan(str(root), tuple(Folder(name, files=planned) for name, planned in files.items()))


def renaming(root, path, name, folder=""):
    return edits.rename_file(plan_of(root, {folder: [path]}), path, name)


def placed(plan):
    return {file.path: folder.name for folder in plan.folders for file in folder.files}


def index_of(organizer):
    """A second handle on its index, for tests that look inside."""
    return Index(organizer.root, organizer.settings)


def docorg(*arguments, stdin=""):
    command = [sys.executable, "-m", "organizer", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120)
