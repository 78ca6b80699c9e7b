"""The full-text index, and the only user of Tantivy.

Documents are keyed by catalog id, so a move never touches it. Terms arrive folded and unstemmed; a
query brings its own word forms, groupings of digits and spellings of dates, so they cost indexing nothing.
"""

from organizer.index.fulltext.reading import FullText
from organizer.index.fulltext.schema import fingerprint
from organizer.index.fulltext.writing import Writer

__all__ = ["FullText", "Writer", "fingerprint"]
