"""How sure the moves are that rest on a file's kind, which may be all that is known of it."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from operator import attrgetter

from organizer.model import Document, Folder

# The chance that the user accepts: a file's format is certain, a document's kind nearly so, and a folder
# that is not named for the kind may be meant for something narrower.
SURE_OF_FORMAT, SURE_OF_TEXT, SURE_OF_UNNAMED = 0.97, 0.92, 0.75
# That chance weighs as much as this many of the user's own answers in the folder.
ASSUMED_ANSWERS = 4


def with_confidence_by_kind(folder: Folder, documents: Mapping[str, Document]) -> Folder:
    if "kind" not in map(attrgetter("origin"), folder.files):
        return folder
    answers = Counter(file.decision for file in folder.files if file.origin == "kind")
    if not answers["pending"]:
        return folder
    from organizer.plan.naming.kinds import kinds_named

    @cache
    def chance(kind: str, has_text: bool) -> float:
        is_named = folder.chosen or any(kind in kinds_named(part) for part in folder.name.split("/"))
        assumed = SURE_OF_UNNAMED if not is_named else SURE_OF_TEXT if has_text else SURE_OF_FORMAT
        given = answers["accepted"] + answers["rejected"]
        return round((ASSUMED_ANSWERS * assumed + answers["accepted"]) / (ASSUMED_ANSWERS + given), 2)

    files = tuple(
        file._replace(confidence=chance(document.kind, not document.reason))
        if file.origin == "kind" and file.decision == "pending" and (document := documents.get(file.path))
        else file
        for file in folder.files
    )
    return folder if files == folder.files else folder._replace(files=files)
