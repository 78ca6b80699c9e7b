"""BibTeX: the values of the fields, without their names or the entries' keys."""

import re

from organizer.extract.latex import GROUP, prose
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title

_ENTRY = re.compile(r"@(?!comment|string|preamble)\w+\s*\{", re.IGNORECASE)
_FIELD = re.compile(rf'\b(title|author|date|year)\s*=\s*({GROUP}|"(?:\\.|[^"\\])*+"|\d+)', re.IGNORECASE)
_STRUCTURE = re.compile(r"@\w+\s*\{[^,{}\n]*,|(?:^|,)[ \t]*+[\w-]++[ \t]*+=", re.MULTILINE)


def read(source: str) -> Extracted:
    """A file with one entry has that entry's title, authors and date."""
    fields = _FIELD.findall(source) if len(_ENTRY.findall(source)) == 1 else []
    values = {name.lower(): prose(value.removeprefix('"').removesuffix('"')) for name, value in fields}
    stated = {"author": values.get("author"), "date": values.get("date") or values.get("year")}
    return from_text(prose(_STRUCTURE.sub("", source)), first_title(values.get("title")), "bibtex", stated)
