"""A file's bytes to its text and title. Each parser is imported when a file first needs it."""

from organizer.errors import Reason
from organizer.extract.result import Extracted
from organizer.extract.routing import extract
from organizer.extract.sniff import is_document

NOT_A_DOCUMENT = Reason.NOT_A_DOCUMENT

__all__ = ["NOT_A_DOCUMENT", "Extracted", "extract", "is_document"]
