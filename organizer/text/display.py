"""Users' text made safe to show: nothing in it can steer a terminal."""

import re

# Controls, line separators, direction overrides, and the surrogates that stand for undecodable bytes.
STEERING = "\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE = re.compile(f"[\x00-\x1f{STEERING}]")


def printable(text: str) -> str:
    """One line of the same length, so that offsets into the text still hold."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\f" else "\ufffd", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def readable_size(size: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if size < 999.5 or unit == "GB":
            break
        size /= 1000
    return f"{size:.1f} {unit}" if size < 9.95 and unit != "B" else f"{size:.0f} {unit}"
