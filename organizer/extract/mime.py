"""MIME messages, saved web archives and mailboxes: who wrote to whom, and the readable parts."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32

from organizer.errors import Unreadable
from organizer.extract import html
from organizer.extract.decoding import decode
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title

_SHOWN_FIELDS = ("From", "To", "Cc", "Subject")
_NOT_PROSE = re.compile(
    r"(?:application|audio|font|image|model|video)/|text/(?:calendar|css|javascript|rtf|(?:x-)?vcard)"
)
_MAILBOX_SEPARATOR = re.compile(rb"\n(?=From \S+ .*\d{4}\r?\n[\w-]+:)")
_ENCODED_WORDS = re.compile(r"=\?[\w*:.-]+\?[bqBQ]\?[^?\n]*\?=(?:\s+=\?[\w*:.-]+\?[bqBQ]\?[^?\n]*\?=)*")


class _RawFields(Compat32):
    """Leaves header values as written. The default policy parses each, at many times the cost."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


def read(data: bytes) -> Extracted:
    data = data.removeprefix(codecs.BOM_UTF8)
    sources = _MAILBOX_SEPARATOR.split(data) if data.startswith(b"From ") else [data]
    messages = [BytesParser(policy=_RawFields()).parsebytes(source) for source in sources]
    title = first_title(_field_text(messages[0].get("Subject", ""))) if len(messages) == 1 else ""
    return from_text("\n\n".join(map(_message_text, messages)), title, "mail")


def _message_text(message: Message) -> str:
    fields = [f"{name}: {_field_text(message[name])}" for name in _SHOWN_FIELDS if name in message]
    return "\n\n".join(["\n".join(fields), *_part_texts(message)])


def _part_texts(part: Message) -> Iterator[str]:
    if name := part.get_filename():
        yield _field_text(name)
    children = part.get_payload() if part.is_multipart() else None
    if not isinstance(children, list):
        yield _leaf_text(part)
        return
    parts = [child for child in children if isinstance(child, Message)]
    if part.get_content_maintype() == "message":
        yield from map(_message_text, parts)
    elif part.get_content_subtype() == "alternative":
        # The last version is the fullest; the plain one often only says to look at it, or spells out links.
        versions = ("\n\n".join(_part_texts(child)) for child in reversed(parts))
        yield next((version for version in versions if version.strip()), "")
    else:
        for child in parts:
            yield from _part_texts(child)


def _leaf_text(part: Message) -> str:
    content_type = part.get_content_type()
    # Anything else is read as text, such as a multipart whose boundary is missing.
    if _NOT_PROSE.match(content_type):
        return ""
    payload = part.get_payload(decode=True)
    text = _as_declared(payload, part.get_content_charset()) if isinstance(payload, bytes) else ""
    return html.visible_text(text) if content_type == "text/html" else text


def _field_text(value: str) -> str:
    if not value.isascii():
        # The parser keeps raw bytes as surrogates.
        value = _as_declared(value.encode(errors="surrogateescape"), None)
    return " ".join(_ENCODED_WORDS.sub(_decode_words, value).split())


def _decode_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except MessageError:
        return ""
    return "".join(piece if isinstance(piece, str) else _as_declared(piece, name) for piece, name in pieces)


def _as_declared(data: bytes, charset: str | None) -> str:
    """Text in the character set that the sender named, if it named a true one."""
    with suppress(LookupError, ValueError):
        if charset:
            return data.decode(charset)
    with suppress(Unreadable):
        return decode(data)
    return ""
