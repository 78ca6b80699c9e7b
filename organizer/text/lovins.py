"""The stemmer of J. B. Lovins, "Development of a stemming algorithm", 1968."""

import re
from importlib.resources import files

_SHORTEST_STEM = 2
# What must be true of the stem that an ending leaves: its least length, and how it may end.
_CONDITIONS = {
    "A": (2, ""),
    "B": (3, ""),
    "C": (4, ""),
    "D": (5, ""),
    "E": (2, "[^e]"),
    "F": (3, "[^e]"),
    "G": (3, "f"),
    "H": (2, "t|ll"),
    "I": (2, "[^oe]"),
    "J": (2, "[^ae]"),
    "K": (3, "[li]|u.e"),
    "L": (2, "[^uxs]|os"),
    "M": (2, "[^acem]"),
    "N": (3, "[^s]..|.s.."),
    "O": (2, "[li]"),
    "P": (2, "[^c]"),
    "Q": (3, "[^ln]"),
    "R": (2, "[nr]"),
    "S": (2, "dr|[^t]t"),
    "T": (2, "s|[^o]t"),
    "U": (2, "[lmnr]"),
    "V": (2, "c"),
    "W": (2, "[^su]"),
    "X": (2, "[li]|u.e"),
    "Y": (2, "in"),
    "Z": (2, "[^f]"),
    "AA": (2, "[dflt]|ph|th|er|or|es"),
    "BB": (3, "(?<!met)(?<!ryst)"),
    "CC": (2, "l"),
}
_DOUBLED = tuple(letter * 2 for letter in "bdglmnprst")
_RESPELLINGS = {
    "iev": "ief", "uct": "uc", "umpt": "um", "rpt": "rb", "urs": "ur", "istr": "ister", "metr": "meter",
    "olv": "olut", "ul": "l", "bex": "bic", "dex": "dic", "pex": "pic", "tex": "tic", "ax": "ac", "ex": "ec",
    "ix": "ic", "lux": "luc", "uad": "uas", "vad": "vas", "cid": "cis", "lid": "lis", "erid": "eris",
    "pand": "pans", "end": "ens", "ond": "ons", "lud": "lus", "rud": "rus", "her": "hes", "mit": "mis",
    "ent": "ens", "ert": "ers", "et": "es", "yt": "ys", "yz": "ys",
}  # fmt: skip
_NOT_RESPELT_AFTER = {"ul": ("a", "i", "o"), "end": ("s",), "her": ("p", "t"), "ent": ("m",), "et": ("n",)}
_LONGEST_RESPELLING = max(map(len, _RESPELLINGS))


def _load_endings() -> dict[str, tuple[int, re.Pattern[str]]]:
    endings = {}
    for line in files("organizer.text").joinpath("lovins_endings.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            condition, *governed = line.split()
            length, pattern = _CONDITIONS[condition]
            endings.update(dict.fromkeys(governed, (length, re.compile(rf"(?:{pattern})\Z"))))
    return endings


_ENDINGS = _load_endings()
_LONGEST_ENDING = max(map(len, _ENDINGS))


def stem(word: str) -> str:
    word = _remove_ending(word)
    return _respell(word[:-1] if word.endswith(_DOUBLED) else word)


def stem_repeatedly(word: str) -> str:
    """Stem until nothing changes, or until respelling brings back a form that was already met."""
    met = set()
    while word not in met:
        met.add(word)
        word = stem(word)
    return word


def _remove_ending(word: str) -> str:
    for cut in range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word)):
        if condition := _ENDINGS.get(word[cut:]):
            least_length, pattern = condition
            if cut >= least_length and pattern.search(word[:cut]):
                return word[:cut]
    return word


def _respell(word: str) -> str:
    for cut in range(max(len(word) - _LONGEST_RESPELLING, 0), len(word)):
        start, end = word[:cut], word[cut:]
        if end in _RESPELLINGS:
            return word if start.endswith(_NOT_RESPELT_AFTER.get(end, ())) else start + _RESPELLINGS[end]
    return word
