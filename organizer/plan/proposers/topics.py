"""New folders for the subjects of the files that nothing else has placed."""

from organizer.model import Folder, joined
from organizer.plan.situation import Situation


def propose(situation: Situation, parent: str = "") -> list[Folder]:
    """The folders lie in `parent`."""
    plan, places = situation.plan, situation.places
    loose = [document for document in situation.loose.values() if not document.reason]
    if not loose or plan.k == 0 or (plan.into and plan.k is None):
        return []
    from organizer.plan.sorting import Request, sort_documents

    layout = places.layout
    # A new name may be that of an open folder, which it then joins, but not that of anything else there.
    entries = (joined(parent, name) for name in layout.tree.folders.get(parent, ()))
    taken = [path for path in entries if not places.exists(path) or layout.folder_protection(path)]
    # The number asked for is one of folders that the plan does not have yet.
    taken += [folder.name for folder in plan.folders if plan.k is not None]
    beside = [path for path in layout.tree.folders if path and not layout.folder_protection(path)]
    request = Request(loose, plan.k, beside, taken, parent, keep_homes=plan.regroup)
    return sort_documents(situation.corpus, request).folders
