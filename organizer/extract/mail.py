"""Recognising mail and news, and reading the messages that have nothing to decode."""

import re
from codecs import BOM_UTF8

from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title

# Relays and signatures can put this much before the sender and the subject.
_LONGEST_HEADER = 65536
# One such line could open any note.
_FEWEST_KNOWN_FIELDS = 2

_HEADER = re.compile(r"(?:From [^\n]*+\n)?[A-Za-z][\w-]*+:[^\n]*+(?:\n[^\r\n][^\n]*+)*+", re.ASCII)
_RAW_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?" + _HEADER.pattern.encode())
_KNOWN_FIELD = re.compile(r"\n(?:from|to|subject|date|received|message-id|mime-version|content-type):")
_STATED_FIELD = re.compile(r"\n(subject|from|date):(.*(?:\n[ \t].*)*)", re.IGNORECASE)
_MIME_SIGNS = (b"\ncontent-type:", b"\ncontent-transfer-encoding:", b"=?")


def is_message(text: str) -> bool:
    return len(_KNOWN_FIELD.findall(_header(text).lower())) >= _FEWEST_KNOWN_FIELDS


def is_mime(data: bytes) -> bool:
    """Whether this is a mailbox, or a message with parts, an encoded body or encoded words."""
    match = _RAW_HEADER.match(data, 0, _LONGEST_HEADER)
    if not match:
        return False
    header = b"\n" + match[0].lower()
    is_mailbox = data.removeprefix(BOM_UTF8).startswith(b"From ") and b"\nFrom " in data
    return (is_mailbox or any(sign in header for sign in _MIME_SIGNS)) and is_message(
        match[0].decode("ascii", "ignore")
    )


def read(text: str) -> Extracted:
    stated = {name.lower(): value for name, value in reversed(_STATED_FIELD.findall(_header(text)))}
    return from_text(text, first_title(stated.pop("subject", None)), "mail", stated)


def _header(text: str) -> str:
    """The lines before the first blank one, each after a newline, if the first is a header field."""
    match = _HEADER.match(text, 0, _LONGEST_HEADER)
    return f"\n{match[0]}" if match else ""
