"""Which parent folders have an honest name, and which of their children deserve a subfolder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.plan.naming.candidates import Candidate, Candidates
from organizer.plan.naming.subjects import lineage, subjects
from organizer.plan.naming.tables import lookup_key

# A folder with no name as good as this would only hide its files.
FIT_FOR_A_LEVEL = 0.62
# A parent's name must be true of this share of a child. One with no good name has nowhere better to go.
TRUE_OF_NAMED, TRUE_OF_NAMELESS = 0.4, 0.2
# Mathematics needs this much to lie under a phrase, or a subject as narrow as programming languages.
TRUE_OF_OTHER_FIELD = 0.65
# For most of a parent's files, or those that its name fits best, a subfolder's name must be nearly as apt.
RIVALS_PARENT = 0.8
# A child with this share of the files is the parent, unless its own name scores this.
NEARLY_ALL, UNMISTAKABLE = 0.8, 1.3


class Child(NamedTuple):
    """A group of `size` documents, of which the sample has those at `rows`. `names` are best first."""

    parent: int
    size: int
    rows: Integers
    names: list[Candidate]


def families(groups: Sequence[Child], candidates: Candidates) -> list[tuple[Candidate, list[int]]]:
    """Each parent's best name, with the children that it is true of."""
    found = []
    for parent in sorted({group.parent for group in groups} - {-1}):
        children = [at for at, group in enumerate(groups) if group.parent == parent]
        rows = np.concatenate([groups[at].rows for at in children])
        for name in candidates.of_parent(rows) if len(children) > 1 else ():
            if name.score >= FIT_FOR_A_LEVEL:
                within = [at for at in children if _belongs(groups[at], name, candidates)]
                found += [(name, within)] if len(within) > 1 else []
    kept: list[tuple[Candidate, list[int]]] = []
    for name, within in sorted(found, key=lambda family: -family[0].score):
        if not any({*within} & {*children} for _, children in kept):
            kept.append((name, within))
    return kept


def joined_by_subject(
    found: list[tuple[Candidate, list[int]]], groups: Sequence[Child]
) -> list[tuple[Candidate, list[int]]]:
    """With the other groups under their broader subject, where that is a parent or would gather several."""
    within = {parent: list(children) for parent, children in found}
    placed = {at for children in within.values() for at in children}
    free = {
        at: lineage(group.names[0].subject)
        for at, group in enumerate(groups)
        if at not in placed and group.names and group.names[0].score >= FIT_FOR_A_LEVEL
    }
    for parent in sorted(within, key=lambda parent: -parent.subject):
        within[parent] += [at for at in list(free) if parent.subject in free[at] and free.pop(at)]
    # `Computer science` beside `Databases` and its subfolders would be a tree at odds with itself.
    above = {subject for parent in within for subject in lineage(parent.subject)}
    everything = sum(group.size for group in groups)
    for subject in sorted({subject for line in free.values() for subject in line} - above, reverse=True):
        children = [at for at in free if subject in free[at]]
        is_split = len({free[at][0] for at in children}) > 1 and subject not in above
        if is_split and sum(groups[at].size for at in children) < NEARLY_ALL * everything:
            within[Candidate(subjects()[subject].names[0], 1, subject=subject)] = children
            free = {at: line for at, line in free.items() if at not in children}
            above.update(lineage(subject))
    return list(within.items())


def score_for_subfolder(child: Child, parent: Candidate, parent_size: int) -> float:
    if child.size >= NEARLY_ALL * parent_size:
        return UNMISTAKABLE
    as_parent = next((each.score for each in child.names if each.name == parent.name), 0)
    is_like_parent = 2 * child.size > parent_size or (as_parent and child.names[0].name == parent.name)
    return max(FIT_FOR_A_LEVEL, RIVALS_PARENT * as_parent if is_like_parent else 0)


def repeats(name: Candidate, parent: Candidate) -> bool:
    """Whether the name adds nothing, as `Languages` or `Computer science` under `Programming languages`."""
    own, said = ({*map(lookup_key, each.name.split())} for each in (name, parent))
    return own <= said or name.subject in lineage(parent.subject)


def _belongs(child: Child, parent: Candidate, candidates: Candidates) -> bool:
    share = candidates.share_under(parent, child.rows)
    if not child.names or child.names[0].score < FIT_FOR_A_LEVEL:
        return share >= TRUE_OF_NAMELESS
    own, above = lineage(child.names[0].subject), lineage(parent.subject)
    is_other_field = bool(own) and len(above) != 1 and own[-1:] != above[-1:]
    return share >= (TRUE_OF_OTHER_FIELD if is_other_field else TRUE_OF_NAMED)
