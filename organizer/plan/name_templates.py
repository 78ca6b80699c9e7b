"""Filling in a template such as "{author} {year} - {title}", whichever of its parts are known."""

import re
from collections.abc import Mapping
from functools import cache

from organizer.errors import UsageError

FIELDS = ("author", "authors", "year", "date", "title", "issuer", "kind")
# A field takes the brackets around it along.
_FIELD = re.compile(r"(\(\{\w*\}\)|\[\{\w*\}\]|\{\w*\})")


@cache
def fields_of(template: str) -> tuple[str, ...]:
    """Raises unless it is a template."""
    pieces = _FIELD.split(template)
    fields = tuple(piece.strip("([{}])") for piece in pieces[1::2])
    if not fields or not set(fields) <= set(FIELDS) or re.search(r"[{}/\\]", "".join(pieces[::2])):
        known = ", ".join(f"{{{field}}}" for field in FIELDS)
        raise UsageError(
            f"{template!r} in [names] is no template. Make it of {known} and text without a slash."
        )
    return fields


def filled(template: str, values: Mapping[str, str]) -> str:
    """Where parts are missing, the longest of the separators around them stands for all."""
    pieces = _FIELD.split(template)
    name, gaps = "", list[str]()
    for field, piece, following in zip(fields_of(template), pieces[1::2], pieces[2::2], strict=True):
        if values[field]:
            name += (max(gaps, key=len) if name else "") + piece.replace(f"{{{field}}}", values[field])
            gaps = []
        gaps.append(following)
    return pieces[0] + name + pieces[-1] if name else ""
