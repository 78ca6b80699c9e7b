"""Frozen records shared between stages. Paths are relative to the opened folder, with `/`.

They are named tuples because a large folder makes hundreds of thousands of them at a time.
"""

from organizer.model.documents import Document, IndexReport, Skipped
from organizer.model.grouping import METHODS, MOST_EMBEDDED, Evaluation
from organizer.model.hits import DuplicateGroup, Hit, SearchResults
from organizer.model.paths import (
    ancestors,
    extension_of,
    is_within,
    joined,
    name_of,
    parent_of,
    split_name,
    stamp_of,
)
from organizer.model.plans import (
    CONFIDENT,
    Accept,
    Alternative,
    Decision,
    Folder,
    Left,
    Origin,
    Plan,
    PlannedFile,
)
from organizer.model.runs import UNFINISHED, Move, MoveState, Outcome, Preview, Run

__all__ = [
    "CONFIDENT",
    "METHODS",
    "MOST_EMBEDDED",
    "UNFINISHED",
    "Accept",
    "Alternative",
    "Decision",
    "Document",
    "DuplicateGroup",
    "Evaluation",
    "Folder",
    "Hit",
    "IndexReport",
    "Left",
    "Move",
    "MoveState",
    "Origin",
    "Outcome",
    "Plan",
    "PlannedFile",
    "Preview",
    "Run",
    "SearchResults",
    "Skipped",
    "ancestors",
    "extension_of",
    "is_within",
    "joined",
    "name_of",
    "parent_of",
    "split_name",
    "stamp_of",
]
