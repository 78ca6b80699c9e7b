"""Knowing a moved file again, also after an editor has saved a new one in its place.

A sample is the checksum of a short run from the file's start, with the run's first byte to find it by.
Unlike a sketch of words, that costs an apply next to nothing, and serves for pictures as well.
"""

import os
import struct
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from zlib import crc32

from organizer.model import Move
from organizer.moves.heads import PACKED, head_of
from organizer.moves.journal import Entry, Evidence
from organizer.scan.walk import INT64, Stat
from organizer.state.identity import birth_ns, identify

# The opening text that the index has for each of these paths, if it has any.
Texts = Callable[[Collection[str]], Mapping[str, str]]

SAMPLES = 10
SAMPLED_BYTES = 8192
# An edit may put much in front of what was sampled.
SEARCHED_BYTES = 256_000
# Four or five words, which unrelated texts hardly share; less in a file of a line or two.
LONGEST_RUN, SHORTEST_RUN = 24, 8
_SAMPLE = struct.Struct("<BBI")
_WHITESPACE = b" \t\r\n\f"


def gather(prefix: str, moves: Sequence[Move], texts: Texts) -> list[Evidence]:
    found, packed = [], []
    for move in moves:
        try:
            head = head_of(prefix + move.source, SAMPLED_BYTES) if move.stamp else b""
        except OSError:  # the move itself will say what is wrong
            head = b""
        found.append(Evidence(samples_of(head)))
        if head.startswith(PACKED):
            packed.append(move.source)
    text_samples = {
        path: samples_of(_bytes(text)) for path, text in (texts(packed) if packed else {}).items()
    }
    return [
        evidence._replace(text_samples=text_samples[move.source]) if move.source in text_samples else evidence
        for move, evidence in zip(moves, found, strict=True)
    ]


def is_same_inode(entry: Entry, path: str, stat: Stat) -> bool:
    """Whether this is the very file that was moved, edited or not. A reused inode is born later."""
    if stat.inode != entry.move.inode:
        return False
    if stat.stamp == entry.move.stamp:
        return True
    try:
        return 0 < birth_ns(path, os.lstat(path)) <= entry.move.existed_ns
    except OSError:
        return False


def is_same_folder(entry: Entry, path: str) -> bool:
    found = identify(path)
    return bool(found and found.inode & INT64 == entry.move.inode and found.birth_ns <= entry.move.existed_ns)


def has_same_content(entry: Entry, path: str, stat: Stat, text: Callable[[], str]) -> bool:
    """Whether this is the moved file, or an edit of it, under another inode."""
    evidence, unchanged = entry.evidence, stat.stamp == entry.move.stamp
    try:
        head = head_of(path, SAMPLED_BYTES if unchanged else SEARCHED_BYTES)
    except OSError:
        return False
    if unchanged:
        return not evidence.byte_samples or samples_of(head) == evidence.byte_samples
    # Saving a packed document again changes all its bytes, while two from one program start alike.
    if evidence.text_samples and (present := text()):
        return share_found(evidence.text_samples, _bytes(present)) >= 0.5
    return share_found(evidence.byte_samples, head) >= (1 if head.startswith(PACKED) else 0.5)


def samples_of(data: bytes) -> bytes:
    data = data[:SAMPLED_BYTES].translate(None, _WHITESPACE)
    length = min(LONGEST_RUN, max(SHORTEST_RUN, len(data) // 6), len(data))
    starts = range(0, len(data) - length + 1, (len(data) - length) // SAMPLES + 1) if data else range(0)
    if b"\0" in data:  # padding is in every binary file
        telling = [start for start in starts if 2 * data.count(0, start, start + length) <= length]
        return _packed_samples(data, telling or [0], length)
    return _packed_samples(data, starts, length)


def _packed_samples(data: bytes, starts: Iterable[int], length: int) -> bytes:
    return b"".join([_SAMPLE.pack(data[at], length, crc32(data[at : at + length])) for at in starts])


def share_found(samples: bytes, data: bytes) -> float:
    data = data.translate(None, _WHITESPACE)
    found = [_holds(data, *sample) for sample in _SAMPLE.iter_unpack(samples)]
    return sum(found) / len(found) if found else 0.0


def _holds(data: bytes, first: int, length: int, checksum: int) -> bool:
    if length < SHORTEST_RUN:  # so little is found anywhere by chance
        return crc32(data[:length]) == checksum
    at = data.find(first)
    while at >= 0 and crc32(data[at : at + length]) != checksum:
        at = data.find(first, at + 1)
    return at >= 0


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
