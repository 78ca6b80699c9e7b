"""The stemmers, by name. Each takes a list of lower-case words and returns their stems."""

from collections.abc import Callable

from organizer.errors import UsageError
from organizer.text.language import LANGUAGES

STEMMERS = ("porter", "lovins", "iterated-lovins", *LANGUAGES, "none")


def stemmer(name: str) -> Callable[[list[str]], list[str]]:
    """A language that has no stemmer leaves words as they are. Use each result in one thread only."""
    if name not in STEMMERS:
        raise UsageError(f"There is no stemmer called {name!r}. Choose from: {', '.join(STEMMERS)}.")
    if name in ("lovins", "iterated-lovins"):
        from organizer.text import lovins

        stem = lovins.stem if name == "lovins" else lovins.stem_repeatedly
        return lambda words: list(map(stem, words))

    import Stemmer

    if name not in Stemmer.algorithms():
        return list
    # Callers stem each distinct word once, so a cache would only cost.
    stem_words: Callable[[list[str]], list[str]] = Stemmer.Stemmer(name, maxCacheSize=0).stemWords
    return stem_words
