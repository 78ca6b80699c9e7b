"""Words that say nothing about a document's subject, in the form that `words` gives them."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import product

from organizer.text.words import normalize, words

# Snowball's languages and those of East Asia, with their ISO 639-1 codes.
LANGUAGE_CODES = {
    "arabic": "ar", "armenian": "hy", "basque": "eu", "catalan": "ca", "chinese": "zh", "czech": "cs",
    "danish": "da", "dutch": "nl", "english": "en", "esperanto": "eo", "estonian": "et", "finnish": "fi",
    "french": "fr", "german": "de", "greek": "el", "hindi": "hi", "hungarian": "hu", "indonesian": "id",
    "irish": "ga", "italian": "it", "japanese": "ja", "korean": "ko", "lithuanian": "lt", "nepali": "ne",
    "norwegian": "no", "persian": "fa", "polish": "pl", "portuguese": "pt", "romanian": "ro",
    "russian": "ru",
    "serbian": "hr",  # there is no Serbian list; in Latin letters, Croatian's function words are the same
    "sesotho": "st", "spanish": "es", "swedish": "sv", "tamil": "ta", "turkish": "tr", "yiddish": "yi",
}  # fmt: skip

_HAN = range(0x4E00, 0x9FA6)
_HIRAGANA = range(0x3041, 0x3097)
# A character pair that holds one of these nearly always straddles two words.
_PARTICLES = {"chinese": "的了是", "japanese": "のはをが"}


@cache
def stop_words(language: str) -> frozenset[str]:
    """A language's stop words, with the English ones, which turn up in documents of every language."""
    return listed_words("english").union(listed_words(language), _grammatical_pairs(language))


@cache
def listed_words(language: str) -> frozenset[str]:
    """One language's own list; empty where there is none."""
    if language == "english":
        lines = files("organizer.text").joinpath("english_stop_words.txt").read_text("utf-8").splitlines()
        return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
    from stopwordsiso import stopwords

    # The parts of a set phrase can be topical, so only single words count.
    entries = [entry for entry in stopwords(LANGUAGE_CODES.get(language, "")) if " " not in entry]
    return frozenset(words(normalize("\n".join(entries))))


def _grammatical_pairs(language: str) -> Iterator[str]:
    for particle in _PARTICLES.get(language, ""):
        for character in map(chr, _HAN):
            yield particle + character
            yield character + particle
    if language == "japanese":
        # Hiragana spells endings and particles; subjects are written in Han and katakana.
        yield from map("".join, product(map(chr, _HIRAGANA), repeat=2))
