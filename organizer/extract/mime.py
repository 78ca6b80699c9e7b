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

from organizer.errors import Reason, Unreadable
from organizer.extract import html
from organizer.extract.archives import Entry, entry_of
from organizer.extract.decoding import decode
from organizer.extract.result import Extracted, from_text
from organizer.extract.sniff import family
from organizer.extract.titles import first_title

_SHOWN_FIELDS = ("From", "To", "Cc", "Subject")
_NOT_PROSE = re.compile(
    r"(?:application|audio|font|image|model|video)/|text/(?:calendar|css|javascript|rtf|(?:x-)?vcard)"
)
_UNNAMED_DOCUMENT = re.compile(r"application/(?:pdf|msword|zip|vnd\.(?:openxml|oasis|ms-excel))")
# Programs write anything after "From ", or nothing. A header follows, which a line of prose lacks.
_MAILBOX_SEPARATOR = re.compile(
    rb"\n(?=From [^\n]*+\n(?:(?:[\w-]++:|[ \t])[^\n]*+\n){0,300}?(?i:from|date|subject|received|message-id):)"
)
_ENCODED_WORDS = re.compile(r"=\?[\w*:.-]+\?[bqBQ]\?[^?\n]*\?=(?:\s+=\?[\w*:.-]+\?[bqBQ]\?[^?\n]*\?=)*")


class _RawFields(Compat32):
    """Leaves header values as written. The default policy parses each, at many times the cost."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


def read(data: bytes) -> tuple[Extracted, list[Entry]]:
    """The messages, and the attachments of them all."""
    data = data.removeprefix(codecs.BOM_UTF8)
    sources = _MAILBOX_SEPARATOR.split(data) if data.startswith(b"From ") else [data]
    attachments: list[Entry] = []
    texts, stated = [], {}
    try:
        for source in sources:
            message = BytesParser(policy=_RawFields()).parsebytes(source)
            texts.append(_message_text(message, attachments))
    except RecursionError as error:
        raise Unreadable(Reason.DAMAGED, "mail") from error
    if len(sources) == 1:
        stated = {name: _field_text(message.get(name, "")) for name in ("subject", "from", "date")}
    return from_text("\n\n".join(texts), first_title(stated.pop("subject", "")), "mail", stated), attachments


def _message_text(message: Message, attachments: list[Entry]) -> str:
    fields = [f"{name}: {_field_text(message[name])}" for name in _SHOWN_FIELDS if name in message]
    return "\n\n".join(["\n".join(fields), *_part_texts(message, attachments)])


def _part_texts(part: Message, attachments: list[Entry]) -> Iterator[str]:
    if name := _field_text(part.get_filename() or ""):
        yield name
    children = part.get_payload() if part.is_multipart() else None
    if not isinstance(children, list):
        yield _leaf_text(part, name, attachments)
        return
    parts = [child for child in children if isinstance(child, Message)]
    if part.get_content_maintype() == "message":
        yield from (_message_text(child, attachments) for child in parts)
    elif part.get_content_subtype() == "alternative":
        # The last version is the fullest; the plain one often only says to look at it, or spells out links.
        versions = ("\n\n".join(_part_texts(child, attachments)) for child in reversed(parts))
        yield next((version for version in versions if version.strip()), "")
    else:
        for child in parts:
            yield from _part_texts(child, attachments)


def _leaf_text(part: Message, name: str, attachments: list[Entry]) -> str:
    content_type, charset, payload = (
        part.get_content_type(),
        part.get_content_charset(),
        part.get_payload(decode=True),
    )
    if not isinstance(payload, bytes):
        return ""
    if name or part.get_content_disposition() == "attachment" or _UNNAMED_DOCUMENT.match(content_type):
        # Some programs name a character set for every part, PDFs included.
        is_text = charset and content_type.startswith("text/") and family(payload, name) == "text"
        attachments.append(entry_of(name, _as_declared(payload, charset).encode() if is_text else payload))
        return ""
    # Anything else is read as text, such as a multipart whose boundary is missing.
    if _NOT_PROSE.match(content_type):
        return ""
    text = _as_declared(payload, charset)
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
    with suppress(Unreadable):
        return decode(data, charset)
    return ""
