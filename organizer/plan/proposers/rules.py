"""The user's rules. The first whose query finds a file has it."""

from collections.abc import Iterator

from organizer.errors import PlanError, UsageError
from organizer.model import Folder
from organizer.plan.rules import rules_for
from organizer.plan.situation import Situation, planned


def propose(situation: Situation) -> Iterator[Folder]:
    rules = rules_for(situation.places.layout.tree.root, situation.settings)
    if not (rules and situation.loose):
        return
    from organizer.search.searcher import Searcher

    searcher, unclaimed = Searcher(situation.view, situation.settings), dict(situation.loose)
    for rule in rules:
        try:
            folder = situation.places.destination(rule.folder)
            matching = searcher.matching(rule.query)
        except (PlanError, UsageError) as error:  # a rule in the config file need not suit every folder
            situation.warn(f"The rule for {rule.query} is not used. {error}")
            continue
        found = [unclaimed.pop(path) for path in sorted(matching & unclaimed.keys())]
        yield Folder(folder, files=tuple(planned(each, "rule", why=(rule.query,)) for each in found))
