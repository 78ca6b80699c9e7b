"""The user's decisions, which outrank everything."""

from organizer.model import Folder
from organizer.plan.situation import Situation


def propose(situation: Situation) -> list[Folder]:
    """The plan holds the decided files already. What is left is the folders that the user asked for."""
    return [Folder(situation.places.destination(name), chosen=True) for name in situation.plan.into]
