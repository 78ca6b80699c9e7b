"""The stemmer and stop words that apply: the user's choice, or else the documents' language."""

from collections.abc import Callable

from organizer.errors import UsageError, cause
from organizer.index.view import View
from organizer.settings import Settings
from organizer.state import directory
from organizer.text.language import LANGUAGES
from organizer.text.stemmers import stemmer
from organizer.text.stopwords import stop_words
from organizer.text.words import normalize, words

Stemmer = Callable[[list[str]], list[str]]


def languages_for(view: View, settings: Settings) -> list[str]:
    if not settings.language:
        return view.languages
    if settings.language not in LANGUAGES:
        raise UsageError(
            f"Unknown language {settings.language!r}. Choose from: {', '.join(sorted(LANGUAGES))}."
        )
    return [settings.language]


def stemmers_for(view: View, settings: Settings) -> list[Stemmer]:
    """One for each language of the collection, the commonest first."""
    return [
        stemmer(name) for name in ([settings.stemmer] if settings.stemmer else languages_for(view, settings))
    ]


def stop_words_for(view: View, settings: Settings) -> frozenset[str]:
    return frozenset().union(*map(stop_words, languages_for(view, settings)), _own_stop_words())


def _own_stop_words() -> list[str]:
    path = directory("config") / "stopwords.txt"
    if not path.is_file() or not path.stat().st_size:
        return []
    from organizer.extract.decoding import decode

    try:
        lines = normalize(decode(path.read_bytes())).splitlines()
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {cause(error)}.") from error
    return [word for line in lines for word in words(line.partition("#")[0])]
