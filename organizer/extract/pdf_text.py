"""Judging and mending the text layer of a PDF."""

import re
from itertools import pairwise

from organizer.extract.pdf_repairs import Edits, accents, arabic, columns, edited, spacing, vertical
from organizer.extract.pdfium import LINE_END_HYPHEN, TextPage

# Fonts without a map to Unicode come out as control or private characters, or as lone letters.
_UNREADABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_MOST_UNREADABLE_SHARE = 0.1
_MOST_LONE_LETTER_SHARE = 0.85
# Fewer lone letters than this may be a form's check boxes or a table's labels.
_FEWEST_LONE_LETTERS = 300
_SPACES_AMONG_LONE_LETTERS = 0.3
_SAMPLED_PAGES, _SAMPLE_LENGTH = 5, 600

_LONGEST_HALF = 40
_HALF = re.compile(r"[\w-]*")
_AFTER_HYPHEN = re.compile(r"-(\w+)")
_COMPOUND_STARTS = frozenset({"well", "self"})

# Where TeX's two common font encodings keep their ligatures. Its bitmap fonts give the bare codes.
_LIGATURES = {
    **dict(zip("\x0b\x0c\r\x0e\x0f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
}
_LIGATURE_CODE = re.compile("[\x0b-\x0f\x1b-\x1f](?:(?=[a-z]{2})|(?<=[a-z]{2}[^\r]))")
# The codes of "fi", by far the commonest of them.
_LIGATURE_SIGNS = ("\x0c", "\x1c")

# Text with every letter as "a" and every digit as "1" is searched several times as fast as by classes.
_SHAPES = bytes(
    ord(
        "a"
        if letter.isalpha() or letter == "?"
        else "1"
        if letter.isdigit()
        else " "
        if letter.isspace()
        else "."
    )
    for letter in map(chr, range(256))
)
_SPACED_SHAPE = b" a" * spacing.FEWEST_LETTERS + b" "
_NUMBERED_SHAPE = re.compile(rb"1(?<=aaa1)")
_NUMBER_ENDING_WORD = re.compile(r"[1-9](?<=[a-z]{3}.)[0-9]?\b")
# A footnote's mark is set smaller than this, against the word it follows.
_MARK_SIZE = 0.85


def is_garbled(pages: list[str]) -> bool:
    filled = [page for page in pages if page]
    middles = [(page, max(len(page) - _SAMPLE_LENGTH, 0) // 2) for page in filled]
    step = max(len(filled) // _SAMPLED_PAGES, 1)
    sample = "\n".join(page[start : start + _SAMPLE_LENGTH] for page, start in middles[step // 2 :: step])
    if len(_UNREADABLE.findall(sample)) > _MOST_UNREADABLE_SHARE * len(sample):
        return True
    if sample.count(" ") < _SPACES_AMONG_LONE_LETTERS * len(sample):
        return False
    tokens = (sample if len(filled) > 1 else "".join(filled)).split()
    lone = [token for token in tokens if len(token) == 1 and not token.isdigit() and token.isascii()]
    return len(lone) > max(_MOST_LONE_LETTER_SHARE * len(tokens), _FEWEST_LONE_LETTERS)


def page_text(page: TextPage, drawn: str) -> str:
    """All that a page says, given `page.text()`. Hyphens and ligatures are left to `mend`."""
    edits = _edits(page, drawn)
    text = vertical.reordered(page, drawn) or columns.reordered(page, drawn, edits)
    return "\n".join([text or edited(drawn, edits, 0, len(drawn)), *page.remarks()])


def _edits(page: TextPage, drawn: str) -> Edits:
    shapes = drawn.encode("latin-1", "replace").translate(_SHAPES)
    edits = accents.placed(page, drawn) | arabic.in_order(page, drawn)
    if _SPACED_SHAPE in shapes:
        edits |= spacing.closed(page, drawn)
    # A space before a raised number, so that "here¹" is found as "here" while "sha256" stays whole.
    for found in _NUMBERED_SHAPE.finditer(shapes):
        if _NUMBER_ENDING_WORD.match(drawn, offset := found.start()) and is_footnote_mark(page, offset):
            edits[offset] = f" {drawn[offset]}"
    return edits


def is_footnote_mark(page: TextPage, offset: int) -> bool:
    return page.size(offset) < _MARK_SIZE * page.size(offset - 1)


def mend(pages: list[str]) -> list[str]:
    """Spell out ligatures and rejoin the words that line ends broke."""
    pages = list(map(_spell_ligatures, pages))
    whole = "\n".join(pages)
    if LINE_END_HYPHEN not in whole:
        return pages
    tails: dict[str, list[int]] = {}
    for tail in _AFTER_HYPHEN.finditer(whole):
        tails.setdefault(tail[1], []).append(tail.start())
    return [_rejoin(page, whole, tails) for page in pages]


def _rejoin(page: str, whole: str, tails: dict[str, list[int]]) -> str:
    pieces = page.split(LINE_END_HYPHEN)
    joined = pieces[:1]
    for before, after in pairwise(pieces):
        left, right = _half(before[: -_LONGEST_HALF - 1 : -1])[::-1], _half(after)
        joined += ["-" if _is_compound(left, right, whole, tails) else "", after]
    return "".join(joined)


def _is_compound(left: str, right: str, whole: str, tails: dict[str, list[int]]) -> bool:
    """Whether a hyphen belongs there, as in "well-known", by the look of it or the document's own usage.

    `tails` gives the hyphens in `whole` by the word that follows. It spares most searches.
    """
    end = left[1:] or left  # the first letter may be a capital
    if right in tails and (hyphenated := sum(whole.endswith(end, 0, at) for at in tails[right])):
        return hyphenated > whole.count(end + right)
    looks_compound = (
        len(left) == 1
        or "-" in left
        or left.lower() in _COMPOUND_STARTS
        or (left[-1:].islower() and not right[:1].islower())
    )
    return looks_compound and left.rpartition("-")[2] + right not in whole


def _half(text: str) -> str:
    match = _HALF.match(text)
    return match[0] if match else ""


def _spell_ligatures(page: str) -> str:
    if not any(sign in page for sign in _LIGATURE_SIGNS):
        return page
    return _LIGATURE_CODE.sub(lambda code: _LIGATURES[code[0]], page)
