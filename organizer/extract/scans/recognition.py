"""One page read by OCR, whichever way up it is and whatever its language."""

from typing import NamedTuple

from PIL.Image import Image

from organizer.extract.scans import ink, tesseract
from organizer.extract.scans.hocr import Recognized
from organizer.text.language import language_of

# About 500 characters of print: a title and the start of an abstract, in a fifth of a dense page's time.
_STROKES_AT_A_GLANCE = 7_000
# Fewer sure characters than this are as likely to be chance.
_LEAST_SURE = 8
# Against the doubtful ones. A faded receipt has about as many, and a page in a wrong script a fifth.
_LEAST_SURE_SHARE = 0.4
# The share of doubt that clean print leaves in the right language.
_FLAWLESS = 0.03
# A view or a drawing yields fewer.
_FEWEST_DOUBTFUL_IN_A_TEXT = 100


class _Attempt(NamedTuple):
    found: Recognized
    models: tesseract.Models
    picture: Image
    is_all: bool


def recognize(page: Image, language: str = "", glance: bool = False) -> tuple[Recognized, bool]:
    """What a grey picture says, and whether that is all of it: a `glance` skips the middle of a dense page.

    `language` is the document's, if its first page has shown one.
    """
    page, looks_sideways = ink.straightened(page)
    first_guess = tesseract.models_for(language) or tesseract.languages()[:1]
    attempts = []
    for degrees in (270, 90, 0, 180) if looks_sideways else (0, 180, 270, 90):
        turned = page.rotate(degrees, expand=True)
        part = ink.top_and_foot(turned, _STROKES_AT_A_GLANCE) if glance else turned
        attempt = _Attempt(tesseract.read(part, first_guess), first_guess, part, part is turned)
        if _is_gibberish(attempt.found) and tesseract.has_several_scripts():
            attempt = _with_any_language(attempt)
        attempts.append(attempt)
        if not _is_gibberish(attempt.found):
            break
    best = max(attempts, key=lambda attempt: attempt.found.sure)
    sure, doubtful = best.found.sure, best.found.doubtful
    if sure < _LEAST_SURE_SHARE * doubtful or sure < min(_LEAST_SURE, doubtful + 1):
        return Recognized(doubtful=doubtful), True
    if glance and not _fitting(best.found) and best.found.doubtful < _FLAWLESS * best.found.sure:
        return best.found, False  # a title page, whose accents can wait
    return _in_its_language(best), best.is_all


def lacks_its_language(found: Recognized) -> bool:
    """Whether a model that tesseract does not have might have read the page better."""
    if _is_gibberish(found):
        return found.doubtful > _FEWEST_DOUBTFUL_IN_A_TEXT
    language = language_of(found.text)
    return bool(language) and not tesseract.models_for(language)


def _in_its_language(attempt: _Attempt) -> Recognized:
    """Any model of the script can tell the language, whose own model then gets the accents right."""
    if not _fitting(attempt.found):
        attempt = _with_any_language(attempt)
    fitting = _fitting(attempt.found)
    if set(fitting) <= set(attempt.models):
        return attempt.found
    # English terms turn up in every language.
    return tesseract.read(attempt.picture, tuple(dict.fromkeys(fitting + tesseract.models_for("english"))))


def _with_any_language(attempt: _Attempt) -> _Attempt:
    models = tesseract.candidates_for(attempt.picture)
    if models == attempt.models:
        return attempt
    found = tesseract.read(attempt.picture, models)
    return attempt._replace(found=found, models=models) if found.sure >= attempt.found.sure else attempt


def _fitting(found: Recognized) -> tesseract.Models:
    return () if _is_gibberish(found) else tesseract.models_for(language_of(found.text))


def _is_gibberish(found: Recognized) -> bool:
    return found.doubtful > found.sure
