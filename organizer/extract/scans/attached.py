"""Scanned pages of the PDFs inside an archive or a message."""

from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from organizer.extract.members import Members
from organizer.extract.result import MEMBER_BREAK, PAGE_BREAK, Extracted
from organizer.extract.routing import extract_member

# The whole file is unpacked again for each of these pages, so a large one may have fewer.
MOST_PAGES, _MOST_BYTES_UNPACKED = 100, 2**31
# Stands in a scanned page until its place is known. No reader's text holds it.
_MARK = "\x1f"


class AttachedPage(NamedTuple):
    """`member` counts the member breaks before it in the whole text, and `page` is its number in `pdf`."""

    member: int
    page: int
    pdf: bytes


def extract_with_scans(data: bytes, name: str) -> tuple[Extracted, list[AttachedPage]]:
    """Any file's whole text. Where its members have scanned pages, its `scans` are places in the list."""
    most = min(MOST_PAGES, _MOST_BYTES_UNPACKED // max(len(data), 1))
    scans: list[tuple[int, bytes]] = []
    left_out = 0

    def read(member: bytes, member_name: str, members: Members) -> Extracted:
        nonlocal left_out
        found = extract_member(member, member_name, members)
        if not found.scans:
            return found
        pages = found.text.split(PAGE_BREAK)
        for number in found.scans:
            if len(scans) < most and number < len(pages):
                pages[number] += _MARK
                scans.append((number, member))
            else:
                left_out += 1
        return replace(found, text=PAGE_BREAK.join(pages))

    whole = extract_member(data, name, Members(read))
    if not scans:
        return whole, []
    *befores, _ = whole.text.split(_MARK)
    breaks = accumulate(before.count(MEMBER_BREAK) for before in befores)
    # Marks past the limit on text have been cut off.
    pages = [AttachedPage(member, *scan) for member, scan in zip(breaks, scans, strict=False)]
    note = whole.note or (f"OCR stops after {most} pages" if left_out else "")
    return replace(
        whole, text=whole.text.replace(_MARK, ""), scans=tuple(range(len(pages))), note=note
    ), pages
