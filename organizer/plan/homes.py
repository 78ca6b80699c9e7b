"""Which of the user's folders survive when their files are grouped afresh.

A folder survives if most of its files are still found together. One that held a mixture does not.
"""

from collections import Counter
from typing import NamedTuple

from organizer.cluster.grouping import Grouping
from organizer.model import Document, parent_of

# A group goes into a surviving folder when this share of it is there already. A new folder beside
# that one would be its twin.
LEAST_SHARE = 1 / 3


class Homes(NamedTuple):
    """The folders that whole groups go to, and those that single documents (by row) stay in regardless."""

    of_groups: dict[int, str]
    of_documents: dict[int, str]


def homes_of(documents: list[Document], grouping: Grouping, flat: bool) -> Homes:
    """With `flat`, the number of folders must not change: a folder names one group or none."""
    places, labels = [parent_of(document.path) for document in documents], grouping.labels.tolist()
    # Each group's broad subject, under a number that no other group has.
    broad = [label if parent < 0 else -2 - parent for label, parent in enumerate(grouping.parents.tolist())]
    subjects = [broad[label] if label >= 0 else None for label in labels]
    sizes = Counter(place for place, subject in zip(places, subjects, strict=True) if subject is not None)
    surviving = {
        (place, subject)
        for (place, subject), count in Counter(zip(places, subjects, strict=True)).items()
        if place and subject is not None and 2 * count > sizes[place]
    }
    staying = {row: place for row, place in enumerate(places) if (place, subjects[row]) in surviving}
    members, held = Counter(labels), Counter(labels[row] for row in staying)
    of_groups: dict[int, str] = {}
    for (label, place), _ in Counter((labels[row], place) for row, place in staying.items()).most_common():
        if held[label] >= LEAST_SHARE * members[label]:
            of_groups.setdefault(label, place)
    elsewhere = {row: place for row, place in staying.items() if of_groups.get(labels[row]) != place}
    return Homes(of_groups, {} if flat else elsewhere)
