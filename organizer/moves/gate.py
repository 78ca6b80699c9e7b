"""The one check of moves against the disk as it is now, for apply, undo and finish alike."""

import os
from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from organizer.errors import cause
from organizer.extract.secrets import is_secret
from organizer.extract.sniff import HEAD_SIZE
from organizer.model import Move, name_of
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves.heads import PACKED, head_of
from organizer.moves.mover import is_respelling
from organizer.moves.privacy import Privacy
from organizer.scan.layout import Layout
from organizer.scan.walk import INT64
from organizer.text.filenames import name_key

# A file's path now, and the path that it is to have.
Pair = tuple[str, str]


class WayBack(NamedTuple):
    """What an undo knows from the journal: the permissions that folders had, and the unedited files."""

    modes: Mapping[str, int]
    unedited: Container[str]


class Gate:
    """Units pass one by one, and each finds the names of those before it taken."""

    def __init__(
        self,
        layout: Layout,
        way_back: WayBack | None = None,
        read_as_secret: Callable[[str], bool] | None = None,
    ) -> None:
        """`read_as_secret` tells what the index found in a spreadsheet or another packed document."""
        self._read_as_secret = read_as_secret
        self.moves: list[Move] = []
        self._layout, self._tree, self._way_back = layout, layout.tree, way_back
        self._prefix = os.path.join(layout.tree.root, "")
        self._privacy = Privacy(layout.tree.root)
        self._names: dict[str, dict[str, list[str]]] = {}
        self._left: set[str] = set()

    def admit(self, pairs: Sequence[Pair], stamp: str = "", chance: Container[str] = ()) -> Obstacle | None:
        """Add one unit's moves to `moves`, or say what stops its first file.

        That file must still match the `stamp`, if there is one. `chance` holds namesakes that an earlier
        move happened to put it beside, and that it may leave.
        """
        sources = {source for source, _ in pairs}
        if len(pairs) > 1 and len({target for _, target in pairs}) < len(pairs):
            return Obstacle(Cause.TAKEN, pairs[0][1])
        for number, (source, target) in enumerate(pairs):
            found = self._at_source(source, sources, chance, "" if number else stamp)
            if found := found or self._at_target(source, target) or self._in_content(source):
                return found._replace(companion=name_of(source)) if number else found
        unit = len(self.moves)
        for source, target in pairs:
            folder, _, name = target.rpartition("/")
            self._names[folder].setdefault(name_key(name), []).append(target)
            self._left.add(source)
            self.moves.append(self._move(source, target, unit))
        return None

    def _move(self, source: str, target: str, unit: int) -> Move:
        if stat := self._tree.files.get(source):
            return Move(source, target, stat.stamp, unit, inode=stat.inode, existed_ns=stat.ctime_ns)
        with suppress(OSError):  # a saved page's folder
            status = os.lstat(self._prefix + source)
            return Move(source, target, "", unit, inode=status.st_ino & INT64, existed_ns=status.st_ctime_ns)
        return Move(source, target, "", unit)

    def _at_source(
        self, source: str, sources: set[str], chance: Container[str], stamp: str
    ) -> Obstacle | None:
        if found := self._layout.own_protection(source):
            return found
        stat = self._tree.files.get(source)
        if source in self._left or (stat is None and source not in self._tree.folders):
            return Obstacle(Cause.GONE)
        if stat is None and len(sources) == 1 and source not in chance:
            return Obstacle(Cause.NOT_A_FILE)
        if stamp and stat and stat.stamp != stamp:
            return Obstacle(Cause.CHANGED)
        unit = self._layout.unit(source)
        for other in unit if len(unit) > 1 and not sources.issuperset(unit) else ():
            if other not in sources and other not in chance:
                return Obstacle(Cause.COMPANION_STAYS, name_of(other))
        return None

    def _at_target(self, source: str, target: str) -> Obstacle | None:
        layout, (folder, _, name) = self._layout, target.rpartition("/")
        if found := layout.folder_protection(folder):
            return found
        if self._is_taken(source, target, self._names_in(folder).get(name_key(name))):
            return Obstacle(Cause.TAKEN, target)
        renames = name != name_of(source)
        if renames and self._would_break_links(source):
            return Obstacle(Cause.KEEPS_NAME)
        if source in self._tree.files and layout.would_be_left_alone(target, is_new_name=renames):
            return Obstacle(Cause.UNUSABLE_NAME, target)
        # A folder that is yet to be made is made private enough.
        exposed = folder in self._tree.folders and self._privacy.lost(source, folder)
        if exposed and not (self._way_back and self._privacy.was_as_open(folder, self._way_back.modes)):
            return Obstacle(Cause.PRIVATE, target)
        return None

    def _would_break_links(self, source: str) -> bool:
        if not self._way_back:
            return self._layout.keeps_name(source)
        # Only links that were written since count, not the names that the run itself brought together.
        return self._layout.is_link_target(source)

    def _is_taken(self, source: str, target: str, holders: list[str] | None) -> bool:
        if not holders:
            return False
        if not self._way_back:
            return source == target or holders != [source]
        # An old name is free if the file system says so, though a twin in another case stands beside it.
        present = [path for path in holders if path not in self._left or holders.count(path) > 1]
        others = [path for path in present if path != source]
        return target in others or any(
            is_respelling(self._prefix + path, self._prefix + target) for path in others
        )

    def _in_content(self, source: str) -> Obstacle | None:
        if source not in self._tree.files or (self._way_back and source in self._way_back.unedited):
            return None
        try:
            head = head_of(self._prefix + source, HEAD_SIZE)
        except FileNotFoundError:
            return Obstacle(Cause.GONE)
        except OSError as error:
            return Obstacle(Cause.SYSTEM, detail=cause(error))
        known = self._read_as_secret and head.startswith(PACKED) and self._read_as_secret(source)
        return Obstacle(Cause.SECRET) if known or is_secret(head, name_of(source)) else None

    def _names_in(self, folder: str) -> dict[str, list[str]]:
        """The paths in a folder, under keys that ignore letter case and Unicode form."""
        if folder not in self._names:
            names = self._names[folder] = {}
            for name in self._tree.folders.get(folder, ()):
                names.setdefault(name_key(name), []).append(f"{folder}/{name}" if folder else name)
        return self._names[folder]
