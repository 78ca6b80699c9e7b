"""Text to words, for searching and for grouping.

Most of any text is ASCII, which `bytes.translate` handles at memory speed; only the runs of other
characters go through a table that is filled as they are met.
"""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable

# Scripts written without spaces between words: Thai, Lao, Khmer, kana and Han. Hangul joins them
# because its particles attach to the word.
UNSPACED = (
    "\u0e00-\u0eff\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
    "\U00020000-\U000323af"
)
UNSPACED_LANGUAGES = ("chinese", "japanese", "korean")
LONGEST_WORD = 30
# Besides where it stands in the text.
TITLE_REPEATS = 2

# Written as `xx*`, which the regex engine seeks twice as fast as `x+`.
_UNSPACED_RUN = re.compile(f"[{UNSPACED}][{UNSPACED}]*")
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")
_ADDRESS_END = re.compile(r"@[\w.-]+", re.ASCII)
_ADDRESS_LETTERS = f"{string.ascii_letters}{string.digits}._%+-!"
_ASCII_WORDS = bytes(
    code if code > 127 else ord(chr(code).lower()) if chr(code).isalnum() else 32 for code in range(256)
)
# Accents of Latin, Greek and Cyrillic, and the optional vowel points of Hebrew and Arabic.
# Other marks, as in Hindi, are letters in all but name.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670]")
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe"}  # no decomposition exists
)
# C++, g++, C#, F#. Each pattern starts with its sign, which the regex engine seeks quickly.
_SIGNED_LETTERS = {
    b"+": re.compile(rb"\+\+(?<=\b[A-Za-z]\+\+)(?![A-Za-z])"),
    b"#": re.compile(rb"#(?<=\b[A-Za-z]#)(?![A-Za-z#])"),
}
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff\ufffe"


class _Table(dict[int, str]):
    def __init__(self, rule: Callable[[str], str], keeps_signs: bool = True) -> None:
        self._rule, self._keeps_signs = rule, keeps_signs

    def __missing__(self, code: int) -> str:
        self[code] = self._rule(chr(code))
        return self[code]

    def apply(self, text: str) -> str:
        data = text.encode(errors="replace")
        letters = data.translate(_ASCII_WORDS)
        text = (_with_signs(letters, data) if self._keeps_signs else letters).decode()
        return text if text.isascii() else _NON_ASCII_RUN.sub(lambda run: run[0].translate(self), text)


def _with_signs(letters: bytes, original: bytes) -> bytes | bytearray:
    """C++ and C# keep their signs, so that neither is C."""
    signs = [
        found
        for sign, seek in _SIGNED_LETTERS.items()
        if sign in original
        for found in seek.finditer(original)
    ]
    if not signs:
        return letters
    marked = bytearray(letters)
    for found in signs:
        marked[found.start() : found.end()] = found[0]
    return marked


def _lower(character: str) -> str:
    return character.lower()[0] if unicodedata.category(character)[0] in "LNM" else " "


def _fold(character: str) -> str:
    if _lower(character) == " ":
        return " "
    if is_unspaced(character):
        return f" {character} "
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", character.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def _fold_in_place(character: str) -> str:
    folded = _fold(character)
    return folded if len(folded) == 1 else _lower(character) if folded else "\0"


_LOWER, _FOLD, _FOLD_IN_PLACE = _Table(_lower, keeps_signs=False), _Table(_fold), _Table(_fold_in_place)


def is_unspaced(word: str) -> bool:
    return _UNSPACED_RUN.match(word) is not None


def normalize(text: str) -> str:
    """Open ligatures, compose accents, and drop invisible characters and stray surrogates."""
    if text.isascii():
        return text
    text = text.encode(errors="replace").decode()
    for invisible in _INVISIBLE:  # quicker than one pattern
        text = text.replace(invisible, "")
    # Line by line, because most lines are ASCII and pass at no cost.
    return "\n".join([unicodedata.normalize("NFKC", line) for line in text.split("\n")])


def searchable(text: str) -> str:
    """Normalized text as index terms between spaces: no case, no accents, one term per CJK character."""
    return _FOLD.apply(text)


def searchable_in_place(text: str) -> str:
    """Like `searchable`, but each character keeps its offset. A dropped mark leaves a NUL."""
    return _FOLD_IN_PLACE.apply(text)


def words(text: str) -> list[str]:
    """The lower-case words of normalized text, in order. Unspaced scripts give character pairs."""
    lowered = _LOWER.apply(text)
    if not lowered.isascii():
        lowered = _UNSPACED_RUN.sub(_pairs, lowered)
    return lowered.split()


def accented_words(text: str) -> set[str]:
    """The distinct lower-case words that have a letter outside ASCII, in scripts with spaces."""
    chunks = [] if text.isascii() else [chunk for chunk in set(text.split()) if not chunk.isascii()]
    found = _UNSPACED_RUN.sub(" ", _LOWER.apply(" ".join(chunks))).split()
    return {word for word in found if len(word) <= LONGEST_WORD and not word.isascii()}


def _pairs(run: re.Match[str]) -> str:
    return f" {' '.join(map(str.__add__, run[0], run[0][1:]))} "


def count_words(text: str, title: str = "") -> Counter[str]:
    """What a document is about, as word counts. Mail addresses say who wrote it, and are left out."""
    counts = Counter(words(_without_addresses(text) if "@" in text else text))
    counts.update(words(title) * TITLE_REPEATS)
    return counts


def _without_addresses(text: str) -> str:
    # From each @ outwards, since a pattern that began with the name would be tried at every letter.
    *befores, last = _ADDRESS_END.split(text)
    return " ".join([*(before.rstrip(_ADDRESS_LETTERS) for before in befores), last])


def is_topical(word: str) -> bool:
    """Whether a word may say what a document is about: it has no digits, and a word's length."""
    return 2 <= len(word) <= LONGEST_WORD and (
        word.isalpha() or not (word.isascii() or any(map(str.isnumeric, word)))
    )
