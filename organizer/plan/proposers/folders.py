"""The user's own folders, full, empty or only named, and those of a plan that is under review."""

from organizer.model import Folder
from organizer.plan.situation import Situation


def propose(situation: Situation) -> list[Folder]:
    return situation.learner.file_loose()
