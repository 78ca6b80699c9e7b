"""Expected failures. Each message is one line that gives the cause and, where there is one, the remedy."""


class DocorgError(Exception):
    """Something that was asked for could not be done."""


class UsageError(DocorgError):
    """An option or a setting has a value that makes no sense."""


class PlanError(DocorgError):
    """A plan is malformed, unsafe, or made for another folder."""


class Cancelled(DocorgError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


class Busy(DocorgError):
    """Another docorg has held a lock for longer than the caller would wait."""


class IndexDamaged(DocorgError):
    """The index cannot be read. It is only a cache, so the cure is to build it again."""


class Unreadable(DocorgError):
    """A file yields no usable text. The message is the reason shown beside it."""


class NeedsOcr(Unreadable):
    """A PDF is a scan, or its text layer is garbled."""


def cause(error: OSError) -> str:
    """The system's words for what went wrong, without the number and the path."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]
