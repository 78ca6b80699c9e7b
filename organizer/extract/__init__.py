"""A file's bytes to its text and title. Each parser is imported when a file first needs it."""

from organizer.extract.result import Extracted
from organizer.extract.routing import extract
from organizer.extract.sniff import is_document

__all__ = ["Extracted", "extract", "is_document"]
