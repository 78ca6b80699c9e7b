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

    import snowballstemmer  # type: ignore[import-untyped,unused-ignore]

    if name not in snowballstemmer.algorithms():
        return list
    # This is PyStemmer's compiled one where that is installed.
    snowball = snowballstemmer.stemmer(name)
    # Callers stem each distinct word once, so its cache would only cost.
    snowball.maxCacheSize = 0
    stem_words: Callable[[list[str]], list[str]] = snowball.stemWords
    return stem_words
