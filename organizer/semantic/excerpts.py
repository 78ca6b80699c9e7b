"""The few words of a document that the model reads. Its time grows with their number."""

import re
from itertools import islice

# Somewhat more than the model's tokens can hold.
_MOST_WORDS = 120
_OPENING = 12_000

_MAIL_HEADER = re.compile(r"(?:From .*\n)?[\w-]+:.*\n(?:.+\n)+\n")
# What precedes a paper's abstract is its title, which is known, and its authors.
_ABSTRACT = re.compile(r"^\W*abstract\b\W*", re.IGNORECASE | re.MULTILINE)
_ABSTRACT_WITHIN = 4000
_SIGNATURE = re.compile(r"\n-- ?\n")
_ATTRIBUTION = re.compile(r"^.*(?:\b(?:writes|wrote):|\bIn article\b.*) *$", re.MULTILINE)
_QUOTED = re.compile(r" *(?:\w{0,3}>|[|:])")
# Addresses, numbers and rules cost many tokens and say little.
_WORD = re.compile(r"""[("'“‘]*([^\W\d_]{1,30}(?:['’-][^\W\d_]+)*)[)"'”’]*([.,?!:;]?)[.?!)"”]*""")


def excerpt(title: str, text: str) -> str:
    """The title and the opening prose, without mail headers, authors or addresses. Quotations come last."""
    opening = text[:_OPENING].replace("\f", "\n").lstrip()
    if header := _MAIL_HEADER.match(opening):
        opening = _SIGNATURE.split(_ATTRIBUTION.sub("", opening[header.end() :]))[0]
    elif abstract := _ABSTRACT.search(opening, 0, _ABSTRACT_WITHIN):
        opening = opening[abstract.end() :]
    lines = sorted(opening.removeprefix(title).splitlines(), key=lambda line: bool(_QUOTED.match(line)))
    matches = filter(None, map(_WORD.fullmatch, " ".join(lines).split()))
    prose = " ".join(word[1] + word[2] for word in islice(matches, _MOST_WORDS))
    return f"{title}. {prose}" if title else prose
