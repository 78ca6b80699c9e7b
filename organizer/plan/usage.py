"""How a sample of a topic's documents uses the words that might name it."""

import re
from collections import Counter
from itertools import pairwise

from organizer.index.language import Stemmer
from organizer.text.words import UNSPACED, is_unspaced, words

OPENING = 4000
# Two words are a phrase if they meet in this share of all the documents, of the documents that have
# the better word, and of that word's uses.
PHRASE_SPREAD, PHRASE_COHESION, PHRASE_SHARE = 0.2, 0.35, 0.15
WORD_COHESION = 0.75
LONGEST_UNSPACED = 5
TITLE_BONUS = 2.5
# A name of two letters is seldom a word that a stranger knows.
SHORT_WORD_PENALTY = 0.3
PROPER_NOUN_PENALTY = 0.7

# Header fields, attributions of quoted mail, and lines with an address in them.
_NOT_PROSE = re.compile(r"^(?:Subject:|[A-Z][\w-]+: .*|.*(?:@|://|www\.|writes:|wrote:).*)$", re.MULTILINE)
_BREAK = re.compile(r"[.,;:!?()\[\]\"]|\n\n")
_TOKEN = re.compile(r"\w+\.?")
_BEFORE_A_NAME = re.compile(r"(?:Mr|Mrs|Ms|Dr|Prof|Sir|Herr|Frau|Mme)\.?|[A-Z]\.")


class Usage:
    def __init__(self, sample: list[tuple[str, str]], candidates: list[str], stem: Stemmer) -> None:
        self._size = max(len(sample), 1)
        prose = [_NOT_PROSE.sub("", text) for _, text in sample]
        self._prose = "\n".join(prose)
        titles = [words(title) for title, _ in sample]
        bodies = [words(_BREAK.sub(" 0 ", text)) for text in prose]
        # Only words that open like a candidate can share its stem, which spares stemming the rest.
        openings = {candidate[:2] for candidate in candidates}
        distinct = [word for word in set().union(*bodies, *titles) if word[:2] in openings]
        by_stem = dict(zip(stem(candidates), candidates, strict=True))
        self._term = {
            word: by_stem[root]
            for word, root in zip(distinct, stem(distinct), strict=True)
            if root in by_stem
        }
        term = self._term
        self._uses = Counter(term[word] for body in bodies for word in body if word in term)
        self._spread = Counter(
            found for body in bodies for found in {term[word] for word in term.keys() & body}
        )
        self._titled = Counter(
            found for title in titles for found in {term[word] for word in term.keys() & title}
        )
        pairs = [[pair for pair in pairwise(body) if pair[0] in term and pair[1] in term] for body in bodies]
        self._spellings = Counter(pair for found in pairs for pair in found)
        self._pair_uses = Counter((term[a], term[b]) for a, b in self._spellings.elements())
        self._pair_spread = Counter(
            pair for found in pairs for pair in {(term[a], term[b]) for a, b in found}
        )
        self._lower, self._capital, self._personal = self._letter_case(_TOKEN.findall(self._prose))

    def fitness(self, word: str) -> float:
        """From 0, for a person or a word found only in addresses and headers, upwards."""
        lower, capital = self._lower[word], self._capital[word]
        proper = capital > 4 * lower
        if not (self._spread[word] or self._titled[word]) or 3 * self._personal[word] > capital + 3 * lower:
            return 0.0
        fitness = (max(self._spread[word], self._titled[word]) / self._size) ** 0.5
        fitness *= 1 + TITLE_BONUS * self._titled[word] / self._size
        fitness *= PROPER_NOUN_PENALTY if proper else 1.0
        return float(fitness * (SHORT_WORD_PENALTY if len(word) < 3 and word.isascii() else 1.0))

    def phrase(self, word: str, partners: list[str]) -> tuple[str, tuple[str, ...]]:
        """The word as it is to be written, with the partner that it keeps if any, and the terms in that."""
        if is_unspaced(word):
            whole = self._whole_word(word)
            return whole, (whole,)
        pairs = [pair for other in partners if other != word for pair in ((word, other), (other, word))]
        best = max(pairs, key=lambda pair: self._pair_spread[pair], default=None)
        needed = max(min(2, self._size), PHRASE_SPREAD * self._size, PHRASE_COHESION * self._spread[word])
        if (
            best is None
            or self._pair_spread[best] < needed
            or self._pair_uses[best] < PHRASE_SHARE * self._uses[word]
        ):
            return word, (word,)
        spellings = (pair for pair, _ in self._spellings.most_common())
        return "-".join(next(p for p in spellings if (self._term[p[0]], self._term[p[1]]) == best)), best

    def _whole_word(self, word: str) -> str:
        """A pair of characters may be part of a word: grow it while one character nearly always adjoins."""
        for longer in (f"[{UNSPACED}]{{}}", f"{{}}[{UNSPACED}]") * 2:
            found = Counter(re.findall(longer.format(word), self._prose)).most_common(1)
            if (
                found
                and found[0][1] > max(1, WORD_COHESION * self._prose.count(word))
                and len(word) < LONGEST_UNSPACED
            ):
                word = found[0][0]
        return word

    def _letter_case(self, tokens: list[str]) -> tuple[Counter[str], Counter[str], Counter[str]]:
        lower: Counter[str] = Counter()
        capital: Counter[str] = Counter()
        personal: Counter[str] = Counter()
        forms = {
            form + end: term
            for word, term in self._term.items()
            for form in (word, word.title())
            for end in ("", ".")
        }
        tokens, seen = [".", *tokens, "."], set(tokens)

        def name_like(token: str) -> bool:
            return token.istitle() and token.lower().rstrip(".") not in seen

        for at in [at for at, token in enumerate(tokens) if token in forms]:
            before, token, after = tokens[at - 1 : at + 2]
            if not token.istitle():
                lower[forms[token]] += 1
                continue
            capital[forms[token]] += 1
            in_full_name = (before[-1] != "." and name_like(before)) or (
                token[-1] != "." and name_like(after)
            )
            personal[forms[token]] += bool(in_full_name or after == "et" or _BEFORE_A_NAME.fullmatch(before))
        return lower, capital, personal
