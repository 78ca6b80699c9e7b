"""What differs between the catalog and the disk."""

from collections.abc import Mapping
from typing import NamedTuple

from organizer.model import Document, extension_of, name_of
from organizer.scan.walk import Stat


class Changes(NamedTuple):
    """`to_read` maps each path to the catalogued documents that it may turn out to be."""

    moved: list[tuple[Document, str]]
    to_read: dict[str, list[Document]]
    vanished: list[Document]


# Bounds the work when thousands of files share a size and a time, as they do out of an archive.
MOST_CANDIDATES = 8


def compare(documents: Mapping[str, Document], files: Mapping[str, Stat]) -> Changes:
    to_read: dict[str, list[Document]] = {}
    arrivals = []
    for path, stat in files.items():
        document = documents.get(path)
        if document is None:
            arrivals.append(path)
        elif document.stat != stat:
            to_read[path] = [document]
    vanished = {path: documents[path] for path in documents.keys() - files.keys()}
    by_inode = {(old.size, old.mtime_ns, old.inode): old for old in vanished.values()}
    by_size: dict[tuple[int, str], list[Document]] = {}
    moved, strangers = [], []
    for path in arrivals:
        size, mtime_ns, _, inode = files[path]
        old = by_inode.get((size, mtime_ns, inode))
        # Inodes are reused at once, so it takes the name as well to be sure without reading.
        if old and old.ctime_ns and old.path in vanished and name_of(old.path) == name_of(path):
            moved.append((vanished.pop(old.path), path))
        else:
            strangers.append(path)
    for old in vanished.values():
        by_size.setdefault((old.size, extension_of(old.path)), []).append(old)
    for path in strangers:
        to_read[path] = []
        if vanished:
            size, mtime_ns, _, inode = files[path]
            old, alike = by_inode.get((size, mtime_ns, inode)), by_size.get((size, extension_of(path)), [])
            renamed = old and old.path in vanished and extension_of(old.path) == extension_of(path)
            to_read[path] = [old] if old and renamed else alike[:MOST_CANDIDATES]
    return Changes(moved, to_read, list(vanished.values()))
