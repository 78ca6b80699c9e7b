"""Knowing the loose files that were filed before, edited or renamed since as they may be."""

from collections import defaultdict
from collections.abc import Mapping

from organizer.model import name_of
from organizer.moves.evidence import Texts, has_same_content, is_same_inode
from organizer.moves.journal import Entry
from organizer.scan.walk import Stat


def returned(loose: Mapping[str, Stat], entries: list[Entry], prefix: str, texts: Texts) -> set[str]:
    by_inode, by_look = defaultdict(list), defaultdict(list)
    for entry in (entry for entry in entries if "/" in entry.move.target):
        move = entry.move
        by_inode[move.inode].append(entry)
        # Next month's bill is much like the last, so under a known name only an undo raises the question.
        by_look[move.source if move.state == "restored" else (move.stamp, name_of(move.target))].append(entry)

    def is_known(path: str, stat: Stat) -> bool:
        alike = [*by_look[path], *by_look[stat.stamp, path]]
        return any(is_same_inode(entry, prefix + path, stat) for entry in by_inode[stat.inode]) or any(
            has_same_content(entry, prefix + path, stat, lambda: texts([path]).get(path, ""))
            for entry in alike
        )

    return {path for path, stat in loose.items() if is_known(path, stat)}
