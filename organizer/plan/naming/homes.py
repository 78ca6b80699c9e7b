"""Finding the user's own folder for a kind of file: by its name, or by what it holds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from organizer.model import Document, name_of, parent_of
from organizer.plan.naming.kinds import is_usual_name, kinds_named

# Fewer files than this say nothing of what a folder is for.
FEWEST_TELLING = 3
# A folder is for a kind when this share of it is that kind, and it has this share of all such files.
MOSTLY = 0.7
# Deeper than this, `Invoices` is one client's or one project's.
DEEPEST = 3

_YEAR = re.compile(r"(?:19|20)\d\d")
_PICTURES = ("photo", "picture", "screenshot")
# `Archive`, `Programs` and `Software` are more often about something else.
_OFTEN_MEANT_OTHERWISE = ("archive", "installer")


class Home(NamedTuple):
    """`flat` counts the files of the kind that lie in it directly, and not under a year."""

    folder: str
    has_years: bool
    flat: int


class Homes:
    """`contents` has every folder that files may go to, with the files in it."""

    def __init__(self, contents: Mapping[str, Iterable[Document]]) -> None:
        self._held: dict[str, list[Document]] = {}
        self._direct = {folder: Counter(d.kind for d in found) for folder, found in contents.items()}
        self._with_years = {parent_of(folder) for folder in contents if _is_year(folder)}
        for folder, documents in contents.items():
            self._held.setdefault(parent_of(folder) if _is_year(folder) else folder, []).extend(documents)
        self._held.pop("", None)
        self._kinds = {folder: Counter(d.kind for d in found) for folder, found in self._held.items()}
        self._meanings = {folder: kinds_named(folder) for folder in self._held}

    def of(self, kind: str) -> Home | None:
        if not (folder := self._by_name(kind) or self._by_contents(kind)):
            return None
        flat = self._direct.get(folder, Counter())[kind]
        return Home(folder, folder in self._with_years, flat)

    def _by_name(self, kind: str) -> str:
        named = [folder for folder, kinds in self._meanings.items() if kind in kinds]
        named = [folder for folder in named if self._may_mean(folder, kind)]
        # `Acme/Invoices` beside `Birch/Invoices` is the place for neither.
        depths = Counter(folder.count("/") for folder in named)
        general = [folder for folder in named if "/" not in folder or depths[folder.count("/")] == 1]
        return min(
            general,
            key=lambda f: (not is_usual_name(f, kind), -self._kinds[f][kind], f.count("/"), f),
            default="",
        )

    def _may_mean(self, folder: str, kind: str) -> bool:
        held = self._kinds[folder]
        if folder.count("/") >= DEEPEST:
            return False
        if kind in _OFTEN_MEANT_OTHERWISE:
            is_unused = not held and not any(parent_of(other) == folder for other in self._held)
            return 2 * held[kind] > held.total() or (is_unused and name_of(folder).lower() != "archive")
        # `thesis/images` holds the figures of that thesis.
        is_figures = "/" in folder and kind in _PICTURES and "picture" in self._meanings[folder]
        return not is_figures or name_of(folder).lower() == "pictures"

    def _by_contents(self, kind: str) -> str:
        everywhere = sum(kinds[kind] for kinds in self._kinds.values())
        for folder, kinds in self._kinds.items():
            is_full = kinds[kind] >= max(FEWEST_TELLING, MOSTLY * kinds.total(), MOSTLY * everywhere)
            if is_full and not self._is_for_one_thing(folder, kind):
                return folder
        return ""

    def _is_for_one_thing(self, folder: str, kind: str) -> bool:
        """The photos of one trip, the figures of one project, or the bills of one firm."""
        held = [document for document in self._held[folder] if document.kind == kind]
        if kind in _PICTURES and "picture" in self._meanings[folder]:
            return True
        marks = [document.date[:7] if document.reason else document.issuer for document in held]
        return len(set(marks)) == 1 and bool(marks[0])


def _is_year(folder: str) -> bool:
    return _YEAR.fullmatch(name_of(folder)) is not None
