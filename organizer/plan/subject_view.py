"""What the built-in lists of subjects and kinds know, as further views of the documents' similarity.

A piece on rugby and one on tennis share few words, and a small collection has too few others to link
them. The list knows that both are sport. Where it knows none of the words, the view changes nothing.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from organizer.cluster.arrays import TINY, Floats, unit_rows
from organizer.cluster.similarity import Similarity, with_view
from organizer.cluster.terms import Terms
from organizer.cluster.weights import rarity, tf_idf
from organizer.facts.kinds import Kind
from organizer.plan.naming.subjects import LEADING_CUES, LEADING_WEIGHT, lineage, subjects

# The view's share of the variation between pairs. More lumps together what the list does not tell apart.
SHARE = 0.12
# A cue counts this much for each broader subject.
BROADER = 0.7
# Lets a document's main subjects stand out from those that it touches on.
CONTRAST = 1.25
# A document with this much of its length in cues has half a say.
HALF_EVIDENCE = 0.05
# The like share for kinds, and those kinds that say nothing of where a document belongs.
KIND_SHARE = 0.3
_ANY_SUBJECT = frozenset({"", Kind.DOCUMENT, Kind.PAPER, Kind.MAIL, Kind.LETTER})


def with_subjects(
    similarity: Similarity, terms: Terms, english: list[bool], stem: Callable[[list[str]], list[str]]
) -> Similarity:
    """`terms` are those that the similarity was made from, and `stem` gives their form of English words.

    Only the documents that are in `english` are judged: in another language, a cue is a coincidence.
    """
    evidence = (tf_idf(terms.counts, rarity(terms.counts)) @ _pointing(terms.stems, stem)).toarray()
    evidence[np.logical_not(english)] = 0
    strength = np.linalg.norm(evidence, axis=1, keepdims=True)
    if not strength.any():
        return similarity
    say = strength / (strength + HALF_EVIDENCE)
    about: Floats = unit_rows(evidence[:, evidence.any(axis=0)] ** CONTRAST)
    centre = (about * say).sum(axis=0) / max(say.sum(), TINY)
    return with_view(similarity, unit_rows(about - centre) * say, SHARE)


def with_kinds(similarity: Similarity, kinds: list[str]) -> Similarity:
    """Two invoices belong together, whatever their language and whatever was bought."""
    rows = np.equal.outer(np.array(kinds, object), sorted(set(kinds) - _ANY_SUBJECT)).astype(np.float32)
    if not rows.size:
        return similarity
    return with_view(similarity, rows - rows.mean(axis=0) * rows.sum(axis=1, keepdims=True), KIND_SHARE)


def _pointing(stems: list[str], stem: Callable[[list[str]], list[str]]) -> csr_array:
    """Terms x subjects."""
    words, places, weights = zip(*_cues(), strict=True)
    columns = {each: column for column, each in enumerate(stems)}
    known = sorted(zip(weights, (columns.get(each, -1) for each in stem(list(words))), places, strict=True))
    strongest = {(column, place): weight for weight, column, place in known if column >= 0}
    cells = np.array(list(strongest), np.int32).reshape(-1, 2).T
    return csr_array((np.array(list(strongest.values()), np.float32), cells), (len(stems), len(subjects())))


@cache
def _cues() -> list[tuple[str, int, float]]:
    """Each cue of one word, a subject that it points to, and how strongly."""
    return [
        (cue, broader, (LEADING_WEIGHT if rank < LEADING_CUES else 1) * BROADER**steps)
        for place, subject in enumerate(subjects())
        for steps, broader in enumerate(lineage(place))
        for rank, cue in enumerate(subject.cues)
        if " " not in cue
    ]
