"""A placing written back into the plan. Records that it does not change stay the same objects."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from organizer.cluster.arrays import Floats, Integers
from organizer.learn.evidence import LOOSE
from organizer.learn.placing import Placing
from organizer.learn.reasons import reasons
from organizer.model import Alternative, Folder, Left, Plan, PlannedFile
from organizer.plan import edits
from organizer.plan.learning.reading import Reading
from organizer.plan.learning.study import Study
from organizer.plan.situation import planned

# Nothing that the user has not seen is certain.
HIGHEST_PERCENT = 99


def written(plan: Plan, study: Study, reading: Reading, placing: Placing) -> Plan:
    evidence, rows = reading.evidence, study.rows
    pending = np.append(evidence.pending, False).tolist()
    confidence = (_percent(placing.confidence) / 100).tolist()
    alternatives = _alternatives(reading.names, placing)

    def rescored(file: PlannedFile) -> PlannedFile:
        row = rows.get(file.path, -1)
        if not pending[row] or (
            file.confidence == confidence[row] and file.alternatives == alternatives[row]
        ):
            return file
        return file._replace(confidence=confidence[row], alternatives=alternatives[row])

    def with_guesses(entry: Left) -> Left:
        row = rows.get(entry.path, -1)
        return entry._replace(guesses=alternatives[row]) if pending[row] else entry

    moved = np.flatnonzero(placing.places != evidence.places)
    if len(moved):
        plan = _with_moves(plan, study, reading, placing.places, moved)
    folders = (_with_files(folder, tuple(map(rescored, folder.files))) for folder in plan.folders)
    return plan._replace(folders=tuple(folders), left=tuple(map(with_guesses, plan.left)))


def joining(
    study: Study, reading: Reading, places: Integers, rows: Integers, before: Iterable[PlannedFile] = ()
) -> list[Folder]:
    """The folders that `rows` go to, with the terms that speak for each file and each folder."""
    entries = {file.path: file for file in before}
    why, terms = reasons(study.kernel.plain, places, rows)
    files: dict[tuple[int, str], list[PlannedFile]] = {}
    for row, place, columns in zip(rows.tolist(), places[rows].tolist(), why, strict=True):
        document, words = study.documents[row], _words(study, columns)
        file = entries.get(document.path) or planned(document, "folder")
        name = reading.destination(place, document)
        files.setdefault((place, name), []).append(file._replace(origin="folder", why=words))
    return [
        Folder(name, terms=_words(study, terms[n]), files=tuple(files[n, name])) for n, name in sorted(files)
    ]


def _with_moves(plan: Plan, study: Study, reading: Reading, places: Integers, moved: Integers) -> Plan:
    loosened = [study.documents[row].path for row in moved[places[moved] == LOOSE].tolist()]
    paths = {study.documents[row].path for row in moved.tolist()}
    before = (file for file in plan.files() if file.path in paths)
    plan = edits.placing(plan, joining(study, reading, places, moved[places[moved] != LOOSE], before))
    if loosened:
        plan = edits.without(plan, loosened)
    return plan._replace(left=(*plan.left, *map(Left.fitting_nothing, loosened)))


def _with_files(folder: Folder, files: tuple[PlannedFile, ...]) -> Folder:
    return folder if files == folder.files else folder._replace(files=files)


def _alternatives(names: list[str], placing: Placing) -> list[tuple[Alternative, ...]]:
    @cache
    def alternative(code: int) -> Alternative:
        number, percent = divmod(code, 100)
        return Alternative(names[number], percent / 100)

    percent = _percent(placing.alternative_chances)
    shown = placing.alternatives >= 0
    flat = tuple(map(alternative, (placing.alternatives * 100 + percent)[shown].tolist()))
    ends = np.cumsum(shown.sum(axis=1)).tolist()
    return [flat[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _percent(chances: Floats) -> Integers:
    return np.asarray(np.minimum(np.rint(100 * chances), HIGHEST_PERCENT), np.intp)


def _words(study: Study, columns: list[int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([study.words[column] for column in columns if column < len(study.words)]))
