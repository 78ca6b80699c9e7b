"""Carrying what the user decided from one plan into another."""

from collections import Counter

from organizer.model import Folder, Plan, PlannedFile
from organizer.model.paths import parent_of
from organizer.plan import edits


def carry_over(old: Plan, new: Plan) -> Plan:
    """A fresh plan with the decisions, folder names and file names of an earlier one.

    Decided files keep their folder. The fresh folder that holds most of one that the user named or
    accepted files into takes its name.
    """
    successors = _successors(old, new)
    chosen = {folder.name for folder in old.folders if folder.chosen}
    plan = edits.with_folder_names(new, successors, {f for f, name in successors.items() if name in chosen})
    named = {file.path: file for file in old.files() if file.name_chosen}
    plan = edits.changing(
        plan,
        set(named),
        lambda f: f._replace(new_name=named[f.path].new_name, name_chosen=True, copy_number=0),
    )
    placed = {file.path for file in plan.files()}
    folders = {folder.name for folder in plan.folders} | chosen

    def stands(file: PlannedFile, folder: Folder) -> bool:
        if file.path not in placed:
            return file.decision != "pending" or file.name_chosen or is_extra(file)
        # A rejection says nothing for a folder that has ceased to exist, but the file is still rejected.
        return file.decision == "accepted" or (file.decision == "rejected" and folder.name in folders)

    kept = [f._replace(files=tuple(file for file in f.files if stands(file, f))) for f in old.folders]
    return edits.decide(edits.placing(plan, kept), edits.rejected_paths(old), "rejected")


def is_extra(file: PlannedFile) -> bool:
    """Whether the user asked for this apart from sorting: a spare copy set aside, or a filed one renamed."""
    return bool(parent_of(file.path)) and (file.origin == "duplicate" or file.in_place)


def adopt(mine: Plan, theirs: Plan, common: Plan) -> Plan:
    """Mine with what another review has decided since `common`. Where both have, a rejection or mine wins."""
    before, my_wishes, their_wishes = _wishes(common), _wishes(mine), _wishes(theirs)
    known = {folder.name for folder in common.folders if folder.chosen}

    def is_news(file: PlannedFile) -> bool:
        was, my_wish = before.get(file.path), my_wishes.get(file.path)
        i_decided = my_wish is not None and my_wish != was and my_wish[0] != "pending"
        return their_wishes.get(file.path) != was and (not i_decided or file.decision == "rejected")

    news = [
        folder._replace(files=files)
        for folder in theirs.folders
        if (files := tuple(filter(is_news, folder.files))) or (folder.chosen and folder.name not in known)
    ]
    return edits.placing(mine, news) if news else mine


def _wishes(plan: Plan) -> dict[str, tuple[str, str, str | None]]:
    return {
        file.path: (file.decision, folder.name, file.new_name if file.name_chosen else None)
        for folder in plan.folders
        for file in folder.files
        if file.decision != "pending" or file.name_chosen or folder.chosen
    }


def _successors(old: Plan, new: Plan) -> dict[str, str]:
    """The name that each fresh folder inherits."""
    fresh = {file.path: folder for folder in new.folders for file in folder.files}
    kept = [f for f in old.folders if f.chosen or any(file.decision == "accepted" for file in f.files)]
    overlaps = Counter(
        (folder.name, fresh[file.path].name)
        for folder in kept
        for file in folder.files
        if file.path in fresh
        and file.decision != "rejected"
        and folder.name
        and not (fresh[file.path].existing or fresh[file.path].chosen)
    )
    successors: dict[str, str] = {}
    old_sizes, new_sizes = ({folder.name: len(folder.files) for folder in p.folders} for p in (old, new))
    for (name, successor), shared in overlaps.most_common():
        alike = 2 * shared > min(old_sizes[name], new_sizes[successor])
        if alike and successor not in successors and name not in successors.values():
            successors[successor] = name
    return successors
