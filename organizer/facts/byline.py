"""Who and when, in few words."""

from collections.abc import Sequence

from organizer.facts.people import surname
from organizer.model.documents import Document


def cited_as(authors: Sequence[str]) -> str:
    """As in running text: Lamport, Gilbert and Lynch, or Leis et al."""
    return f"{surname(authors[0])} et al." if len(authors) > 2 else " and ".join(map(surname, authors))


def byline(document: Document) -> str:
    """For a list: "Lamport 1978" or "Hetzner 2024-03-15". Empty if neither part is known."""
    if document.authors:
        return f"{cited_as(document.authors)} {document.date[:4]}".strip()
    return f"{document.issuer} {document.date}".strip()
