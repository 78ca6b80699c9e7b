"""What a worker does with a file: read it, and prepare all that the index keeps of it."""

import hashlib
import os
import stat
from array import array
from io import FileIO
from typing import NamedTuple

from organizer import extract
from organizer.errors import NeedsOcr, Unreadable, cause
from organizer.extract import limits
from organizer.extract.sniff import HEAD_SIZE
from organizer.model import name_of
from organizer.text.words import count_words, is_topical, searchable

DIGEST_BYTES = 16
# A file may have become a link or a pipe since it was listed.
_CAUTION = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Job(NamedTuple):
    """`known` holds digests whose text the catalog has. `data` is for workers that cannot see the file."""

    path: str
    size: int
    known: tuple[bytes, ...] = ()
    ocr: bool = False
    data: bytes | None = None


class Reading(NamedTuple):
    digest: bytes = b""
    reason: str = ""
    needs_ocr: bool = False
    title: str = ""
    format: str = ""
    note: str = ""
    text: str = ""
    terms: str = ""
    words: str = ""
    counts: bytes = b""


def open_regular(path: str) -> FileIO:
    file = open(path, "rb", buffering=0, opener=lambda name, flags: os.open(name, flags | _CAUTION))  # noqa: SIM115
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        file.close()
        raise OSError("not a regular file")
    return file


def digest_of(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:DIGEST_BYTES]


def load(root: str, job: Job) -> bytes:
    try:
        with open_regular(f"{root}/{job.path}") as file:
            if job.size > HEAD_SIZE:
                if not extract.is_document(file.read(HEAD_SIZE), job.path):
                    raise Unreadable(extract.NOT_A_DOCUMENT)
                if job.size > limits.LARGEST_FILE:
                    raise Unreadable(
                        f"larger than the limit of {limits.LARGEST_FILE // limits.MEGABYTE:,} MB"
                    )
                file.seek(0)
            data = file.read()
    except OSError as error:
        raise Unreadable(cause(error)) from error
    if 0 < job.size <= HEAD_SIZE and not extract.is_document(data[:HEAD_SIZE], job.path):
        raise Unreadable(extract.NOT_A_DOCUMENT)
    return data


def read_batch(root: str, jobs: list[Job]) -> list[Reading]:
    return [_read(root, job) for job in jobs]


def _read(root: str, job: Job) -> Reading:
    digest = b""
    try:
        data = load(root, job) if job.data is None else job.data
        digest = digest_of(data)
        if digest in job.known:
            return Reading(digest)
        if job.ocr:
            from organizer.extract.ocr import recognize

            return _prepare(digest, recognize(data))
        return _prepare(digest, extract.extract(data, name_of(job.path)))
    except Unreadable as error:
        return Reading(digest, str(error), isinstance(error, NeedsOcr))
    except MemoryError:
        return Reading(
            digest,
            f"needs more than the limit of {limits.MEMORY_PER_WORKER // limits.MEGABYTE:,} MB of memory",
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in a parser written in Rust is no Exception
        return Reading(digest, f"could not be read ({type(error).__name__})")


def _prepare(digest: bytes, found: extract.Extracted) -> Reading:
    counts = count_words(found.text, found.title)
    words = [word for word in counts if word.isalpha() or (not word.isascii() and is_topical(word))]
    return Reading(
        digest,
        title=found.title,
        format=found.format,
        note=found.note,
        text=found.text,
        # For ASCII, making these costs less than sending them.
        terms="" if found.text.isascii() else searchable(found.text),
        words="\n".join(words),
        counts=array("i", list(map(counts.__getitem__, words))).tobytes(),
    )
