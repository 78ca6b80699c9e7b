"""Carrying out journalled moves on the disk: whole units or nothing, and never through a link."""

import errno
import os
import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from organizer.errors import cause
from organizer.model import ancestors, name_of, parent_of, stamp_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves import mover
from organizer.moves.journal import Entry
from organizer.workers.progress import Progress, Stage

_REPORT_EVERY = 50


class Disk:
    """`modes` are those of folders that a run emptied, should they be made again."""

    def __init__(self, root: Path, modes: Mapping[str, int] | None = None) -> None:
        self.root = root
        # The most that a new folder may allow, where private files go.
        self.widest_modes: dict[str, int] = {}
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

    def carry_out(self, entries: list[Entry], stage: Stage, progress: Progress) -> dict[int, Obstacle]:
        """What stopped each move that did not happen, by its id."""
        failures: dict[int, Obstacle] = {}
        for done, (_, members) in enumerate(groupby(entries, key=lambda entry: entry.unit)):
            if done % _REPORT_EVERY == 0:
                progress.report(stage, done, len(entries))
                self._sound = {""}  # a long run gives time for a folder to be swapped for a link
            self._move_unit(list(members), failures)
        for folder in {parent_of(path) for entry in entries for path in (entry.leaving, entry.arriving)}:
            mover.flush(self.path(folder))
        return failures

    def remove_if_empty(self, folders: Iterable[str]) -> None:
        for folder in sorted(folders, key=len, reverse=True):
            with suppress(OSError):
                self._enter(parent_of(folder))
                os.rmdir(self.path(folder))
                self._sound.discard(folder)

    def _move_unit(self, unit: list[Entry], failures: dict[int, Obstacle]) -> None:
        done: list[Entry] = []
        for entry in unit:
            # No stamp on the way back: a file that was edited since goes home with its edits.
            if found := self._attempt(
                entry.leaving, entry.arriving, entry.move.stamp if entry.forward else ""
            ):
                stranded = [each for each in reversed(done) if self._attempt(each.arriving, each.leaving)]
                shared = found._replace(companion=name_of(entry.leaving))
                failures.update({each.id: shared for each in unit if each not in stranded})
                failures[entry.id] = found
                return
            done.append(entry)

    def _attempt(self, leaving: str, arriving: str, stamp: str = "") -> Obstacle | None:
        source = self._prefix + leaving
        try:
            self._enter(parent_of(leaving))
            if stamp and not matches(os.lstat(source), stamp):
                return Obstacle(Cause.CHANGED)
            self._enter(parent_of(arriving), create=True)
            mover.move(source, self._prefix + arriving)
        except FileExistsError:
            return Obstacle(Cause.TAKEN, arriving)
        except OSError as error:
            if error.errno == errno.EXDEV:
                return Obstacle(Cause.OTHER_DEVICE, parent_of(arriving) or "the opened folder")
            gone = error.errno == errno.ENOENT and not os.path.lexists(source)
            return Obstacle(Cause.GONE) if gone else Obstacle(Cause.SYSTEM, detail=cause(error))
        return None

    def _enter(self, folder: str, create: bool = False) -> None:
        for level in () if folder in self._sound else ancestors(folder):
            if level in self._sound:
                continue
            if create and self.status(level) is None:
                self._make(level)
            if not stat.S_ISDIR(os.lstat(self.path(level)).st_mode):
                raise NotADirectoryError(errno.ENOTDIR, f"the path {level} is a file or a link, not a folder")
            self._sound.add(level)

    def _make(self, folder: str) -> None:
        mode = self._modes.get(folder, 0o777) & self.widest_modes.get(folder, 0o7777)
        os.mkdir(self.path(folder), mode)
        if folder in self._modes:
            with suppress(OSError):  # not every file system keeps modes
                os.chmod(self.path(folder), mode)


def matches(status: os.stat_result, stamp: str) -> bool:
    return stamp_of(status.st_size, status.st_mtime_ns) == stamp and stat.S_ISREG(status.st_mode)
