"""How a group's documents write a phrase: in which letter case, and whether it is someone's name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from organizer.model import Document
from organizer.plan.naming.tables import word_list
from organizer.text.words import is_unspaced, searchable_in_place, words

# Uses of a phrase that are looked at.
MOST_USES = 30
# A word is written with capitals if this share of its uses inside sentences have them.
CAPITALS_SHARE = 0.8
# A capitalised word is a person's name if this share of its uses stand where one does.
PERSONAL_SHARE = 0.12

LONGEST_ACRONYM = 4

_CONTEXT = 24
_HONORIFIC = re.compile(
    r"\b(?:(?:Mr|Mrs|Ms|Miss|Dr|Prof|Sir|Lord|President|Herrn?|Frau|Mme|Monsieur|Madame|Sra?|Sig|Dear)\.?"
    r"|[A-Z]\.)\s$"
)
_AFTER_A_PERSON = re.compile(r",? (?:et al|who\b|\d\d,)")
# The commonest that start few other words.
_CHINESE_SURNAMES = "王李张刘陈杨赵吴徐孙朱郭郑邓曹彭袁潘蒋蔡魏姚冯宋"


class Usage:
    def __init__(self, documents: Sequence[Document], prose: Iterable[str]) -> None:
        self._text = "\n".join([*prose, *(document.title for document in documents)])
        self._folded = searchable_in_place(self._text)
        self._cased = cache(self._usual_case)
        self._authors = {word for each in documents for author in each.authors for word in words(author)}

    def written(self, phrase: tuple[str, ...]) -> str:
        """As it would stand inside a sentence: `hash tables`, `DNA repair`, `lock-free queues`."""
        if is_unspaced(phrase[0]):
            return phrase[0] + "".join(pair[1:] for pair in phrase[1:])
        uses = [self._text[start:end] for start, end in self._uses(" ".join(phrase))]
        # `old` is a name in `Old Town`, and none in `old maps`.
        cased = [
            word if any(word in use for use in uses) and len(phrase) > 1 else self._cased(word)
            for word in phrase
        ]
        written = cased[0]
        for at in range(1, len(phrase)):
            gap = len(" ".join(phrase[:at]))
            is_joined = 2 * sum(use[gap : gap + 1] == "-" for use in uses) > len(uses)
            written += ("-" if is_joined else " ") + cased[at]
        return written

    def is_person(self, word: str) -> bool:
        if is_unspaced(word):
            return word[0] in _CHINESE_SURNAMES
        if self._cased(word).islower():
            return False
        if word in word_list("given_names.txt") or word in self._authors:
            return True
        uses = list(self._uses(word))
        return sum(self._is_personal(*use) for use in uses) > PERSONAL_SHARE * len(uses)

    def _is_personal(self, start: int, end: int) -> bool:
        before = self._text[max(start - _CONTEXT, 0) : start]
        previous = before.split()[-1] if before.strip() else ""
        return bool(
            (previous.istitle() and previous.lower() in word_list("given_names.txt"))
            or _HONORIFIC.search(before)
            or _AFTER_A_PERSON.match(self._text, end)
        )

    def _usual_case(self, word: str) -> str:
        """A capital that starts a sentence or a line shows nothing, unless it is never missing."""
        uses = list(self._uses(word))
        inside = [(s, e) for s, e in uses if self._text[max(s - 2, 0) : s].rstrip(" ").isalpha()]
        forms = Counter(self._text[start:end] for start, end in inside or uses)
        if forms[word] > (1 - CAPITALS_SHARE) * forms.total() or not forms:
            return word
        form = forms.most_common(1)[0][0]
        is_shouted = form.isupper() and len(form) > LONGEST_ACRONYM
        return form if form.lower() == word and not is_shouted else word

    def _uses(self, phrase: str) -> Iterator[tuple[int, int]]:
        return islice(self._all_uses(searchable_in_place(phrase)), MOST_USES)

    def _all_uses(self, folded: str) -> Iterator[tuple[int, int]]:
        text, end, is_bounded = self._folded, 0, not is_unspaced(folded)
        while (start := text.find(folded, end)) >= 0:
            end = start + len(folded)
            if not (is_bounded and (text[max(start - 1, 0) : start].strip() or text[end : end + 1].strip())):
                yield start, end
