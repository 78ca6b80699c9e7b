"""CSV and TSV. Separators already end words, and the first line names columns, not the file."""

from organizer.extract.result import Extracted, from_text


def read(text: str) -> Extracted:
    return from_text(text, "", "csv")
