"""The lists that naming ships with."""

from functools import cache
from importlib.resources import files

from organizer.text.words import normalize, searchable


def entries(name: str) -> list[str]:
    """A list's lines without its comments, each joined to the lines that continue it."""
    found: list[str] = []
    for line in files(__package__).joinpath(name).read_text("utf-8").splitlines():
        if line.lstrip().startswith("+"):
            found[-1] += line.lstrip()[1:]
        elif line and not line.startswith("#"):
            found.append(line)
    return found


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word for line in entries(name) for word in line.split())


def singular(word: str) -> str:
    """Equal for an English word and its regular plural. It need not be a word."""
    if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui":
        word = word[:-1]
    if len(word) > 3 and word.endswith(("ie", "che", "she", "sse", "xe", "oe")):
        return word[:-2] + "y" if word[-2] == "i" else word[:-1]
    return word


def lookup_key(folder: str) -> str:
    """Equal for `Tax forms`, `money/03_tax-form` and `TaxForms`."""
    words = searchable(normalize(folder.rpartition("/")[2])).split()
    key = "".join(word for word in words if not word.isdigit() and word != "my")
    return singular(key).removesuffix("s")
