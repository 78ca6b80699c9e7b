"""Existing folders and new topics, found together."""

from organizer.model import Folder, joined
from organizer.plan.situation import Situation
from organizer.text.filenames import name_key


def propose(situation: Situation, parent: str = "") -> list[Folder]:
    plan, places = situation.plan, situation.places
    loose = [document for document in situation.loose.values() if not document.reason]
    if not loose or plan.k == 0 or (plan.into and plan.k is None):
        return []
    from organizer.plan.sorting import Request, sort_documents

    beside = (joined(parent, name) for name in places.layout.tree.folders.get(parent, ()))
    blocked = [path for path in beside if not places.exists(path) or places.layout.folder_protection(path)]
    request = Request(loose, plan.k, {}, frozenset(map(name_key, blocked)), parent, plan.regroup)
    found = sort_documents(situation.corpus, request).folders
    return [f._replace(files=tuple(file._replace(origin="topic") for file in f.files)) for f in found]
