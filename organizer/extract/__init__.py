"""A file's bytes to its text and title. Each parser is imported when a file first needs it."""

from organizer.extract.reasons import NOT_A_DOCUMENT
from organizer.extract.result import Extracted
from organizer.extract.routing import extract
from organizer.extract.sniff import is_document

__all__ = ["NOT_A_DOCUMENT", "Extracted", "extract", "is_document"]
