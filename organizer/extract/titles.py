"""Telling a real title from what programs and templates leave in its place."""

import re

from organizer.extract.result import tidy

LONGEST_TITLE = 200
# A first line longer than this is a paragraph.
LONGEST_HEADING = 120
# A first line that runs straight into the next is a heading only if it stops short of the margin.
LONGEST_UNSET_HEADING = 60
_OPENING = 2000

_PLACEHOLDER = re.compile(
    r"""(?: untitled .{0,15} | no\ title | title | unknown | \(?(?:none|null|no\ subject|anonymous)\)?
          | (?:new\ )? (?:document|presentation|slide|sheet|book|page|table) \ ? \d*
          | (?:\w+\ )? (?:page|seite|p[aá]gina|strona|sida|blatt)\ \d+
            (?:\ ?(?:/|of|von|sur|de|di|van)\ ?\d+)?
          | .* \ (?:p\.|page)\ \d+
          | powerpoint\ presentation | microsoft\ (?:word|powerpoint|excel)\ -.*
          | .* \. (?:pdf|docx?|pptx?|xlsx?|od[tps]|rtf|txt|tex|dvi|e?ps|indd|qxd|fm|wpd?|tiff?|html?)
          | (?:https?://|[a-z]:\\|/\w+/) .* )""",
    re.IGNORECASE | re.VERBOSE,
)
# What a page says of its place in a journal, a series or a file, and could say of any other document.
_LABELS = r"""
    (?:cover\ |special\ )feature | (?:cover|title)\ (?:page|sheet|story) | open\ access | editorial
  | (?:(?:research|original|review|regular|invited|full|short)\ ){0,2} (?:article|paper|communication)s?
  | (?:working|discussion|white|conference|position)\ paper (?:\ series)? (?:\ no)? [\d\W]*
  | (?:technical|research)\ report .{0,20} | (?:part|version|volume)\ [\dIVX.]+
  | session\ \d.* | running\ head.*
  | preprint | draft | confidential | (?:accepted|author)\ manuscript | extended\ abstract
  | (?:standard|key|cover|nda)\ terms | order\ form | (?:proceedings|journal)\ of\ .* | (?:arxiv|doi):.*
  | (?:submi(?:ssion|tted)\ to|(?:to\ appear|appeared|published)\ in|reprinted\ from) \W .* """
_SECTIONS = r"""
    by | abstract | summary | introduction | overview | description | (?:table\ of\ )?contents | preface
  | chapter\ \w+ | letters? | features? | ingredients | (?:bill|ship)\ to .{0,10} | your\ name\ here """
_LABEL = re.compile(rf"\W*(?:{_LABELS})\W*", re.IGNORECASE | re.VERBOSE)
_RUBRIC = re.compile(rf"[\d\W]*+(?:{_LABELS}|{_SECTIONS})\W*", re.IGNORECASE | re.VERBOSE)
# Signs of a scrap of the page: a section's number, a street address, a link, markup, a stray mark.
_SCRAP = re.compile(
    r"^(?:\d+\.\d+ [A-Z][a-z]|[^\w\"“‘'«¿¡(\[]|(?:Mrs?|MRS?|Dear)\b)|^\d+ .* \d{5}\b|\w#[a-z]|://|www\.|\w@\w|[{}|\\\ufffd]|[,;-]$"
)
_CUT_OFF = re.compile(r" (?:a|an|and|the|of|AND|THE|OF)$")
# One word in capitals may be a logo or half a word. Scripts without case are not judged by this.
_LONE_WORD = re.compile(r"[A-Z\W\d]*|[^\W_]{,3}", re.ASCII)
_MOST_WORDS = 25
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_NOT_PROSE = re.compile(r"^(?:!/|//|/\*|[<{\[%@\"]{2}|import |from \S+ import )|[={}\t|]|[,;:]$")


def first_title(*candidates: str | None) -> str:
    """The first candidate that could be a title, on one line; empty if there is none."""
    for candidate in candidates:
        title = " ".join(tidy(candidate or "").split())
        if len(title) <= LONGEST_TITLE and _TWO_LETTERS.search(title) and not _PLACEHOLDER.fullmatch(title):
            return title
    return ""


def is_rubric(title: str) -> bool:
    return _RUBRIC.fullmatch(title) is not None


def is_doubtful(title: str) -> bool:
    """Whether a title may well be something else, so that a file's name is not to be given up for it."""
    if " " not in title and title.isascii() and _LONE_WORD.fullmatch(title):
        return True
    is_torn = title.count("(") != title.count(")") or bool(_CUT_OFF.search(title))
    return is_torn or title.count(" ") >= _MOST_WORDS or is_rubric(title) or bool(_SCRAP.search(title))


def opening_heading(text: str) -> str:
    """The first line of unmarked text, past any label such as "Draft", if it looks like a heading."""
    lines = [line.strip() for line in tidy(text[:_OPENING]).lstrip("=-*#_~ \t\n").splitlines()]
    while lines and (not lines[0] or (len(lines[0]) <= LONGEST_UNSET_HEADING and _LABEL.fullmatch(lines[0]))):
        del lines[0]
    if not lines or len(lines[0]) > LONGEST_HEADING or _NOT_PROSE.search(lines[0]):
        return ""
    heading, following = lines[0], "".join(lines[1:2])
    if following[:1].isalnum() and len(heading) > LONGEST_UNSET_HEADING and following[0].islower():
        return ""
    is_sentence = heading.endswith((".", "。")) and not heading.endswith("..")
    return "" if is_sentence else heading.rstrip("=-*#_~ ")
