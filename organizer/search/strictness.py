"""A search passes over what it does not understand. A rule that did would move too much."""

from organizer.errors import UsageError
from organizer.search.filters import passing
from organizer.search.query import PIECE, Filter, parse, tidied


def check_understood(query: str) -> None:
    clauses = parse(query)
    for piece in PIECE.finditer(tidied(query)):
        if piece["filter"] and not parse(piece[0]):
            raise UsageError(f"{piece['filter']}: needs a value right after the colon.")
    for part in (part for clause in clauses for part in clause):
        if isinstance(part, Filter) and passing(part, (), {}) is None:
            raise UsageError(f"In {part.name}:{part.value}, write a date as 2024, 2024-03 or 2024-03-17.")
    if not clauses:
        raise UsageError("The query has nothing to search for.")
