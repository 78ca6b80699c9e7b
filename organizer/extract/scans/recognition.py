"""One page read by OCR, whichever way up it is and whatever its language."""

from PIL.Image import Image

from organizer.extract.scans import ink, tesseract
from organizer.extract.scans.hocr import Recognized
from organizer.text.language import language_of

# About 900 characters of print: a title and most of an abstract, for a third of a dense page's time.
_STROKES_AT_A_GLANCE = 16_000
# Fewer sure characters than this are as likely to be chance.
_LEAST_SURE = 8


def recognize(page: Image, language: str = "", glance: bool = False) -> tuple[Recognized, bool]:
    """What a grey picture says, and whether that is all of it: a `glance` reads only the top of a dense page.

    `language` is the document's, if its first page has shown one.
    """
    page, looks_sideways = ink.straightened(page)
    first_guess = tesseract.models_for(language) or tesseract.languages()[:1]
    best, is_all = Recognized(), True
    for degrees in (270, 90, 0, 180) if looks_sideways else (0, 180, 270, 90):
        turned = page.rotate(degrees, expand=True)
        part = ink.top_part(turned, _STROKES_AT_A_GLANCE) if glance else turned
        found = _in_its_language(part, first_guess)
        if found.sure > best.sure:
            best, is_all = found, part is turned
        if _is_legible(found) or not found.doubtful:
            break
    return (best, is_all) if best.sure >= _LEAST_SURE or _is_legible(best) else (Recognized(), True)


def _in_its_language(page: Image, first_guess: tesseract.Models) -> Recognized:
    """Any Latin model reads well enough to tell the language, and then that language's gets the accents."""
    found, tried = tesseract.read(page, first_guess), {first_guess}
    while found.sure + found.doubtful:
        fitting = tesseract.models_for(language_of(found.text)) if _is_legible(found) else ()
        models = fitting or tesseract.candidates_for(page)
        if models in tried:
            break
        tried.add(models)
        again = tesseract.read(page, models)
        found = again if fitting or again.sure >= found.sure else found
    return found


def _is_legible(found: Recognized) -> bool:
    return found.sure > found.doubtful
