"""Text without markup."""

from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading


def read(text: str) -> Extracted:
    return from_text(text, first_title(opening_heading(text)), "text")
