"""Running tesseract, and choosing among the languages that it has."""

import os
import re
import subprocess
from functools import cache
from io import BytesIO

from PIL.Image import Image

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import SECONDS_PER_FILE
from organizer.extract.scans import PROGRAM, installed_models
from organizer.extract.scans.hocr import Recognized, read_page

# Each language that is read at once slows every page by about a tenth.
MOST_AT_ONCE = 4
_PAGE_WIDTH_IN_POINTS = 612
# Height over width. Legal paper, the longest, is 1.65.
_TILL_ROLL_SHAPE = 1.7
_MODELS_BY_LANGUAGE = {
    "arabic": "ara", "armenian": "hye", "basque": "eus", "catalan": "cat", "chinese": "chi_sim chi_tra",
    "czech": "ces", "danish": "dan", "dutch": "nld", "english": "eng", "esperanto": "epo", "estonian": "est",
    "finnish": "fin", "french": "fra", "german": "deu", "greek": "ell", "hindi": "hin", "hungarian": "hun",
    "indonesian": "ind", "irish": "gle", "italian": "ita", "japanese": "jpn jpn_vert", "korean": "kor",
    "lithuanian": "lit", "nepali": "nep", "norwegian": "nor", "persian": "fas", "polish": "pol",
    "portuguese": "por", "romanian": "ron", "russian": "rus", "serbian": "hrv srp_latn", "spanish": "spa",
    "swedish": "swe", "tamil": "tam", "turkish": "tur", "yiddish": "yid",
}  # fmt: skip
# By tesseract's names for scripts, the most widely read first. Any other model is taken for Latin.
_MODELS_BY_SCRIPT = {
    "Latin": "eng spa fra deu por ita nld pol tur", "Cyrillic": "rus ukr bul srp bel mkd kaz kir mon tgk tat",
    "Arabic": "ara fas urd pus snd uig", "Han": "chi_sim chi_tra jpn chi_sim_vert chi_tra_vert",
    "Japanese": "jpn jpn_vert", "Katakana": "jpn", "Hiragana": "jpn", "Korean": "kor", "Hangul": "kor",
    "Greek": "ell grc", "Hebrew": "heb yid", "Devanagari": "hin mar nep san", "Bengali": "ben asm",
    "Thai": "tha", "Tamil": "tam", "Telugu": "tel", "Kannada": "kan", "Malayalam": "mal", "Gujarati": "guj",
    "Gurmukhi": "pan", "Oriya": "ori", "Sinhala": "sin", "Armenian": "hye", "Georgian": "kat", "Khmer": "khm",
    "Lao": "lao", "Myanmar": "mya", "Tibetan": "bod dzo", "Ethiopic": "amh tir", "Fraktur": "frk deu_latf",
}  # fmt: skip
_SCRIPT_BY_MODEL = {model: script for script, models in _MODELS_BY_SCRIPT.items() for model in models.split()}
_SCRIPT_MODEL = "osd"
_NOT_LANGUAGES = (_SCRIPT_MODEL, "equ", "snum")

Models = tuple[str, ...]

_installed = cache(installed_models)


def read(picture: Image, models: Models) -> Recognized:
    options = ["-l", "+".join(models), "-c", "tessedit_do_invert=0", "-c", "tessedit_create_hocr=1"]
    if picture.height > _TILL_ROLL_SHAPE * picture.width:
        options += ["--psm", "6"]  # one block, so that each price stays beside its item
    finished = _run(options, picture)
    if finished.returncode:
        raise Unreadable(Reason.OCR_FAILED)
    return read_page(finished.stdout, _PAGE_WIDTH_IN_POINTS / picture.width)


def languages() -> Models:
    """Every installed model that reads a language, English first."""
    models = sorted((m for m in _installed() if m not in _NOT_LANGUAGES), key=lambda m: (m != "eng", m))
    if not models:
        raise Unreadable(Reason.OCR_FAILED)
    return tuple(models)


def models_for(language: str) -> Models:
    return tuple(model for model in _MODELS_BY_LANGUAGE.get(language, "").split() if model in languages())


def has_several_scripts() -> bool:
    return len({_SCRIPT_BY_MODEL.get(model, "Latin") for model in languages()}) > 1


def candidates_for(picture: Image) -> Models:
    """For a page in an unknown language: all the models or, where they are many, some of its script."""
    if len(languages()) <= MOST_AT_ONCE:
        return languages()
    script = _script(picture)
    unlisted = [model for model in languages() if model not in _SCRIPT_BY_MODEL and script == "Latin"]
    fitting = [model for model in _MODELS_BY_SCRIPT.get(script, "").split() if model in languages()]
    return tuple([*fitting, *unlisted] or languages())[:MOST_AT_ONCE]


def _script(picture: Image) -> str:
    """Tesseract declines to tell for a page with little text."""
    told = _run(["--psm", "0"], picture).stdout if _SCRIPT_MODEL in _installed() else b""
    found = re.search(rb"Script: (\w+)", told)
    return found[1].decode() if found else "Latin"


def _run(arguments: list[str], picture: Image) -> subprocess.CompletedProcess[bytes]:
    pixels = BytesIO()
    picture.save(pixels, "PPM")
    try:
        return subprocess.run(
            [PROGRAM, "stdin", "stdout", *arguments],
            input=pixels.getvalue(),
            capture_output=True,
            timeout=SECONDS_PER_FILE,
            # The workers fill every core already.
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired as error:
        raise Unreadable(Reason.TOO_SLOW) from error
    except OSError as error:
        raise Unreadable(Reason.OCR_FAILED) from error
