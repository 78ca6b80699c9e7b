"""From a plan to numbers and back: the two things that a learner does with its study."""

from dataclasses import replace
from functools import partial

import numpy as np

from organizer.learn.batches import in_batches
from organizer.learn.joining import join
from organizer.learn.placing import LEAST_CHANCE, place
from organizer.learn.questions import review_order
from organizer.learn.threads import one_thread
from organizer.model import Folder, Plan
from organizer.plan.learning.reading import read
from organizer.plan.learning.study import Study
from organizer.plan.learning.writing import joining, written
from organizer.workers.progress import Progress

# Whoever names the only folders that there are to be wants even a doubtful file tried in one.
LEAST_CHANCE_INTO = 0.01


def revised(plan: Plan, study: Study, progress: Progress) -> Plan:
    """Its `next` lists only the files that were placed here."""
    reading = read(plan, study)
    if not reading.names:
        return plan
    least_chance = 0 if plan.k is not None else LEAST_CHANCE_INTO if plan.into else LEAST_CHANCE
    with one_thread():
        placing = in_batches(
            partial(place, least_chance=least_chance), study.kernel, reading.evidence, reading.nearest
        )
        progress.check()  # in a large plan, the next key has often come by now
        placed = replace(reading.evidence, places=placing.places)
        rows, questions = review_order(study.kernel, placed, placing.confidence)
    progress.check()
    order = tuple(study.paths[rows].tolist())
    return written(plan, study, reading, placing)._replace(next=order, questions=questions)


def joined(plan: Plan, study: Study, loose: list[str]) -> list[Folder]:
    reading = read(plan, study)
    if not reading.names:
        return []
    with one_thread():
        places = in_batches(join, study.kernel, reading.evidence, reading.nearest).places
    rows = np.sort([study.rows[path] for path in loose])
    return joining(study, reading, places, rows[places[rows] >= 0])
