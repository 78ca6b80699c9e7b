"""Which files may go to a cluster. The others are read on this machine."""

from organizer.extract import limits
from organizer.extract.secrets import is_secret, without_keys
from organizer.extract.sniff import HEAD_SIZE, family
from organizer.index.files import open_regular
from organizer.index.jobs import Job
from organizer.model import name_of

# Whether any other kind of file holds passwords shows only once it is unpacked.
_JUDGED_BY_THEIR_BYTES = ("pdf", "text")


def split_for_cluster(root: str, batch: list[Job]) -> tuple[list[Job], list[Job]]:
    """The jobs to send, each with its file's bytes, and those to keep."""
    loaded = [job._replace(data=_sendable_bytes(root, job)) for job in batch]
    return [job for job in loaded if job.data], [job for job in loaded if not job.data]


def _sendable_bytes(root: str, job: Job) -> bytes | None:
    name = name_of(job.document.path)
    try:
        with open_regular(f"{root}/{job.document.path}") as file:
            head = file.read(HEAD_SIZE)
            found = family(head, name)
            if found not in _JUDGED_BY_THEIR_BYTES or is_secret(head, name):
                return None
            if job.document.size > limits.LARGEST_FILE:
                return None
            data = head + file.read()
    except OSError:
        return None  # the worker here will say why
    return None if found == "text" and _may_hide_secrets(data) else data


def _may_hide_secrets(data: bytes) -> bool:
    """A key pasted into a text, or a mail's attachments."""
    text = data.replace(b"\0", b"").decode("latin-1")
    return without_keys(text) != text or "content-disposition:" in text.lower()
