"""Writing a new folder's name the way the user writes theirs."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from organizer.model import name_of
from organizer.text.filenames import portable

Case = Literal["sentence", "title", "lower", "upper"]

# These stay small in Title Case.
_SMALL_WORDS = frozenset(("and", "of", "for", "in", "to", "de", "di", "und"))
# In capitals, anything shorter may be an acronym.
_SHORTEST_SHOUTED = 5
_WORD = re.compile(r"[^\W\d_]+")
_SEPARATOR = re.compile(r"(?<=[^\W\d_])[ _.-](?=[^\W\d_])")
_HUMP = re.compile(r"[A-Z][a-z]{2,}(?:[A-Z][a-z]{2,})+")


class Style(NamedTuple):
    case: Case = "sentence"
    separator: str = " "

    def write(self, phrase: str) -> str:
        """A valid folder name, from a phrase as it would stand in a sentence."""
        words = phrase.split() if self.separator == " " else re.split("[ -]", phrase.replace("'", ""))
        if self.case == "lower":
            words = [word.lower() for word in words]
        elif self.case == "upper":
            words = [word.upper() for word in words]
        else:
            words = [_capital(word) if self._starts_big(word, at) else word for at, word in enumerate(words)]
        return portable(self.separator.join(words))

    def _starts_big(self, word: str, at: int) -> bool:
        return at == 0 or (self.case == "title" and not (self.separator and word in _SMALL_WORDS))


def style_of(folders: Iterable[str]) -> Style:
    """The commonest letter case and separator. A folder that shows neither, like `2024`, has no say."""
    names = sorted({name_of(folder) for folder in folders})
    cases = Counter(case for name in names if (case := _case_of(name)))
    separators = Counter(found[0] for name in names if (found := _SEPARATOR.search(name)))
    separators.update("" for name in names if _HUMP.fullmatch(name))
    # A single capitalised word suits both of these, so the longer names choose between them.
    capitalised: Case = "title" if cases["title"] > sum(map(_is_sentence, names)) else "sentence"
    votes: dict[Case, int] = {capitalised: cases["title"] + cases["sentence"]}
    votes |= {"lower": cases["lower"], "upper": cases["upper"]}
    case = max(votes, key=votes.__getitem__)
    separator = max(separators, key=separators.__getitem__, default="-" if case == "lower" else " ")
    return Style("title" if not separator and case == "sentence" else case, separator)


def _case_of(name: str) -> Case | None:
    words = [word for word in _WORD.findall(name) if word not in _SMALL_WORDS]
    if name.islower():
        return "lower"
    if name.isupper():
        return "upper" if len("".join(words)) >= _SHORTEST_SHOUTED else None
    if _HUMP.fullmatch(name) or (len(words) > 1 and all(word[0].isupper() for word in words)):
        return "title"
    return "sentence" if words and words[0][0].isupper() else None


def _is_sentence(name: str) -> bool:
    return _case_of(name) == "sentence" and len(_WORD.findall(name)) > 1


def _capital(word: str) -> str:
    """`iPod` stays as it is."""
    return word[0].upper() + word[1:] if word.islower() else word
