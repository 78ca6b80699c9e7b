"""Handing out folder names."""

from collections.abc import Iterable, Iterator
from itertools import count

from organizer.model import joined
from organizer.plan.naming.candidates import Candidate
from organizer.plan.naming.style import Style
from organizer.plan.naming.tables import lookup_key
from organizer.text.filenames import name_key

RUNNERS_UP = 5
# A group joins the one that took its name, if its next name has less than this share of that score.
POOR_SHARE = 0.55
NAMELESS = "documents"


class Registry:
    """Hands out folder names, none twice unless groups `may_share` a folder."""

    def __init__(self, style: Style, taken: Iterable[str], may_share: bool) -> None:
        self._style, self._may_share = style, may_share
        self._taken = set(map(name_key, taken))
        self._given: dict[str, str] = {}

    def is_free(self, home: str, phrase: str) -> bool:
        """Also not a near twin of a new folder anywhere, or of those that it would lie in."""
        key = lookup_key(phrase)
        is_twin = key in self._given or key in map(lookup_key, home.split("/"))
        return not is_twin and name_key(joined(home, self._style.write(phrase))) not in self._taken

    def take(self, home: str, phrase: str) -> str:
        path = joined(home, self._style.write(phrase))
        self._taken.add(name_key(path))
        self._given[lookup_key(phrase)] = path
        return path

    def share_out(self, homes: list[str], choices: list[list[Candidate]], needed: list[float]) -> list[str]:
        """A name that several groups want goes to the one that it fits best.

        A group with no free name of the score that it `needed` stays in its home.
        """
        wishes = sorted((-each.score, at, each.name) for at, own in enumerate(choices) for each in own)
        names: dict[int, str] = {}
        for loss, at, phrase in wishes:
            if at in names or -loss < needed[at]:
                continue
            favourite = choices[at][0]
            is_poor = self._may_share and -loss < POOR_SHARE * favourite.score
            if is_poor and (shared := self._given.get(lookup_key(favourite.name))):
                names[at] = shared
            elif self.is_free(homes[at], phrase):
                names[at] = self.take(homes[at], phrase)
        for at, home in enumerate(homes):
            if at not in names:
                names[at] = home if needed[at] else self.take(home, next(self._numbered(home, choices[at])))
        return [names[at] for at in range(len(homes))]

    def runners_up(self, name: str, candidates: list[Candidate]) -> tuple[str, ...]:
        others = {lookup_key(each.name): self._style.write(each.name) for each in candidates}
        used = set(map(lookup_key, name.split("/")))
        return tuple(other for key, other in others.items() if key not in used)[:RUNNERS_UP]

    def _numbered(self, home: str, candidates: list[Candidate]) -> Iterator[str]:
        best = candidates[0].name if candidates else NAMELESS
        for number in count(2 if candidates else 1):
            phrase = f"{best} {number}" if number > 1 else best
            if name_key(joined(home, self._style.write(phrase))) not in self._taken:
                yield phrase
