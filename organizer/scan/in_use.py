"""Files that a download or an editor is at work on, going by the names beside them."""

import re

from organizer.model.obstacles import Cause
from organizer.scan.walk import PARTIAL_ENDINGS

# LibreOffice, Vim, Emacs (two kinds) and Kate name their locks after the document.
_LOCK = re.compile(r"\.~lock\.(.+)#|\.(.+)\.(?:sw[a-p]|kate-swp)|\.#(.+)|#(.+)#", re.DOTALL)


class InUse:
    """Of one folder. The file asked about need not be there yet."""

    def __init__(self, names: list[str]) -> None:
        self._causes: dict[str, Cause] = {}
        self._office: set[str] = set()
        for name in names:
            if name.lower().endswith(PARTIAL_ENDINGS):
                self._causes[name.rpartition(".")[0]] = Cause.DOWNLOADING
            elif name.startswith("~$"):
                self._office.add(name[2:])
            elif name[0] in ".#" and (lock := _LOCK.fullmatch(name)):
                self._causes[lock[lock.lastindex or 0]] = Cause.OPEN_IN_EDITOR

    def cause(self, name: str) -> Cause | None:
        # Word's `~$` takes the place of up to two letters of the name.
        if self._office and not self._office.isdisjoint((name, name[1:], name[2:])):
            return Cause.OPEN_IN_EDITOR
        return self._causes.get(name)
