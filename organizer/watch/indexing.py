"""Keeping the index level with the disk a step at a time, with what a plan needs first."""

from collections.abc import Callable
from typing import NamedTuple

from organizer.model import IndexReport
from organizer.model.documents import Depth
from organizer.watch.lookout import Lookout
from organizer.workspace import Workspace

_DEPTHS = sorted(Depth)


class Step(NamedTuple):
    """`alters_plans` is set when the files, their openings or their protections may have changed."""

    report: IndexReport
    changed: bool
    alters_plans: bool


class Watcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lookout = Lookout()
        self._waiting = list(_DEPTHS)

    @property
    def has_more_to_read(self) -> bool:
        return bool(self._waiting)

    @property
    def has_read_openings(self) -> bool:
        return not self._waiting or self._waiting[0] > Depth.OPENINGS

    def is_due(self) -> bool:
        return self._lookout.wants_scan(self._workspace.index.tree)

    def step(self, on_commit: Callable[[], None]) -> Step:
        """`on_commit` is called whenever more documents can be shown."""
        index = self._workspace.index
        tree = index.tree
        generation = tree and index.view.generation
        depth = self._waiting[0] if self._waiting else _DEPTHS[0]
        with self._lookout.scanning():
            report = self._workspace.refresh(depth, on_commit=on_commit, one_round=True)
        # A lock file or a link changes what may move, though it changes no document.
        other_files = tree is not index.tree
        changed = other_files or generation != index.view.generation
        if changed:
            self._lookout.scan_soon()
        if not self._waiting:
            self._waiting = _DEPTHS[1:] if changed else []
        elif report.finished:
            del self._waiting[0]
        return Step(report, changed, other_files or (changed and depth <= self._workspace.depth_for_plans()))

    def start_again(self) -> None:
        """For an index that has turned out to be damaged."""
        self._workspace.index.forget(self._workspace.progress)
        self._waiting = list(_DEPTHS)
