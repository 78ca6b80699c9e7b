"""JSON that people can read and terminals can bear."""

import json
import re

from organizer.text.display import STEERING

_STEERING = re.compile(f"[{STEERING}]")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def to_json(value: object) -> str:
    """Readable in any script, yet safe to print, and exact for names that are not valid Unicode."""
    text = _encode(value)
    return (
        text
        if text.isascii() and "\x7f" not in text
        else _STEERING.sub(lambda c: f"\\u{ord(c[0]):04x}", text)
    )
