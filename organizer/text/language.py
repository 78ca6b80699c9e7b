"""Which language a document is written in, told by its commonest words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from heapq import nlargest

from organizer.text.stopwords import LANGUAGE_CODES, listed_words
from organizer.text.words import words

LANGUAGES = tuple(LANGUAGE_CODES)

# Running English is about a fifth these, and no other language uses them much.
_ENGLISH_MARKERS = ("the", "of", "and", "that", "with", "you", "this", "it", "from", "have", "are", "be")
_ENGLISH_MARKER_SHARE = 0.06
# Characters. Four of these in so short a passage settle it, which spares most texts any counting.
_GLANCE = 1200
_GLANCED_MARKERS = (" the ", " and ", " that ", " with ", " you ", " this ")
_FEWEST_GLANCED = 4
# Characters that are counted otherwise; fewer in a script that tells the language by itself.
_SAMPLE, _SAMPLE_OF_SCRIPT = 3000, 200
# A language's stop words are at least this much of a text in it, even where grammar is mostly endings.
_STOP_WORD_SHARE = 0.08
# Fewer distinct stop words are a coincidence, such as an abbreviation.
_FEWEST_STOP_WORDS = 4
_COMMONEST_WORDS = 100
# A language counts when this share of the documents is in it.
_DOCUMENT_SHARE = 0.1

# Languages told by their script: they are unspaced, or have no list of stop words.
_SCRIPTS = {
    "japanese": "\u3040-\u30ff",
    "chinese": "\u3400-\u9fff",
    "korean": "\uac00-\ud7af",
    "tamil": "\u0b80-\u0bff",
}
_SCRIPT = re.compile("|".join(f"(?P<{name}>[{letters}])" for name, letters in _SCRIPTS.items()))
_LONG_SCRIPT_RUN = re.compile(f"[{''.join(_SCRIPTS.values())}]{{8}}")
_SCRIPT_SHARE = 0.3
# Japanese is written in Han too. Chinese has no kana.
_KANA_SHARE = 0.1


def language_of(text: str) -> str:
    """The language of normalized text; empty if it shows none."""
    # From the middle, past a mail's header or a paper's English abstract.
    middle, markers = len(text) // 2, 0
    start = max(middle - _GLANCE // 2, 0)
    for marker in _GLANCED_MARKERS:
        markers += text.count(marker, start, start + _GLANCE)
        if markers >= _FEWEST_GLANCED:
            return "english"
    length = _SAMPLE_OF_SCRIPT if _LONG_SCRIPT_RUN.search(text, start, start + _SAMPLE_OF_SCRIPT) else _SAMPLE
    start = max(middle - length // 2, 0)
    counts = Counter(filter(_is_word, words(text[start : start + length])))
    return _language(counts) if counts else ""


def _is_word(word: str) -> bool:
    return not word[0].isdigit()


def main_languages(languages: Iterable[str]) -> list[str]:
    """Those that a real share of the documents are in, commonest first. English when unclear."""
    votes = Counter(languages)
    enough = _DOCUMENT_SHARE * votes.total()
    ranked = sorted(votes, key=lambda language: (-votes[language], language))
    return [language for language in ranked if language and votes[language] >= enough] or ["english"]


def _language(counts: Mapping[str, int]) -> str:
    """One document's language; empty if it shows none."""
    length = sum(counts.values())
    if sum(counts.get(word, 0) for word in _ENGLISH_MARKERS) >= _ENGLISH_MARKER_SHARE * length:
        return "english"
    commonest = {word: counts[word] for word in nlargest(_COMMONEST_WORDS, counts, key=counts.__getitem__)}
    return _by_script(commonest) or _by_stop_words(commonest, length)


def _by_script(counts: Mapping[str, int]) -> str:
    scripts = Counter[str]()
    for word, count in counts.items():
        if script := _SCRIPT.match(word):
            scripts[str(script.lastgroup)] += count
    if scripts.total() < _SCRIPT_SHARE * sum(counts.values()):
        return ""
    return (
        "japanese"
        if scripts["japanese"] > _KANA_SHARE * scripts.total()
        else max(scripts, key=scripts.__getitem__)
    )


def _by_stop_words(counts: Mapping[str, int], length: int) -> str:
    languages_of = _languages_by_word()
    found: dict[str, list[int]] = {}
    for word, count in counts.items():
        for language in languages_of.get(word, ()):
            found.setdefault(language, []).append(count)
    # Neighbouring languages share their commonest words, so variety counts as well as frequency.
    best = max(
        found, key=lambda language: (sum(found[language]) * len(found[language]), language), default=""
    )
    is_clear = (
        best and len(found[best]) >= _FEWEST_STOP_WORDS and sum(found[best]) >= _STOP_WORD_SHARE * length
    )
    return best if is_clear else ""


@cache
def _languages_by_word() -> dict[str, list[str]]:
    languages_of: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for word in () if language in _SCRIPTS else listed_words(language):
            # Single Latin letters are as likely to be initials or symbols.
            if len(word) > 1 or not word.isascii():
                languages_of.setdefault(word, []).append(language)
    return languages_of
