"""What becomes of a review when its last apply is undone."""

from collections.abc import Collection
from typing import NamedTuple

from organizer.model import Move, Plan
from organizer.plan import edits


class Applied(NamedTuple):
    """A run, with the plan as it was then and the number of files that moved."""

    run: int | None
    plan: Plan
    moved: int


def after_undo(plan: Plan, applied: Applied, returned: Collection[Move], edited_since: bool) -> Plan:
    """Files that the user picked out to take back are not accepted any more. Later decisions stay."""
    is_whole = len(returned) == applied.moved
    if is_whole and not edited_since:
        return applied.plan
    paths = {move.target for move in returned}
    folders = (f._replace(files=tuple(x for x in f.files if x.path in paths)) for f in applied.plan.folders)
    plan = edits.placing(plan, (folder for folder in folders if folder.files))
    return plan if is_whole else edits.decide(plan, paths, "pending")
