"""A placing written back into the plan. Folders that it does not change stay the same objects."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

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
    if len(moved := np.flatnonzero(placing.places != reading.evidence.places)):
        plan = _with_moves(plan, study, reading, placing.places, moved)
    pending = np.append(reading.evidence.pending, False)
    confidence = _percent(placing.confidence) / 100
    alternatives = _alternatives(reading.names, placing)

    def rescored(folder: Folder) -> Folder:
        rows = study.rows_of(folder.files)
        if not (changing := pending[rows]).any():
            return folder
        # Field by field, since a `_replace` for each of 100,000 files would take most of the time allowed.
        fields = dict(zip(PlannedFile._fields, zip(*folder.files, strict=True), strict=True))
        others = np.fromiter(fields["alternatives"], object)
        fields["alternatives"] = np.where(changing, alternatives[rows], others).tolist()
        fields["confidence"] = np.where(changing, confidence[rows], fields["confidence"]).tolist()
        files = tuple(map(partial(tuple.__new__, PlannedFile), zip(*fields.values(), strict=True)))
        return folder if files == folder.files else folder._replace(files=files)

    def with_guesses(entry: Left) -> Left:
        row = study.rows.get(entry.path, -1)
        return entry._replace(guesses=alternatives[row]) if pending[row] else entry

    return plan._replace(folders=tuple(map(rescored, plan.folders)), left=tuple(map(with_guesses, plan.left)))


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
    before = [file for folder in plan.folders for file in folder.files if file.path in paths]
    plan = edits.placing(plan, joining(study, reading, places, moved[places[moved] != LOOSE], before))
    if loosened:
        plan = edits.without(plan, loosened)
    return plan._replace(left=(*plan.left, *map(Left.fitting_nothing, loosened)))


def _alternatives(names: list[str], placing: Placing) -> NDArray[np.object_]:
    """A tuple for each row. Equal alternatives are one object."""
    shown = placing.alternatives >= 0
    codes, numbers = np.unique(
        (placing.alternatives * 100 + _percent(placing.alternative_chances))[shown], return_inverse=True
    )
    made = [Alternative(names[code // 100], code % 100 / 100) for code in codes.tolist()]
    flat = tuple(np.fromiter(made, object)[numbers].tolist())
    ends = np.cumsum(shown.sum(axis=1)).tolist()
    return np.fromiter(map(flat.__getitem__, map(slice, [0, *ends], ends)), object)


def _percent(chances: Floats) -> Integers:
    return np.asarray(np.minimum(np.rint(100 * chances), HIGHEST_PERCENT), np.intp)


def _words(study: Study, columns: list[int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([study.words[column] for column in columns if column < len(study.words)]))
