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
    best = _right_way_up(
        ink.straightened(page), tesseract.models_for(language) or tesseract.languages()[:1], glance
    )
    sure, doubtful = best.found.sure, best.found.doubtful
    if sure < _LEAST_SURE_SHARE * doubtful or sure < min(_LEAST_SURE, doubtful + 1):
        return Recognized(doubtful=doubtful), True
    if glance and not _fitting(best.found) and best.found.doubtful < _FLAWLESS * best.found.sure:
        return best.found, False  # a title page, whose accents can wait
    return _in_its_language(best), best.is_all


def _right_way_up(page: Image, models: tesseract.Models, glance: bool) -> _Attempt:
    def attempt(degrees: int) -> _Attempt:
        turned = page.rotate(degrees, expand=True)
        part = ink.top_and_foot(turned, _STROKES_AT_A_GLANCE) if glance else turned
        made = _Attempt(tesseract.read(part, models), models, part, part is turned)
        return (
            _with_any_language(made)
            if _is_gibberish(made.found) and tesseract.has_several_scripts()
            else made
        )

    attempts = [attempt(0)]
    first = attempts[0].found
    if not _is_gibberish(first):
        # Tesseract reads lines that run down the page, but less well, and without their order.
        turns = [90] if first.is_sideways else []
    else:
        turns = [270, 180, 90] if first.is_sideways else [180, 270, 90]
    for degrees in turns:
        attempts.append(attempt(degrees))
        if _is_upright(attempts[-1].found):
            break
    upright = [made for made in attempts if made.found.sure and _is_upright(made.found)]
    return max(upright or attempts, key=lambda made: made.found.sure)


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


def _is_upright(found: Recognized) -> bool:
    return not (found.is_sideways or _is_gibberish(found))
