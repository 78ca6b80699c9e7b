"""Carrying out journalled steps on the disk: whole units or nothing, and never through a link."""

import errno
import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from organizer.errors import cause
from organizer.model import ancestors, name_of, parent_of, stamp_of
from organizer.moves import mover
from organizer.workers.progress import Progress, Stage

CHANGED = "changed since the plan was made"
GONE = "no longer there"
WITH_COMPANION = "belongs with"
_REPORT_EVERY = 50


class Step(NamedTuple):
    """A file must still match its `stamp`, if the step has one."""

    id: int
    unit: tuple[int, int]
    leaving: str
    arriving: str
    stamp: str = ""


class Disk:
    def __init__(self, root: Path, modes: Mapping[str, int] | None = None) -> None:
        self._prefix = os.path.join(root, "")
        self._modes = modes or {}
        self._sound = {""}

    def path(self, relative: str) -> str:
        return self._prefix + relative

    def status(self, relative: str) -> os.stat_result | None:
        try:
            return os.lstat(self._prefix + relative)
        except OSError:
            return None

    def carry_out(self, steps: list[Step], stage: Stage, progress: Progress) -> dict[int, str]:
        """Why each step that did not happen did not."""
        failures: dict[int, str] = {}
        for done, (_, members) in enumerate(groupby(steps, key=lambda step: step.unit)):
            if done % _REPORT_EVERY == 0:
                progress.report(stage, done, len(steps))
                self._sound = {""}  # a long run gives time for a folder to be swapped for a link
            self._move_unit(list(members), failures)
        for folder in {
            level for step in steps for level in (parent_of(step.leaving), parent_of(step.arriving))
        }:
            mover.flush(self.path(folder))
        return failures

    def remove_if_empty(self, folders: Iterable[str]) -> list[str]:
        removed = []
        for folder in sorted(folders, key=len, reverse=True):
            with suppress(OSError):
                self._enter(parent_of(folder))
                os.rmdir(self.path(folder))
                self._sound.discard(folder)
                removed.append(folder)
        return removed

    def _move_unit(self, unit: list[Step], failures: dict[int, str]) -> None:
        done: list[Step] = []
        for step in unit:
            if reason := self._attempt(step.leaving, step.arriving, step.stamp):
                stranded = [each for each in reversed(done) if self._attempt(each.arriving, each.leaving)]
                companion = f"{WITH_COMPANION} {name_of(step.leaving)} ({reason})"
                failures.update({each.id: companion for each in unit if each not in stranded})
                failures[step.id] = reason
                return
            done.append(step)

    def _attempt(self, leaving: str, arriving: str, stamp: str = "") -> str:
        source = self._prefix + leaving
        try:
            self._enter(parent_of(leaving))
            if stamp and not matches(os.lstat(source), stamp):
                return CHANGED
            self._enter(parent_of(arriving), create=True)
            mover.move(source, self._prefix + arriving)
        except FileExistsError:
            return f"another file is at {arriving}"
        except OSError as error:
            if error.errno == errno.EXDEV:
                return f"{parent_of(arriving) or 'its old place'} is on another device"
            return GONE if error.errno == errno.ENOENT and not os.path.lexists(source) else cause(error)
        return ""

    def _enter(self, folder: str, create: bool = False) -> None:
        for level in () if folder in self._sound else ancestors(folder):
            if level in self._sound:
                continue
            if create and self.status(level) is None:
                os.mkdir(self.path(level), self._modes.get(level, 0o777))
                if level in self._modes:
                    with suppress(OSError):  # not every file system keeps modes
                        os.chmod(self.path(level), self._modes[level])
            if not stat.S_ISDIR(os.lstat(self.path(level)).st_mode):
                raise NotADirectoryError(errno.ENOTDIR, f"the path {level} is a file or a link, not a folder")
            self._sound.add(level)


def matches(status: os.stat_result, stamp: str) -> bool:
    return stamp_of(status.st_size, status.st_mtime_ns) == stamp and stat.S_ISREG(status.st_mode)
