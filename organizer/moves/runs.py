"""Apply, undo and finish: each passes the gate, journals its moves, makes them, and records the result."""

import os
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from organizer.errors import DocorgError
from organizer.index.store import Index
from organizer.model import UNFINISHED, Outcome, Preview, Run, name_of, parent_of
from organizer.model.documents import Depth
from organizer.model.obstacles import Cause, Obstacle
from organizer.model.runs import Selection
from organizer.moves import mover
from organizer.moves.adopting import adopt_if_renamed_before_upgrade
from organizer.moves.execution import conclude, ending, execute, outcome, recover
from organizer.moves.journal import Beginning, Entry, Journal, journal_path, open_journal
from organizer.moves.recovery import UNDER_WAY, half_made, observed
from organizer.moves.selecting import selected
from organizer.moves.steps import Disk
from organizer.moves.trail import Trail
from organizer.scan.walk import Stat, Tree, walk
from organizer.state import make_private
from organizer.state.folders import state_of
from organizer.state.identity import identify
from organizer.workers.lock import exclusively
from organizer.workers.progress import Progress

if TYPE_CHECKING:
    from organizer.moves.resuming import Verdict

_NOTHING = Outcome(None, (), ())


class Runs:
    """The runs of one folder. The index only lends titles, and text by which to know an edited file."""

    def __init__(self, index: Index, progress: Progress) -> None:
        self._index, self._root, self._progress = index, index.root, progress
        self._refreshed = False

    def apply(self, preview: Preview) -> Outcome:
        """The preview's moves are those that the gate has just passed."""
        from organizer.moves.evidence import gather
        from organizer.scan.projects import opened_kind

        if not preview.moves:
            return Outcome(None, (), preview.skipped)
        began_ns = time.time_ns()
        self._find_journal()
        with self._session() as (journal, disk):
            sources = {move.source for move in preview.moves}
            taken_over = [entry for entry in journal.entries("waiting") if entry.move.source in sources]
            journal.set_states(ending(entry, Obstacle(Cause.LEFT_TO_LATER_RUN)) for entry in taken_over)
            evidence = gather(disk.path(""), preview.moves, self._index.openings)
            began = Beginning(began_ns, opened_kind(self._root, os.listdir(self._root)))
            entries = journal.begin_run(self._root, began, zip(preview.moves, evidence, strict=True))
            made = outcome(entries[0].run, entries, execute(journal, disk, entries, self._progress))
        return made._replace(skipped=preview.skipped + made.skipped)

    def undo(self, selection: Selection, dry_run: bool = False, previewed: Outcome | None = None) -> Outcome:
        """With `previewed`, the result of a dry run, only the moves that it showed are made."""
        if not self._find_journal():
            selected([], Trail([]), selection)
            return _NOTHING
        with self._session(dry_run) as (journal, disk):
            entries = [observed(entry, disk) for entry in journal.entries()]
            chosen = selected(entries, Trail(entries), selection)
            verdict = self._judge(journal, disk, entries, [entry for entry in chosen if not entry.forward])
            if previewed:
                _hold_back_unshown(verdict, previewed)
            if not dry_run:
                never_made = [ending(entry, Obstacle(Cause.INTERRUPTED)) for entry in chosen if entry.forward]
                journal.set_states(never_made)
                self._carry_out(journal, disk, verdict)
        run = chosen[-1].run if chosen else max(selection.runs, default=None)
        return outcome(run, verdict.to_move, verdict.obstacles)

    def finish(self, dry_run: bool = False) -> Outcome:
        """Do what interrupted runs had left to do, in the direction that each was going."""
        if not self._find_journal():
            return _NOTHING
        with self._session(dry_run) as (journal, disk):
            entries = [observed(entry, disk) for entry in journal.entries()]
            chosen = [entry for entry in entries if entry.move.state in UNFINISHED]
            verdict = self._judge(journal, disk, entries, chosen)
            if not dry_run:
                self._carry_out(journal, disk, verdict)
        return outcome(chosen[-1].run if chosen else None, verdict.to_move, verdict.obstacles)

    def history(self, query: str = "") -> list[Run]:
        from organizer.moves.history import filtered, with_titles

        runs = self._runs() if self._find_journal() else []
        return filtered(with_titles(runs, self._index.known_documents()), query) if runs else []

    def taken_back(self, loose: Mapping[str, Stat]) -> set[str]:
        """Those of these files that were filed once, and are loose again by undo or by hand."""
        from organizer.moves.returned import returned

        if not self._find_journal():
            return set()
        with self._session(dry_run=True) as (journal, disk):
            return returned(loose, journal.entries("moved", "restored"), disk.path(""), self._index.openings)

    def interrupted(self) -> Run | None:
        """Every command asks, so as a rule this takes no lock and reads no move."""
        path = journal_path(self._root)
        if not path.exists():
            return None
        with open_journal(path) as journal:
            if not journal.entries(*UNFINISHED):
                return None
        return next((run for run in self._runs() if run.status == "interrupted"), None)

    def _runs(self) -> list[Run]:
        with self._session(dry_run=True) as (journal, disk):
            return journal.runs([observed(entry, disk) for entry in journal.entries()])

    def _find_journal(self) -> bool:
        if not journal_path(self._root).exists():
            adopt_if_renamed_before_upgrade(self._root)
        return journal_path(self._root).exists()

    @contextmanager
    def _session(self, dry_run: bool = False) -> Iterator[tuple[Journal, Disk]]:
        if not dry_run and not self._root.is_dir():
            raise DocorgError(f"{self._root} is no longer there. Is its drive connected?")
        state, path = state_of(self._root), journal_path(self._root)
        # One lock for all folders, since one may hold another. While it is ours, no run is under way.
        lock = make_private(path.parent).parent / "moves.lock"
        with exclusively(lock, self._progress), open_journal(path) as journal:
            disk = Disk(self._root, journal.folder_modes())
            if not dry_run:
                recover(journal, disk)
            try:
                yield journal, disk
            finally:
                # A container's file system gives a folder a new birth time at the first change in it.
                now = identify(self._root)
                if now and state.owner and now._replace(birth_ns=state.owner.birth_ns) == state.owner:
                    state.assign(now)

    def _judge(self, journal: Journal, disk: Disk, entries: list[Entry], chosen: list[Entry]) -> "Verdict":
        from organizer.moves.resuming import Verdict, judge

        if not chosen:
            return Verdict([], {}, [])
        tree = walk(self._root, self._progress)
        for entry in half_made(journal.entries(*UNDER_WAY), disk):  # which only a dry run still finds
            if mover.is_leftover(disk.path(entry.leaving), disk.path(entry.arriving)):
                _overlook(tree, entry.arriving)
        return judge(journal, entries, chosen, tree, self._present_texts)

    def _carry_out(self, journal: Journal, disk: Disk, verdict: "Verdict") -> None:
        refused = [ending(e, verdict.obstacles[e.id]) for e in verdict.to_move if e.id in verdict.obstacles]
        if refused or verdict.at_home:
            conclude(journal, disk, refused + [ending(entry, None) for entry in verdict.at_home])
        going = [entry for entry in verdict.to_move if entry.id not in verdict.obstacles]
        journal.set_states((entry, "moving", None) for entry in going if entry.forward)
        journal.begin_restoring(entry for entry in going if not entry.forward)
        verdict.obstacles.update(execute(journal, disk, going, self._progress))

    def _present_texts(self, paths: Collection[str]) -> Mapping[str, str]:
        if not self._refreshed:
            self._index.refresh(self._progress, depth=Depth.TEXT_OPENINGS)
            self._refreshed = True
        return self._index.openings(paths)


def _hold_back_unshown(verdict: "Verdict", previewed: Outcome) -> None:
    shown = {(move.source, move.target) for move in previewed.moved}
    going = [entry for entry in verdict.to_move if entry.id not in verdict.obstacles]
    unshown = {entry.unit for entry in going if (entry.leaving, entry.arriving) not in shown}
    verdict.obstacles.update(
        (e.id, Obstacle(Cause.CHANGED_AFTER_PREVIEW)) for e in going if e.unit in unshown
    )


def _overlook(tree: Tree, path: str) -> None:
    if tree.files.pop(path, None) is not None or tree.folders.pop(path, None) is not None:
        tree.folders[parent_of(path)].remove(name_of(path))
