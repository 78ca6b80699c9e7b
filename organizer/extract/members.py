"""The text of an archive's files or a message's attachments, within limits that all of them share."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from organizer.errors import Unreadable
from organizer.extract.archives import DAMAGE, Entry
from organizer.extract.limits import DEEPEST_MEMBER, LARGEST_UNPACKED, LONGEST_TEXT, MEGABYTE, MOST_MEMBERS
from organizer.extract.result import CUT_SHORT, MEMBER_BREAK, Extracted, one_line
from organizer.extract.sniff import HEAD_SIZE, is_archive, is_document

_TOO_MANY = f"only its first {MOST_MEMBERS:,} files were read"
_TOO_LARGE = f"files past the limit of {LARGEST_UNPACKED // MEGABYTE} MB were not read"
_TOO_DEEP = f"files packed more than {DEEPEST_MEMBER} deep were not read"
_DAMAGED = "damaged: read as far as possible"


class Members:
    """One for each file on disk. `read` is given a member's bytes and name, and this object again."""

    def __init__(self, read: Callable[[bytes, str, "Members"], Extracted]) -> None:
        self._read = read
        self._depth, self._count, self._bytes, self._characters = 0, 0, 0, 0
        self._note = ""

    def appended(self, whole: Extracted, entries: Iterable[Entry]) -> Extracted:
        """A member that yields no text, such as a picture or a secret, still gives its name."""
        if self._depth == DEEPEST_MEMBER:
            self._note = _TOO_DEEP
            return whole
        sections = [whole.text]
        self._depth += 1
        try:
            for entry in entries:
                if self._count == MOST_MEMBERS or self._characters > LONGEST_TEXT:
                    self._note = _TOO_MANY if self._count == MOST_MEMBERS else CUT_SHORT
                    break
                if not _is_hidden(entry.name):
                    sections.append(self._section(entry))
        except Unreadable:
            self._note = _TOO_LARGE
        except DAMAGE:
            self._note = _DAMAGED
        finally:
            self._depth -= 1
        text = "".join(sections)
        note = CUT_SHORT if len(text) > LONGEST_TEXT else self._note or whole.note
        return replace(whole, text=text[:LONGEST_TEXT], note=note)

    def _section(self, entry: Entry) -> str:
        self._count += 1
        before, start = self._characters, MEMBER_BREAK + one_line(entry.name)
        try:
            data = self._unpacked(entry)
            text = self._read(data, entry.name, self).text if data else ""
        except MemoryError:
            raise
        except Exception:  # whatever is wrong with one member, the others are still read
            text = ""
        self._characters = before + len(text)
        return f"{start}\n{text.replace(MEMBER_BREAK, f'{start}/')}\n"

    def _unpacked(self, entry: Entry) -> bytes:
        room = LARGEST_UNPACKED - self._bytes
        with entry.open() as file:
            data = file.read(HEAD_SIZE)
            if not is_document(data, entry.name) and not is_archive(data, entry.name):
                return b""
            if (entry.size or 0) <= room:
                data += file.read(max(room + 1 - len(data), 0))
                self._bytes += len(data)
        if max(len(data), entry.size or 0) > room:
            self._note = _TOO_LARGE
            return b""
        return data


def _is_hidden(name: str) -> bool:
    """As on disk, hidden files are never opened."""
    return any(part.startswith(".") and part.strip(".") for part in name.split("/"))
