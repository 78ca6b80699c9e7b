"""What the layout of a kind of document shows, in any language and where OCR has spoilt the words."""

import re
from itertools import islice

from organizer.facts.kinds.codes import Kind

# A till's roll holds less than this, even with its small print.
LONGEST_TILL_RECEIPT = 1600
# An engraved score's text is syllables and chord names, one to a line, among lines that held only notes.
FEWEST_SYLLABLES, LONGEST_SYLLABLE, SYLLABLE_SHARE, EMPTY_SHARE = 20, 6, 0.2, 0.3
# More note signs than a text about music would quote.
FEWEST_NOTE_SIGNS = 30
# A slide holds a few lines, some of them behind bullets.
FEWEST_SLIDES, LONGEST_SLIDE, FEWEST_BULLETS = 6, 600, 3

_BULLET = re.compile(r"^ *[•▪■●►▶➢]", re.MULTILINE)
_AMOUNT = r"\d[.,] ?\d\d(?!\d|[.,]\d)"
_TIME = re.compile(r"\d:[0-5]\d\b")
# Each kind's pattern, and how many times it must occur.
_SHAPES = {
    Kind.RECEIPT: (re.compile(rf"{_AMOUNT}.{{0,4}}$", re.MULTILINE), 3),
    Kind.STATEMENT: (re.compile(rf"^ *\d\d[./ -](?:\d\d|[A-Z]\w\w)\b.{{5,150}}{_AMOUNT}", re.MULTILINE), 6),
    Kind.TICKET: (_TIME, 2),
    Kind.DATASHEET: (re.compile(r"\d ?(?:[mkμ]?[VAWΩ]|[kMG]Hz|[nμ]s|[pnμ]F|° ?C)\b"), 8),
    Kind.RECIPE: (
        re.compile(r"^\W{0,3}\d[\d.,/⁄ ]{0,6}(?:g|kg|ml|dl|cl|oz|lbs?|cups?|EL|TL)\b", re.MULTILINE),
        2,
    ),
    Kind.CV: (re.compile(r"(?:19|20)\d\d ?[–—-] ?(?:[\w.]{2,9}[ /.])?(?:(?:19|20)\d\d|[Pp]resent|heute)"), 3),
    Kind.LECTURE_NOTES: (re.compile(r"\A\s*[A-Z]{2,4} ?\d{3}[A-Z]?:? \w"), 1),
}
# Unicode's notes, those of the standard music font layout, and the note heads of older music fonts.
_NOTE_SIGN = re.compile("[\U0001d100-\U0001d1ff\ue0a0-\ue0ff\ue1d0-\ue1ef]|œ(?![^\\sœ])")


def has_shape_of(kind: Kind, opening: str) -> bool:
    if kind not in _SHAPES:
        return False
    if kind == Kind.RECEIPT and not (len(opening) < LONGEST_TILL_RECEIPT and _TIME.search(opening)):
        return False
    return _occurs(*_SHAPES[kind], opening)


def is_engraved_music(opening: str) -> bool:
    if not opening.isascii() and _occurs(_NOTE_SIGN, FEWEST_NOTE_SIGNS, opening):
        return True
    lines = [line.strip() for line in opening.split("\n")]
    empty = lines.count("")
    syllables = sum(1 < len(line) <= LONGEST_SYLLABLE and line.rstrip(",.").isalpha() for line in lines)
    return empty >= EMPTY_SHARE * len(lines) and syllables >= max(
        FEWEST_SYLLABLES, SYLLABLE_SHARE * (len(lines) - empty)
    )


def is_slide_show(opening: str, pages: int) -> bool:
    is_sparse = max(map(len, opening.split("\f"))) <= LONGEST_SLIDE
    return pages >= FEWEST_SLIDES and is_sparse and _occurs(_BULLET, FEWEST_BULLETS, opening)


def _occurs(pattern: re.Pattern[str], times: int, text: str) -> bool:
    return len(list(islice(pattern.finditer(text), times))) == times
