"""Which loose documents belong in the user's folders, and which are on new subjects."""

import numpy as np

from organizer.cluster.arrays import TINY, Flags, Integers, memberships
from organizer.cluster.cohesion import leave_one_out, mean_similarity
from organizer.cluster.documents import Documents
from organizer.cluster.partition import partition
from organizer.cluster.task import Task

# A group of loose documents is on a folder's subject when they are this much as like the folder's
# documents as the looser of the two is like itself.
SAME_SUBJECT = 0.7
# Fewer documents than this on a new subject are filed, doubtfully, where they fit best.
SMALLEST_NEW_GROUP = 3


def file_documents(task: Task) -> Integers:
    """`task.filed`, with a folder for each loose document that fits one. The rest keep their -1."""
    documents, folders = task.documents, task.folders
    labels, loose = task.filed.copy(), np.flatnonzero(task.filed < 0)
    if not folders or not len(loose):
        return labels
    labels[loose] = _nearest(documents, labels, folders)[loose]
    if task.k != 0 and len(loose) >= SMALLEST_NEW_GROUP:
        subjects = task.filed.copy()
        subjects[loose] = folders + partition(documents.only(loose), None, task.seed)
        new = _new_subjects(documents, subjects, folders)[subjects]
        labels[new] = subjects[new]
    # A subject's group is not pure, so each document may still cross over by itself.
    best = _nearest(documents, labels, max(folders, int(labels.max()) + 1))[loose]
    stays_new = (best >= folders) & (np.bincount(best)[best] >= SMALLEST_NEW_GROUP)
    labels[loose] = np.where(stays_new, -1, _nearest(documents, labels, folders)[loose])
    return labels


def _nearest(documents: Documents, labels: Integers, groups: int) -> Integers:
    """The nearest of the first `groups` groups to each document."""
    return np.asarray(leave_one_out(documents, memberships(labels, groups)).argmax(axis=1))


def _new_subjects(documents: Documents, labels: Integers, folders: int) -> Flags:
    """For each group, whether it is unlike all of the first `folders` groups."""
    groups = max(folders, int(labels.max()) + 1)
    means, sizes = mean_similarity(documents, labels, groups), np.bincount(labels, minlength=groups)
    within = np.where(sizes > 1, np.diag(means), np.inf)
    kinship = means[:, :folders] / np.maximum(np.minimum(within[:, None], within[:folders]), TINY)
    np.fill_diagonal(kinship[:folders], 1)  # a folder of one file has no likeness of its own
    return np.asarray((kinship.max(axis=1) < SAME_SUBJECT) & (sizes >= SMALLEST_NEW_GROUP))
