"""Whatever is planned, edited, applied, undone or done from outside, each content exists exactly once.

Nothing enters or leaves a repository, and undo moves no file that docorg did not move.
"""

import hashlib
import os
import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from organizer import Organizer
from organizer.errors import PlanError
from organizer.model import Plan
from organizer.plan import edits, jsonform
from organizer.state.identity import identify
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
        self.root = Path(self.scratch.name).resolve() / "root"
        self.root.mkdir()
        self.patch = pytest.MonkeyPatch()
        self.patch.setenv("DOCORG_HOME", str(self.root.with_name("home")))
        self.plan, self.expected, self.made = Plan(""), [], 0
        # The contents that docorg has never been asked to move.
        self.strangers = set()

    @initialize(paths=st.lists(PATHS, min_size=4, max_size=12), filesystem=st.sampled_from(FILESYSTEMS))
    def begin(self, paths, filesystem):
        imitate(filesystem, self.patch)
        for path in paths:
            self.create(path)
        self.send(range(0, len(paths), 2), "b")
        self.apply()

    def teardown(self):
        self.patch.undo()
        self.scratch.cleanup()

    def file(self, pick):
        files = sorted(files_in(self.root))
        return files[pick % len(files)]

    def fresh_content(self):
        self.made += 1
        return hashlib.sha256(b"%d" % self.made).hexdigest().encode()

    def guarded(self):
        """Where each stranger is, and all that is in a repository."""
        repositories = tuple(f"{git.parent.relative_to(self.root)}/" for git in self.root.rglob(".git"))
        return {
            path: value
            for path, value in snapshot(self.root).items()
            if value and (path.startswith(repositories) or value[0] in self.strangers)
        }

    @contextmanager
    def docorg(self, applying=False):
        if applying:
            self.strangers.clear()
        before = self.guarded()
        with suppress(PlanError):  # a plan may name what no system allows
            yield Organizer(self.root)
        assert self.guarded() == before

    def moves_made(self):
        runs = Organizer(self.root).history()
        return [(run.id, move) for run in runs for move in run.moves if move.state == "moved"]

    @rule(path=PATHS)
    def create(self, path):
        with suppress(OSError):
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            with open(self.root / path, "xb") as file:
                self.expected.append(self.fresh_content())
                file.write(self.expected[-1])
                self.strangers.add(self.expected[-1])

    @rule(pick=PICK)
    def annotate(self, pick):
        path = self.root / self.file(pick)
        self.expected.remove(path.read_bytes())
        self.expected.append(self.fresh_content())
        path.write_bytes(self.expected[-1])

    @rule(pick=PICK)
    def save_by_replacement(self, pick):
        path = self.root / self.file(pick)
        self.expected.remove(content := path.read_bytes())
        self.expected.append(content + b"!")
        (self.root / "saving").write_bytes(content + b"!")
        (self.root / "saving").replace(path)

    @rule(pick=PICK)
    def put_a_stranger_at_a_moved_path(self, pick):
        if targets := [move.target for _, move in self.moves_made() if (self.root / move.target).is_file()]:
            path = targets[pick % len(targets)]
            self.expected.remove((self.root / path).read_bytes())
            (self.root / path).unlink()
            self.create(path)

    @rule(folder=FOLDERS)
    def begin_or_end_a_repository(self, folder):
        git = self.root / folder / ".git"
        with suppress(OSError):
            git.rmdir() if git.exists() else git.mkdir()

    @rule(leave_a_copy=st.booleans())
    def rename_the_root(self, leave_a_copy):
        history, old = Organizer(self.root).history(), self.root
        self.made += 1
        self.root = old.rename(old.with_name(f"root {self.made}"))
        if leave_a_copy and identify(self.root).birth_ns:
            shutil.copytree(self.root, old)
            assert Organizer(old).undo() == (None, (), ())
        assert Organizer(self.root).history() == history

    @rule(pick=PICK, path=PATHS)
    def move_by_hand(self, pick, path):
        if not os.path.lexists(self.root / path):
            with suppress(OSError):
                os.renames(self.root / self.file(pick), self.root / path)

    @rule(picks=st.lists(PICK, min_size=1, max_size=6), folder=FOLDERS)
    def send(self, picks, folder):
        self.plan = edits.move_to(self.plan, list(map(self.file, picks)), folder)

    @rule(pick=PICK, name=st.sampled_from(["p.pdf", "P.pdf", "q.pdf", "É.txt", "a"]))
    def rename_file(self, pick, name):
        with suppress(PlanError):
            self.plan = edits.rename_file(self.plan, self.file(pick), name)

    @rule(pick=PICK)
    def reject(self, pick):
        self.plan = edits.decide(self.plan, [self.file(pick)], "rejected")

    @rule(pick=PICK, name=FOLDERS)
    def rename_folder(self, pick, name):
        if names := [folder.name for folder in self.plan.folders if folder.name]:
            with suppress(PlanError):
                self.plan = edits.rename(self.plan, names[pick % len(names)], name)

    @rule()
    def apply(self):
        with self.docorg(applying=True) as organizer:
            plan = jsonform.loads(jsonform.dumps(self.plan))
            shown = [move[:2] for move in organizer.preview(plan).moves]
            assert {move[:2] for move in organizer.apply(plan).moved} <= set(shown)

    @rule()
    def apply_and_undo(self):
        before = snapshot(self.root)
        with self.docorg(applying=True) as organizer:
            if run := organizer.apply(self.plan).run:
                assert not organizer.undo(run).skipped
        after = snapshot(self.root)
        assert {p: v for p, v in after.items() if v} == {p: v for p, v in before.items() if v}
        assert after.keys() <= before.keys()

    @rule(step=st.integers(1, 12), undoing=st.booleans(), finish=st.booleans())
    def crash(self, step, undoing, finish):
        with self.docorg(applying=not undoing) as organizer:
            with pytest.MonkeyPatch.context() as patch, suppress(Crash):
                inject(patch, self.root, step, "crash")
                organizer.undo() if undoing else organizer.apply(self.plan)
            organizer.finish() if finish else organizer.undo()

    @rule(pick=PICK, what=st.sampled_from(["run", "file", "every run"]))
    def undo(self, pick, what):
        if moves := self.moves_made():
            run, move = moves[pick % len(moves)]
            chosen = (
                {run for run, _ in moves} if what == "every run" else run,
                [move.target] * (what == "file"),
            )
            with self.docorg() as organizer:
                shown = organizer.undo(*chosen, dry_run=True)
                assert set(organizer.undo(*chosen).moved) <= set(shown.moved)

    @invariant()
    def each_content_exists_once(self):
        assert contents(self.root) == sorted(self.expected)


TestTree = Tree.TestCase
TestTree.settings = settings(max_examples=40, stateful_step_count=25, phases=[Phase.generate])
