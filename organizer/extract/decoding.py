"""Bytes to text."""

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from organizer.errors import Unreadable
from organizer.extract.reasons import UNKNOWN_ENCODING

# Tried besides the one that a file declares. Rarer encodings win by accident more often than by right.
# cp1250 is among those: it wins its ties with cp1252, and would turn "è" into "č" in Western text.
_USUAL_ENCODINGS = [
    "ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32",
    "cp1252", "latin_1", "iso8859_2", "cp1251", "cp866", "koi8_r", "cp1253", "cp1254", "cp1255", "cp1256",
    "cp874", "gb18030", "big5", "cp932", "euc_jp", "cp949",
]  # fmt: skip
# Bytes in each sample. The default of 512 often misses the few accented letters that decide.
_SAMPLE_SIZE = 4096
_SAMPLES = 3
# Tables, code and drawings in text are messier than the default allows.
_MOST_MESS = 0.5


def decode(data: bytes) -> str:
    candidates = [*_USUAL_ENCODINGS, any_specified_encoding(data) or "utf_8"]
    matches = from_bytes(data, _SAMPLES, _SAMPLE_SIZE, _MOST_MESS, cp_isolation=candidates)
    if not matches:
        raise Unreadable(UNKNOWN_ENCODING)
    # They come best first, but a mix of scripts is ranked low, and no text is valid UTF-8 by accident.
    return str(max(matches, key=lambda match: "utf_8" in match.could_be_from_charset))
