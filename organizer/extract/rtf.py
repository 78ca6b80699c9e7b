"""Rich Text Format."""

import re

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from organizer.errors import Reason, Unreadable
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_STATED_TITLE = re.compile(r"\{\\title ([^{}]*)\}")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
# What striprtf needs changed beforehand.
_PREPARATIONS = (
    # It would step through a picture's hex digits one at a time.
    (re.compile(r"[0-9a-fA-F]{64,}"), ""),
    # It would add each link's target to the text, found by a search that takes quadratic time.
    (re.compile("HYPERLINK"), ""),
    # It drops footnotes.
    (re.compile(r"\{(?:\\\*)?\\footnote\b"), r"{\\line "),
    # It names codecs for these Macintosh character sets that Python lacks.
    (re.compile(r"\\fcharset(?:7[89]|8[0-25-9])\b"), r"\\fcharset1"),
)
# striprtf decodes each run of escapes alone, but a Japanese character's second byte may be ASCII.
_AFTER_HIGH_BYTE = re.compile(r"(\\'[89a-fA-F][0-9a-fA-F])[\r\n]*+(?:\\([\\{}])|([@-\[\]-z|~])|(?=\\'))")
_RAW_BYTE = re.compile("[\x80-\xff]")


def read(data: bytes) -> Extracted:
    source = data[data.index(b"{") :].decode("latin-1")
    stated, code_page = _STATED_TITLE.search(source), _CODE_PAGE.search(source)
    try:
        text = _text(source)
        title = _text(f"{{{code_page[0] if code_page else ''} {stated[1]}}}") if stated else None
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise Unreadable(Reason.DAMAGED, "rtf") from error
    return from_text(text, first_title(title, opening_heading(text)), "rtf")


def _text(source: str) -> str:
    source = remove_pict_groups(source)
    for pattern, replacement in _PREPARATIONS:
        source = pattern.sub(replacement, source)
    # Only escaped bytes are read in the document's code page.
    source = _RAW_BYTE.sub(lambda byte: f"\\'{ord(byte[0]):02x}", source)
    source = _AFTER_HIGH_BYTE.sub(_with_next_escaped, source)
    text: str = rtf_to_text(source, errors="replace")
    # Characters beyond the basic plane arrive as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_next_escaped(found: re.Match[str]) -> str:
    return found[1] + "".join(f"\\'{ord(letter):02x}" for letter in found[2] or found[3] or "")
