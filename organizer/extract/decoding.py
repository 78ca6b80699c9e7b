"""Bytes to text."""

from charset_normalizer import from_bytes

from organizer.errors import Unreadable
from organizer.extract.reasons import UNKNOWN_ENCODING


def decode(data: bytes) -> str:
    match = from_bytes(data).best()
    if match is None:
        raise Unreadable(UNKNOWN_ENCODING)
    return str(match)
