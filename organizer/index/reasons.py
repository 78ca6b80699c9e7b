"""Files that could not be read, or not yet: how they are recorded, and the words for them."""

from organizer.errors import Reason
from organizer.extract.reasons import describe
from organizer.model.documents import Document, Unread
from organizer.settings import Settings

UNKNOWN_KIND = "document"


def as_unreadable(document: Document, reason: str, format: str = "") -> Document:
    kind = "other" if reason in (Reason.SECRET, Reason.EMPTY_FILE) else UNKNOWN_KIND
    # The digest of a short secret could be matched by guessing.
    digest = b"" if reason == Reason.SECRET else document.digest
    return document._replace(reason=reason, format=format, kind=kind, digest=digest)


def can_read_scans(settings: Settings) -> bool:
    from organizer.extract.scans import is_ocr_available

    return settings.ocr and is_ocr_available()


def explain(document: Document, settings: Settings) -> str:
    """Why a document has no text; empty if it has."""
    if document.reason in ("", Reason.NOT_A_DOCUMENT):
        return describe(document.reason)
    if document.reason == document.setback == Reason.TOO_SLOW:
        return "slow to read; `docorg index` will try again"
    if document.reason == Reason.CANNOT_BE_OPENED:
        return document.note or describe(document.reason)
    words = describe(document.reason, document.format)
    if not document.awaits_ocr:
        return words
    if not can_read_scans(settings):
        return f"{words}; {_remedy(settings)} to read it"
    return f"{words}; {describe(document.setback) or 'waiting for OCR'}"


def unread_note(unread: Unread, settings: Settings) -> str:
    """What a search should say of the text that it cannot see; empty if there is none."""
    if not unread.files:
        return ""
    files = f"{unread.files:,} file{'s are' if unread.files > 1 else ' is'}"
    pages = f" ({unread.pages:,} scanned page{'s' * (unread.pages > 1)})" if unread.pages else ""
    remedy = _remedy(settings) if unread.pages and not can_read_scans(settings) else "run `docorg index`"
    return f"{files} not fully read{pages}, so hits may be missing: {remedy} to read the rest."


def _remedy(settings: Settings) -> str:
    return "install tesseract" if settings.ocr else "turn on ocr"
