"""A plan as evidence: its folders numbered, and a role for each document."""

import re
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from organizer.learn.evidence import LOOSE, Evidence, Role
from organizer.model import Document, Plan, parent_of
from organizer.model.duplicates import is_set_aside
from organizer.model.plans import Decision, Origin
from organizer.plan.learning.study import Study

_YEAR_FOLDER = re.compile(r"(.+)/(?:19|20)\d\d")
_origin, _standing = attrgetter("origin"), attrgetter("origin", "decision")


class Reading(NamedTuple):
    """`names` are the folders that `evidence` numbers. `nearest` is `Study.nearest` in those numbers.

    `Bills/2023` and `Bills/2024` are one folder here, `Bills`, which is `by_year`: the text says whether a
    document is a bill, and its date says which year's.
    """

    names: list[str]
    evidence: Evidence
    nearest: dict[int, list[int]]
    by_year: set[str]

    def destination(self, number: int, document: Document) -> str:
        name = self.names[number]
        return f"{name}/{document.date[:4]}" if name in self.by_year and document.date else name


def read(plan: Plan, study: Study) -> Reading:
    filed = _filed(plan, study)
    every = {name for name in (*filed, *(f.name for f in plan.folders)) if name and not is_set_aside(name)}
    years = {} if plan.into else {name: year[1] for name in every if (year := _YEAR_FOLDER.fullmatch(name))}
    names = sorted({years.get(name, name) for name in every})
    numbers = {name: number for number, name in enumerate(names)}
    numbers = {name: numbers[years.get(name, name)] for name in every}

    # The added last row takes the files that are not among the documents.
    size = len(study.documents) + 1
    places, roles, assured = np.full(size, LOOSE), np.zeros(size, np.intp), np.zeros(size)
    for name, examples in filed.items():
        if name in numbers:
            places[examples], roles[examples] = numbers[name], Role.EXAMPLE
    for folder in plan.folders:
        if folder.name in numbers:
            rows = study.rows_of(folder.files)
            places[rows], roles[rows] = numbers[folder.name], list(map(_role, map(_standing, folder.files)))
            if "kind" in map(_origin, folder.files):
                assured[rows] = [file.confidence if file.origin == "kind" else 0 for file in folder.files]
            if plan.regroup or plan.only:
                there = [file for file in folder.files if file.in_place and file.decision == "pending"]
                roles[study.rows_of(there)] = Role.EXAMPLE
    roles[[study.rows.get(entry.path, -1) for entry in plan.left if entry.code == "fits_nothing"]] = Role.FREE
    # An example without a word or a kind teaches nothing.
    roles[:-1][(study.kernel.diagonal == 0) & (roles[:-1] < Role.PROPOSED)] = Role.ABSENT
    places, roles = np.where(roles == Role.ABSENT, LOOSE, places)[:-1], roles[:-1]

    named = np.zeros(len(names), bool)
    named[[numbers[n] for n in every & {*filed, *(f.name for f in plan.folders if f.chosen)}]] = True
    # A new name for a proposal is a label for its files. It calls for others once the user adds an example.
    is_label = np.zeros(len(names), bool)
    is_label[places[roles == Role.PROPOSED]] = True
    is_label[places[(roles == Role.EXAMPLE) | (roles == Role.CORRECTION)]] = False
    hints = study.hints({number: names[number] for number in np.flatnonzero(named & ~is_label).tolist()})
    nearest = {row: [numbers[n] for n in near if n in numbers] for row, near in study.nearest.items()}
    return Reading(names, Evidence(places, roles, named, hints, assured[:-1]), nearest, set(years.values()))


def _filed(plan: Plan, study: Study) -> dict[str, list[int]]:
    """The rows in each existing folder. When regrouping, those of the files found to be in place."""
    filed = {name: list(rows) for name, rows in study.filed.items()}
    for entry in plan.left:
        if entry.code == "in_place" and entry.path in study.rows:
            filed.setdefault(parent_of(entry.path), []).append(study.rows[entry.path])
    return filed


@cache
def _role(standing: tuple[Origin, Decision]) -> int:
    origin, decision = standing
    # A rule says exactly which files it means.
    if origin in ("duplicate", "rule"):
        return Role.ABSENT.value
    if decision == "rejected":
        return Role.REJECTED.value
    if origin == "user":
        return Role.CORRECTION.value
    if decision == "accepted":
        return Role.EXAMPLE.value
    return (Role.FREE if origin == "folder" else Role.PROPOSED).value
