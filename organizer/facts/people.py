"""People's names: telling them from other capitalised words, and finding the surname."""

import re

from organizer.text.words import searchable

PARTICLES = frozenset(
    {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le", "ter", "ten", "y"}
)
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})
# Without case or accents. No one is called any of these.
_INSTITUTION = re.compile(
    r"\b(?:univ\w*|institu\w+|istituto|depart\w+|dipart\w+|dept|\w*labs?|labora\w+|college|school|hochschule"
    r"|ecole|facult\w+|academ\w+|cent(?:er|re|ro)|research|corp(?:oration)?|company|inc|ltd|llc|gmbh|group"
    r"|division|project|foundation|society|association|hospital|clinic|ministry|agency|council|committee"
    r"|polytech\w+|politec\w+|tech|technolog\w+|systems?|sciences?|engineering|comput\w+|mathemati\w+|physics"
    r"|software|press|publish\w+|google|microsoft|ibm|intel|facebook|amazon|yahoo|inria|cnrs|mit|eth|uc)\b"
)
_OTHER_WORD = re.compile(
    r"\b(?:the|of|for|in|on|at|to|with|from|und|et|your|our|this|all|new|street|avenue|road|drive|square|box"
    r"|piazza|via|rue|usa|uk|united|abstract|introduction|summary|contents|preface|keywords|version|edition|draft|report"
    r"|chapter|part|section|volume|page|editors?|members?|fellow|ieee|acm|email|notes|paper|article|thesis"
    r"|user|admin\w*|owner|unknown|anonymous|author|name|office|services?|manual|guide|copyright"
    r"|january|february|march|july|september|october|november|december"
    r"|\w{3,}(?:tions?|ments?|ology|ities|ware))\b"
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?)*[^\W\d_]\.?|[A-Z]{2}")
# Two capitals at the start are initials, and a longer word after it a surname: "Simon PEYTON JONES".
_ACRONYM = re.compile(r"(?<=\s)[A-Z]{2}(?!\S)|(?<!\S)(?!III)[A-Z]{3}(?!\S)|^[A-Z]{4}")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_LISTED = re.compile(r"\s*(?:;|&|\band\b)\s*")
# More full words than this in a row are two people, or no name at all.
_LONGEST_NAME = 3


def is_institution(text: str) -> bool:
    return _INSTITUTION.search(searchable(text)) is not None


def names_in(run: str) -> list[str]:
    """The people in a run of words that holds nothing but names; none if it holds anything else."""
    tokens = run.split()
    if is_institution(run) or _OTHER_WORD.search(searchable(run)) or not all(map(_fits_a_name, tokens)):
        return []
    if not run.isupper() and _ACRONYM.search(run):
        return []  # an acronym, or a state in an address
    ends = _name_ends(tokens)
    return [_recased(tokens[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def stated_names(stated: str) -> list[str]:
    """The names in a field of metadata or BibTeX, given name first: "Lamport, L. and Nancy Lynch"."""
    names = []
    for entry in _LISTED.split(stated.removesuffix("et al").removesuffix("et al.")):
        parts = [" ".join(part.split()) for part in entry.split(",") if part.strip()]
        if len(parts) == 2 and any(_full_words(part.split()) <= 1 for part in parts):
            parts = parts[::-1] if searchable(parts[1]).strip() not in _SUFFIXES else parts
            parts = [" ".join(parts)]
        names += [part for part in parts if part != "others" and _WORD.search(part)]
    return names


def surname(name: str) -> str:
    """With its particles: "van Renesse". An institution's name is kept whole."""
    tokens = [token for token in name.split() if searchable(token).strip() not in _SUFFIXES]
    if not tokens or is_institution(name):
        return name
    start = len(tokens) - 1
    while start > 1 and tokens[start - 1].lower() in PARTICLES:
        start -= 1
    return " ".join(tokens[start:])


def is_initial(token: str) -> bool:
    return token.isupper() and len(token.strip(".")) != 2 and _INITIALS.fullmatch(token) is not None


def _fits_a_name(token: str) -> bool:
    return (
        token in PARTICLES
        or is_initial(token)
        or (token[0].isupper() and _WORD.fullmatch(token.removesuffix(".")) is not None)
    )


def _is_full(token: str) -> bool:
    return (
        not is_initial(token) and token.lower() not in PARTICLES and token.lower().strip(".") not in _SUFFIXES
    )


def _full_words(tokens: list[str]) -> int:
    return sum(map(_is_full, tokens))


def _name_ends(tokens: list[str]) -> list[int]:
    """Where each name ends, for names that only spaces part: "Sage A. Weil Andrew Leung"."""
    ends: list[int] = []
    start = 0
    for end, token in enumerate(tokens, 1):
        if end - start >= 2 and _is_full(token):
            ends.append(start := end)
    left_over = tokens[start:]
    if ends and left_over:
        if _full_words(left_over) < len(left_over) and searchable(left_over[-1]).strip() not in _SUFFIXES:
            return []
        # Someone has three names, and only for a lone person or the first of many is the cut safe.
        return [len(tokens)] if _full_words(tokens) <= _LONGEST_NAME else ends[:1]
    if not ends and len(tokens) == 2 and tokens[1].lower() in PARTICLES and tokens[1][0].isupper():
        return [2]  # Di, Du and Le are surnames too
    return ends


def _recased(tokens: list[str]) -> str:
    in_capitals = "".join(tokens).isupper()
    recased = (
        token.lower() if in_capitals and token.lower() in PARTICLES and token != tokens[-1] else token.title()
        for token in tokens
    )
    name = " ".join(
        new if old.isupper() and (in_capitals or len(old) > 3) else old
        for old, new in zip(tokens, recased, strict=True)
    )
    return re.sub(r"(?<=\bMc)\w", lambda letter: letter[0].upper(), name)
