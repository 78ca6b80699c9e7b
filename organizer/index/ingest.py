"""What a worker does with a file: read it, and prepare all that the index keeps of it."""

from array import array
from dataclasses import replace
from io import BytesIO
from itertools import filterfalse, repeat
from typing import BinaryIO

from organizer.errors import Reason, Unreadable, cause
from organizer.extract import Extracted, extract, limits, media
from organizer.extract.opening import HEAD_LENGTH, opening_of
from organizer.extract.scans import AwaitingOcr
from organizer.extract.scans.attached import extract_with_scans
from organizer.extract.secrets import is_secret
from organizer.extract.sniff import HEAD_SIZE, is_archive, is_document
from organizer.facts.finding import find_facts
from organizer.index.files import digest_of, open_regular
from organizer.index.jobs import Answer, Failure, Job, Opening, Reading, Step
from organizer.index.reasons import UNKNOWN_KIND, as_unreadable
from organizer.model import Document, name_of
from organizer.text.words import count_words, is_topical, searchable

# A program may be installed, or a language for it, without the file changing.
_PASSING = (Reason.NO_READER, Reason.OCR_FAILED, Reason.TOO_SLOW, Reason.CANNOT_BE_OPENED)
# These may turn out to be a photographed bill, so a plan waits for OCR to look at them.
_MAYBE_DOCUMENTS = (media.MediaKind.PHOTO, media.MediaKind.PICTURE)


def read_batch(root: str, jobs: list[Job]) -> list[Answer]:
    return [_answer(root, job) for job in jobs]


def _answer(root: str, job: Job) -> Answer:
    try:
        with open_regular(f"{root}/{job.document.path}") if job.data is None else BytesIO(job.data) as file:
            return _read(job, file)
    except Unreadable as error:
        return Failure(error.reason, error.reason in _PASSING, error.format)
    except MemoryError:
        return Failure(Reason.OUT_OF_MEMORY)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in a parser written in Rust is no Exception
        # Parsers raise OSError too, but only the system's has a number.
        if isinstance(error, OSError) and error.errno:
            return Failure(Reason.CANNOT_BE_OPENED, passing=True, detail=cause(error))
        return Failure(Reason.CRASHED)


def _read(job: Job, file: BinaryIO) -> Reading:
    if job.step in (Step.OPENING, Step.WHOLE):
        return _read_new(job, file)
    if job.step == Step.REST:
        return _read_rest(job.document, read_unchanged(job.document, file))
    from organizer.index.ingest_scans import read_scan

    return read_scan(job, file)


def _read_new(job: Job, file: BinaryIO) -> Reading:
    document, name = job.document, name_of(job.document.path)
    head = file.read(HEAD_SIZE)
    has_text, is_too_large = is_document(head, name), document.size > limits.LARGEST_FILE
    if (is_too_large or not has_text) and is_secret(head, name):  # `extract` looks at the others
        return Reading(as_unreadable(document, Reason.SECRET))
    if has_text and is_too_large:
        raise Unreadable(Reason.TOO_LARGE)
    if has_text or (job.known and not is_too_large):
        file.seek(0)
        data = file.read()
        document = document._replace(digest=digest_of(data))
        if document.digest in job.known:
            return Reading(document)
    if has_text:
        try:
            found = extract(data, name, opening=True) if job.step == Step.OPENING else _whole(data, name)
            return prepare(document, found)
        except Unreadable as error:
            if error.reason in _PASSING:
                raise
            if error.reason != Reason.NOT_A_DOCUMENT:
                return Reading(as_unreadable(document, error.reason, error.format))
    # Members wait for the next step, so that whatever befalls them, the archive has its place.
    has_members = is_archive(head, name) and not is_too_large
    digest = document.digest if has_text else b""
    return Reading(_described(document, file)._replace(digest=digest, partial=has_members))


def read_unchanged(document: Document, file: BinaryIO) -> bytes:
    """Text from another version must not be kept under this one's digest."""
    data = file.read()
    if document.digest not in (b"", digest_of(data)):
        raise Unreadable(Reason.CANNOT_BE_OPENED)
    return data


def _read_rest(document: Document, data: bytes) -> Reading:
    try:
        found = _whole(data, name_of(document.path))
    except Unreadable as error:
        if error.reason not in (Reason.NOT_A_DOCUMENT, Reason.NO_TEXT):
            raise
        return Reading(document._replace(partial=False))
    read = document._replace(partial=False, scans=found.scans, note=document.note or found.note)
    return Reading(read, text=found.text, terms=_terms(found.text))


def _whole(data: bytes, name: str) -> Extracted:
    return extract_with_scans(data, name)[0]


def _described(document: Document, file: BinaryIO) -> Document:
    found = media.describe(file, name_of(document.path))
    awaits_ocr = found.kind in _MAYBE_DOCUMENTS
    return document._replace(
        reason=Reason.NOT_A_DOCUMENT,
        kind=found.kind,
        format=found.format,
        date=found.date,
        title=found.title,
        note=found.details,
        awaits_ocr=awaits_ocr,
        scans=(0,) if awaits_ocr or found.kind == media.MediaKind.SCREENSHOT else (),
    )


def prepare(document: Document, found: Extracted) -> Reading:
    """Facts and word counts come from the opening alone, however much was read."""
    opening = opening_of(found.text)
    reason = found.reason if isinstance(found, AwaitingOcr) else "" if opening.strip() else Reason.NO_TEXT
    facts = find_facts(replace(found, text=opening), name_of(document.path)) if not reason else None
    document = document._replace(
        **(facts._asdict() if facts else {"kind": UNKNOWN_KIND}),
        reason=reason,
        format=found.format,
        note=found.note,
        pages=found.pages,
        partial=found.partial,
        scans=found.scans,
        awaits_ocr=isinstance(found, AwaitingOcr),
    )
    if reason:
        return Reading(document, text=found.text)
    text = "" if len(opening) == len(found.text) else found.text
    return Reading(document, _counted(opening, document.title), text, _terms(text))


def _counted(opening: str, title: str) -> Opening:
    counts = count_words(opening, title)
    words = list(filter(str.isalpha, counts))
    if not opening.isascii():  # the vowel signs of many scripts are no letters to Python
        words += [
            word for word in filterfalse(str.isalpha, counts) if not word.isascii() and is_topical(word)
        ]
    in_opening = in_head = array("i", list(map(counts.__getitem__, words))).tobytes()
    if len(opening) > HEAD_LENGTH:
        head = count_words(opening[:HEAD_LENGTH], title)
        in_head = array("i", list(map(head.get, words, repeat(0)))).tobytes()
    return Opening(opening, "\n".join(words), in_opening, in_head)


def _terms(text: str) -> str:
    # For ASCII, making these costs less than sending them.
    return "" if text.isascii() else searchable(text)
