"""Letting the embedding model choose among names that the words leave close."""

import numpy as np

from organizer.cluster.arrays import Integers, unit_rows
from organizer.index.corpus import Corpus
from organizer.model import Document
from organizer.plan.naming.candidates import Candidate
from organizer.plan.naming.subjects import lineage

# Each phrase costs a few milliseconds, so only the close rivals of a few groups are embedded.
MOST_EMBEDDED, MOST_RIVALS, RIVAL_SHARE = 64, 4, 0.55
# A name that is 0.1 further from the documents, by cosine, loses a third of its score.
STEEPNESS = 4.0
# How much of what all the documents share is taken from a group's meaning.
SHARED_WEIGHT = 0.5


def by_meaning(
    corpus: Corpus, documents: list[Document], rows: list[Integers], choices: list[list[Candidate]]
) -> list[list[Candidate]]:
    """`choices` for the groups at `rows` of `documents`, best first. The same without the model."""
    contests = _contests(choices)
    phrases = list(dict.fromkeys(each.name for rivals in contests.values() for each in rivals))
    if not phrases or (embedded := corpus.embed_phrases(phrases)) is None:
        return choices
    if (meanings := corpus.embeddings(documents)) is None:
        return choices
    centres = [meanings[own].mean(axis=0) - SHARED_WEIGHT * meanings.mean(axis=0) for own in rows]
    cosines = unit_rows(np.array(centres)) @ embedded.T
    revised = list(choices)
    for at, rivals in contests.items():
        near = cosines[at, [phrases.index(each.name) for each in rivals]]
        # A concrete word lies nearer to any text than a broad one, even if it is true of only a third.
        is_narrower = [rivals[0].subject in lineage(each.subject) for each in rivals]
        near = np.where(is_narrower, np.minimum(near, near[0]), near)
        # The words' favourite keeps its score, against other groups that want the same name.
        weights = np.exp(STEEPNESS * (near - near[0])).tolist()
        scored = [each._replace(score=each.score * w) for each, w in zip(rivals, weights, strict=True)]
        revised[at] = sorted([*scored, *choices[at][len(rivals) :]], key=lambda each: -each.score)
    return revised


def _contests(choices: list[list[Candidate]]) -> dict[int, list[Candidate]]:
    """The leading names of the groups whose best is not far ahead, the weakest first."""
    leading = {
        at: [each for each in own[:MOST_RIVALS] if each.score >= RIVAL_SHARE * own[0].score]
        for at, own in enumerate(choices)
    }
    close = sorted((at for at in leading if len(leading[at]) > 1), key=lambda at: leading[at][0].score)
    return {at: leading[at] for at in close[: MOST_EMBEDDED // MOST_RIVALS]}
