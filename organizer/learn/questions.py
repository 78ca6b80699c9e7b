"""The order of a review: first the documents whose answers settle most others, then the surest."""

import numpy as np

from organizer.cluster.arrays import Floats, Integers, spread_over
from organizer.learn.evidence import Evidence
from organizer.learn.kernel import Kernel, averaging
from organizer.learn.regression import RIDGE

# Questions are chosen among a sample of the pending documents, in the light of a sample of the decided.
MOST_CANDIDATES = 400
MOST_ANSWERS = 200
MOST_QUESTIONS = 30
# The variance that an answer takes off the doubtful documents: enough to come early, and to be asked for.
LEAST_SETTLED, WORTH_ASKING = 0.04, 0.12
# So that each folder of three files or more is asked about once, however like another it is.
PER_UNSEEN_FILE = WORTH_ASKING / 3


def review_order(kernel: Kernel, evidence: Evidence, confidence: Floats) -> tuple[Integers, int]:
    """The pending rows in order, and how many of the first are questions."""
    pending = np.flatnonzero(evidence.pending)
    first, settled = _most_telling(kernel, evidence, confidence, spread_over(pending, MOST_CANDIDATES))
    rest = np.setdiff1d(pending, first)
    rest = rest[np.argsort(-confidence[rest], kind="stable")]
    return np.concatenate([first, rest]), int(np.cumprod(np.array(settled) >= WORTH_ASKING).sum())


def _most_telling(
    kernel: Kernel, evidence: Evidence, confidence: Floats, candidates: Integers
) -> tuple[Integers, list[float]]:
    """Greedily, the answer that takes most off the variance of the doubtful (Cohn and others, 1996)."""
    if len(candidates) < 2:
        return candidates[:0], []
    examples = evidence.examples
    answers = spread_over(np.flatnonzero(examples >= 0), MOST_ANSWERS)
    numbers, size = np.full(len(kernel), -1), len(candidates)
    numbers[np.concatenate([candidates, answers])] = np.arange(size + len(answers))
    likeness = kernel.mixed(averaging(numbers, size + len(answers))).likeness()
    across, known = likeness[size:, :size], likeness[size:, size:] + RIDGE * np.eye(len(answers), dtype="f")
    still_open = likeness[:size, :size] - across.T @ np.linalg.solve(known, across)

    # However distinct a proposed folder is, the user has yet to say that they want it.
    places, unsure = evidence.places[candidates], 1 - confidence[candidates]
    unseen = np.append(evidence.sizes(examples) == 0, True)[places]
    doubt = np.where(unseen, 1, unsure).astype(np.float32)
    for_folder = PER_UNSEEN_FILE * np.append(evidence.sizes(places), 0)[places] * unseen
    chosen: list[int] = []
    gains: list[float] = []
    while len(chosen) < MOST_QUESTIONS:
        variance = still_open.diagonal()
        settled = (np.square(still_open) @ doubt - variance**2 * doubt) / (variance + RIDGE) + for_folder
        settled[chosen] = 0
        best = int(settled.argmax())
        if settled[best] < LEAST_SETTLED:
            break
        chosen.append(best)
        gains.append(float(settled[best]))
        doubt = np.where(places == places[best], np.minimum(doubt, unsure), doubt).astype(np.float32)
        doubt[best], for_folder[places == places[best]] = 0, 0
        still_open -= np.outer(still_open[best] / (variance[best] + RIDGE), still_open[best])
    return candidates[chosen], gains
