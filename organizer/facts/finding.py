"""What a document says of itself, found in its opening."""

from typing import NamedTuple

from organizer.extract.result import Extracted
from organizer.text.language import language_of


class Facts(NamedTuple):
    """What is not known is empty. `date` is the document's own: 2015, 2015-11 or 2015-11-03."""

    title: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    issuer: str = ""
    kind: str = ""
    language: str = ""


def find_facts(extracted: Extracted, name: str) -> Facts:
    return Facts(extracted.title, kind="document", language=language_of(extracted.text))
