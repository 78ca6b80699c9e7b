"""reStructuredText: words without directives, roles, options or link targets."""

import re

from organizer.extract.result import Extracted, from_text, tidy
from organizer.extract.titles import first_title, opening_heading

_RULE = r"""[=~^*#+"'`-]{3,}"""
_HEADING = re.compile(rf"^ *+(\w.*)\n{_RULE} *$", re.MULTILINE)
_MARKUP = re.compile(
    rf"""^\ *\.\.\ (?:_.* | (?:\|[^|\n]+\|\ )?(?:image|figure|include|literalinclude|code|code-block
                                               |sourcecode|highlight|raw)::.* | [\w:-]+::)
       | ^\ +:[\w-]+:(?:\ .*)?$ | ^:[\w -]+:(?=\s) | :[\w:-]{{1,30}}:(?=`)
       | \ ?<[^<>\n]+>(?=`) | `+_{{0,2}} | \*\* | ^{_RULE}\ *$""",
    re.MULTILINE | re.VERBOSE,
)


def read(source: str) -> Extracted:
    source = tidy(source)
    text, heading = _MARKUP.sub("", source), _HEADING.search(source)
    title = first_title(_MARKUP.sub("", heading[1]) if heading else None, opening_heading(text))
    return from_text(text, title, "rst")
