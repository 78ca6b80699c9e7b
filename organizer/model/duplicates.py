"""Where spare copies are put aside."""

DUPLICATES_FOLDER = "Duplicates"


def is_set_aside(path: str) -> bool:
    """Whether a path is that folder's, or lies in it. What does is no subject, and no longer reported."""
    return path.partition("/")[0].lower() == DUPLICATES_FOLDER.lower()
