"""Which parent folders have an honest name, and which of their children deserve a subfolder."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import numpy as np

from organizer.cluster.arrays import Integers
from organizer.plan.naming.candidates import Candidate, Candidates
from organizer.plan.naming.subjects import lineage
from organizer.plan.naming.tables import lookup_key

# A folder with no name as good as this would only hide its files.
FIT_FOR_A_LEVEL = 0.62
# A parent's name must be true of this share of a child. One with no good name has nowhere better to go.
TRUE_OF_NAMED, TRUE_OF_NAMELESS = 0.4, 0.2
# For over half of a parent's files, a subfolder's name must be nearly as apt as the parent's own.
RIVALS_PARENT = 0.85
# A child with this share of the files is the parent.
NEARLY_ALL = 0.8


class Child(NamedTuple):
    """A group of `size` documents, of which the sample has those at `rows`. `names` are best first."""

    parent: int
    size: int
    rows: Integers
    names: list[Candidate]


def families(groups: Sequence[Child], candidates: Candidates) -> list[tuple[Candidate, list[int]]]:
    """Each name that a parent might have, the best first, with the children that it is true of."""
    found = []
    for parent in sorted({group.parent for group in groups} - {-1}):
        children = [at for at, group in enumerate(groups) if group.parent == parent]
        rows = np.concatenate([groups[at].rows for at in children])
        for name in candidates.of_parent(rows) if len(children) > 1 else ():
            if name.score >= FIT_FOR_A_LEVEL:
                within = [at for at in children if _belongs(groups[at], name, candidates)]
                found += [(name, within)] if len(within) > 1 else []
    return sorted(found, key=lambda family: -family[0].score)


def score_for_subfolder(child: Child, parent: Candidate, parent_size: int) -> float:
    if child.size >= NEARLY_ALL * parent_size:
        return inf
    as_parent = next((each.score for each in child.names if each.name == parent.name), 0)
    return max(FIT_FOR_A_LEVEL, RIVALS_PARENT * as_parent if 2 * child.size > parent_size else 0)


def repeats(name: Candidate, parent: Candidate) -> bool:
    """Whether the name adds nothing, as `Languages` or `Computer science` under `Programming languages`."""
    own, said = ({*map(lookup_key, each.name.split())} for each in (name, parent))
    return own <= said or name.subject in lineage(parent.subject)


def _belongs(child: Child, parent: Candidate, candidates: Candidates) -> bool:
    is_named = bool(child.names) and child.names[0].score >= FIT_FOR_A_LEVEL
    return candidates.share_under(parent, child.rows) >= (TRUE_OF_NAMED if is_named else TRUE_OF_NAMELESS)
