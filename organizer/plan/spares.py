"""A spare copy is spare only while another stays, which may have changed since the plan was made."""

import filecmp
import os
from collections import defaultdict

from organizer.model import Plan
from organizer.model.duplicates import is_set_aside
from organizer.scan.walk import Tree


def last_copies(plan: Plan, tree: Tree) -> set[str]:
    """The files that the plan would set aside though no identical one would stay."""
    going = {
        f.path
        for f in plan.files()
        if f.origin == "duplicate" and f.decision != "rejected" and is_set_aside(f.folder)
    }
    going &= tree.files.keys()
    staying = defaultdict(list)
    for path, stat in tree.files.items() if going else ():
        if path not in going and not is_set_aside(path):
            staying[stat.size].append(path)
    return {
        path
        for path in going
        if not any(_are_identical(tree, path, other) for other in staying[tree.files[path].size])
    }


def _are_identical(tree: Tree, one: str, other: str) -> bool:
    try:
        return filecmp.cmp(os.path.join(tree.root, one), os.path.join(tree.root, other), shallow=False)
    except OSError:
        return False
