"""The few words of a document that the model reads. Its time grows with their number."""

import re
from itertools import islice

from organizer.text.stopwords import stop_words
from organizer.text.words import UNSPACED

# As many as the model's tokens can hold.
_MOST_WORDS = 94
_OPENING = 12_000

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]{{1,30}}")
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
    matches = filter(None, map(_WORD.fullmatch, _UNSPACED_RUN.sub(r" \g<0> ", " ".join(lines)).split()))
    # Grammar tells little about the subject, and without it the same tokens reach twice as far.
    telling = (word[1] + word[2] for word in matches if word[1].lower() not in stop_words("english"))
    prose = " ".join(islice(telling, _MOST_WORDS))
    return f"{title}. {prose}" if title else prose
