"""BibTeX: the values of the fields, without their names or the entries' keys."""

import re

from organizer.extract.latex import prose
from organizer.extract.result import Extracted, from_text

_STRUCTURE = re.compile(r"@\w+\s*\{[^,{}\n]*,|(?:^|,)[ \t]*+[\w-]++[ \t]*+=", re.MULTILINE)


def read(source: str) -> Extracted:
    return from_text(prose(_STRUCTURE.sub("", source)), "", "bibtex")
