"""Whatever is planned, edited, applied, undone or done from outside, each content exists exactly once."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from organizer import Organizer
from organizer.model import Plan
from organizer.plan import edits, jsonform
from tests.folders import contents, files_in, snapshot
from tests.moves.filesystems import FILESYSTEMS, Crash, imitate, inject

NAMES = st.sampled_from(
    [
        "p.pdf",
        "P.PDF",
        "p.bib",
        "p (2).pdf",
        "-rf",
        "[/b].txt",
        "a\nb.txt",
        "\x1b[31m.txt",
        "é.txt",
        "e\u0301.txt",
        os.fsdecode(b"caf\xe9.txt"),
        "x" * 251 + ".txt",
        "模" * 83 + ".pdf",
        "a",
        "b",
    ]
)
FOLDERS = st.sampled_from(["a", "A", "b", "a/b", "é", "e\u0301", "p.pdf"])
PATHS = st.builds(os.path.join, st.just("") | FOLDERS, NAMES)
PICK = st.integers(0, 99)


class Tree(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.root = Path(self.scratch.name).resolve()
        self.patch = pytest.MonkeyPatch()
        self.plan, self.expected, self.made = Plan(str(self.root)), [], 0

    @initialize(paths=st.lists(PATHS, min_size=4, max_size=12), filesystem=st.sampled_from(FILESYSTEMS))
    def begin(self, paths, filesystem):
        imitate(filesystem, self.patch)
        for path in paths:
            self.create(path)

    def teardown(self):
        self.patch.undo()
        self.scratch.cleanup()

    def file(self, pick):
        files = sorted(files_in(self.root))
        return files[pick % len(files)]

    def fresh_content(self):
        self.made += 1
        return b"content %d" % self.made

    @rule(path=PATHS)
    def create(self, path):
        with suppress(OSError):
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            with open(self.root / path, "xb") as file:
                self.expected.append(self.fresh_content())
                file.write(self.expected[-1])

    @rule(pick=PICK)
    def annotate(self, pick):
        path = self.root / self.file(pick)
        self.expected.remove(path.read_bytes())
        self.expected.append(self.fresh_content())
        path.write_bytes(self.expected[-1])

    @rule(pick=PICK, path=PATHS)
    def move_by_hand(self, pick, path):
        if not os.path.lexists(self.root / path):
            with suppress(OSError):
                os.renames(self.root / self.file(pick), self.root / path)

    @rule(picks=st.lists(PICK, min_size=1, max_size=6), folder=FOLDERS)
    def send(self, picks, folder):
        self.plan = (
            Organizer(self.root)
            .places()
            .settle(edits.move_to(self.plan, list(map(self.file, picks)), folder))
        )

    @rule(pick=PICK)
    def reject(self, pick):
        self.plan = edits.decide(self.plan, [self.file(pick)], "rejected")

    @rule(pick=PICK, name=FOLDERS)
    def rename(self, pick, name):
        if self.plan.folders:
            self.plan = edits.rename(self.plan, self.plan.folders[pick % len(self.plan.folders)].name, name)

    @rule()
    def apply(self):
        organizer, plan = Organizer(self.root), jsonform.loads(jsonform.dumps(self.plan))
        shown = [move[:2] for move in organizer.preview(plan).moves]
        assert {move[:2] for move in organizer.apply(plan).moved} <= set(shown)

    @rule()
    def apply_and_undo(self):
        before, organizer = snapshot(self.root), Organizer(self.root)
        if run := organizer.apply(self.plan).run:
            assert not organizer.undo(run).skipped
            after = snapshot(self.root)
            assert {p: v for p, v in after.items() if v} == {p: v for p, v in before.items() if v}
            assert after.keys() <= before.keys()

    @rule(step=st.integers(1, 12), undoing=st.booleans(), finish=st.booleans())
    def crash(self, step, undoing, finish):
        organizer = Organizer(self.root)
        with pytest.MonkeyPatch.context() as patch, suppress(Crash):
            inject(patch, self.root, step, "crash")
            organizer.undo() if undoing else organizer.apply(self.plan)
        organizer.finish() if finish else organizer.undo()

    @rule(pick=PICK, one_file=st.booleans())
    def undo(self, pick, one_file):
        organizer = Organizer(self.root)
        if moves := [
            (run.id, move) for run in organizer.history() for move in run.moves if move.state == "moved"
        ]:
            run, move = moves[pick % len(moves)]
            organizer.undo(run, move.target if one_file else None)

    @invariant()
    def each_content_exists_once(self):
        assert contents(self.root) == sorted(self.expected)


TestTree = Tree.TestCase
TestTree.settings = settings(max_examples=60, stateful_step_count=25)
