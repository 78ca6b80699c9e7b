"""One spelling for each folder, so that a plan never makes both `Taxes` and `taxes/2024`."""

from collections.abc import Iterable

from organizer.model.paths import joined
from organizer.text.filenames import name_key


def one_spelling(names: Iterable[str]) -> dict[str, str]:
    """Each name, with every part spelt as in the first name that has it."""
    first: dict[tuple[str, str], str] = {}
    spelt = {}
    for name in names:
        path = ""
        for part in name.split("/") if name else ():
            path = joined(path, first.setdefault((path, name_key(part)), part))
        spelt[name] = path
    return spelt
