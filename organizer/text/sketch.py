"""Telling an edited document from another one under its name, without keeping any of its words."""

import re
from heapq import nsmallest
from zlib import crc32

# Characters that a sketch is taken from, and the hashes that it keeps.
SKETCHED, SIZE = 6000, 32
_WORD = re.compile(r"\w+")


def sketch(text: str) -> tuple[int, ...]:
    """The smallest hashes of the opening's runs of three words."""
    words = _WORD.findall(text[:SKETCHED].lower())
    runs = {" ".join(words[at : at + 3]) for at in range(max(len(words) - 2, bool(words)))}
    return tuple(nsmallest(SIZE, {crc32(run.encode(errors="replace")) for run in runs}))


def is_same_document(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Whether most of the shorter text is in the longer. Texts without words are never the same."""
    if not (one and other):
        return False
    # Only below the last hash of a full sketch is it known what that text lacks.
    horizon = min((each[-1] for each in (one, other) if len(each) == SIZE), default=1 << 32)
    first, second = ({value for value in each if value <= horizon} for each in (one, other))
    return 2 * len(first & second) > min(len(first), len(second))
