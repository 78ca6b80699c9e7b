"""Reading the parts of a zipped document, within the limit on unpacked size."""

from collections.abc import Iterable
from io import BytesIO
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from organizer.errors import Reason, Unreadable
from organizer.extract.archives import ZIP_ENCRYPTED
from organizer.extract.limits import LARGEST_UNPACKED


class Parts:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(BytesIO(data))
        self._room = LARGEST_UNPACKED
        self._counted: set[str] = set()
        self.names = frozenset(self._zip.namelist())

    def reserve(self, names: Iterable[str]) -> None:
        """Count parts against the limit. `zipfile` unpacks no more than the size that a part states."""
        for entry in map(self._zip.getinfo, names):
            if entry.flag_bits & ZIP_ENCRYPTED:
                raise Unreadable(Reason.PASSWORD_PROTECTED)
            self._room -= entry.file_size if entry.filename not in self._counted else 0
            self._counted.add(entry.filename)
            if self._room < 0:
                raise Unreadable(Reason.UNPACKS_TOO_LARGE)

    def read(self, name: str) -> bytes:
        self.reserve([name])
        with self._zip.open(name) as part:
            return part.read(self._zip.getinfo(name).file_size)

    def tree(self, name: str) -> Element:
        return fromstring(self.read(name))

    def optional_tree(self, name: str) -> Element:
        return self.tree(name) if name in self.names else Element("absent")
