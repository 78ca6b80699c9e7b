"""XML of no known kind: the text between the tags, whether or not it is well formed."""

import re
from html import unescape

from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title

_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[|\]\]>|<[^<>]*>", re.DOTALL)
_TITLE = re.compile(r"<(?:\w+:)?title(?:\s[^<>]*)?>([^<]*)<")
# Embedded pictures, in base 64.
_ENCODED_DATA = re.compile(r"[A-Za-z0-9+/=]{60,}")


def read(source: str) -> Extracted:
    pieces = (unescape(piece).strip() for piece in _MARKUP.split(source))
    text = _ENCODED_DATA.sub("", "\n".join(filter(None, pieces)))
    title = _TITLE.search(source)
    return from_text(text, first_title(unescape(title[1]) if title else None), "xml")
