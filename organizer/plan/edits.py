"""Edits of a plan. Each returns a new plan, and none loses or repeats a file."""

from collections import Counter
from collections.abc import Collection, Iterable
from operator import attrgetter

from organizer.errors import PlanError
from organizer.model import Accept, Alternative, Decision, Folder, Move, Plan, PlannedFile, Skipped
from organizer.text.filenames import name_key

IN_PLACE = "already in the folder that fits it"


def decide(
    plan: Plan, paths: Collection[str], decision: Decision, within: Collection[str] | None = None
) -> Plan:
    """Naming the folders that the files are `within` spares a look through the others."""
    chosen = set(paths)
    folders = (
        _decided(f, chosen, decision) if within is None or f.name in within else f for f in plan.folders
    )
    return plan._replace(folders=tuple(folders))


def accept(plan: Plan, which: Accept, among: Collection[str] | None = None) -> Plan:
    """Accept pending moves. Rejected ones stay rejected."""
    pending = (file for folder in plan.folders for file in folder.files if file.decision == "pending")
    paths = [file.path for file in pending if which == "all" or file.confident]
    return decide(plan, paths if among is None else [path for path in paths if path in among], "accepted")


def after_moves(plan: Plan, moves: Collection[Move]) -> Plan:
    """What is left to review. A regrouping plan must not take the moved files for new arrivals."""
    rest = without(plan, {move.source for move in moves})
    settled = tuple(Skipped(move.target, IN_PLACE) for move in moves if plan.regroup and "/" in move.target)
    return rest._replace(left=rest.left + settled)


def move_to(plan: Plan, paths: Collection[str], name: str) -> Plan:
    """Send files to a folder, new or not, and accept that. They need not be in the plan yet."""
    planned = {file.path: file for folder in plan.folders for file in folder.files}
    leaders = {companion: file.path for file in planned.values() for companion in file.companions}
    chosen = dict.fromkeys(leaders.get(path, path) for path in paths)
    files = [
        planned.get(path, PlannedFile(path))._replace(decision="accepted", confidence=1.0, why=())
        for path in chosen
    ]
    return with_folders(
        without(plan, chosen), [Folder(name, files=tuple(files), chosen=True)], keep_place=plan
    )


def rename(plan: Plan, old: str, new: str) -> Plan:
    """Renaming to another folder's name merges the two. No folder on the disk is renamed."""
    renamed = find(plan, old)._replace(name=new, chosen=True)
    if any(each.name != old and name_key(each.name) == name_key(new) for each in plan.folders):
        return merge(plan, old, new)
    return _redirected(
        plan._replace(folders=tuple(renamed if f.name == old else f for f in plan.folders)), old, new
    )


def merge(plan: Plan, source: str, into: str) -> Plan:
    moved = find(plan, source)
    rest = plan._replace(folders=tuple(folder for folder in plan.folders if folder is not moved))
    return _redirected(with_folders(rest, [moved._replace(name=into)]), source, into)


def replace_folder(plan: Plan, name: str, parts: Iterable[Folder]) -> Plan:
    at = plan.folders.index(find(plan, name))
    before = with_folders(plan._replace(folders=plan.folders[:at]), parts)
    return with_folders(before, plan.folders[at + 1 :])


def without(plan: Plan, paths: Collection[str]) -> Plan:
    folders = (
        f._replace(files=tuple(file for file in f.files if file.path not in paths)) for f in plan.folders
    )
    left = tuple(entry for entry in plan.left if entry.path not in paths)
    return plan._replace(folders=tuple(folder for folder in folders if folder.files), left=left)


def with_folders(plan: Plan, folders: Iterable[Folder], keep_place: Plan | None = None) -> Plan:
    """Add folders; one whose name the plan has already adds its files to that."""
    merged = {name_key(f.name): f._replace(files=()) for f in (keep_place.folders if keep_place else ())}
    merged |= {name_key(folder.name): folder for folder in plan.folders}
    for folder in folders:
        there = merged.get(key := name_key(folder.name))
        merged[key] = there._replace(files=by_confidence(there.files + folder.files)) if there else folder
    return plan._replace(folders=tuple(folder for folder in merged.values() if folder.files))


def carry_over(old: Plan, new: Plan) -> Plan:
    """A fresh plan with what the user decided in an earlier one.

    Accepted files keep their folder. The fresh folder that holds most of such a folder, or of one
    that the user named, takes its name.
    """
    fresh = {file.path: folder for folder in new.folders for file in folder.files}
    kept = [f for f in old.folders if f.chosen or any(file.decision == "accepted" for file in f.files)]
    overlaps = Counter(
        (folder.name, fresh[file.path].name)
        for folder in kept
        for file in folder.files
        if file.path in fresh and not (folder.existing or fresh[file.path].existing)
    )
    heirs: dict[str, str] = {}
    old_sizes, new_sizes = ({folder.name: len(folder.files) for folder in p.folders} for p in (old, new))
    for (name, heir), shared in overlaps.most_common():
        alike = 2 * shared > min(old_sizes[name], new_sizes[heir])
        if alike and heir not in heirs and name not in heirs.values():
            heirs[heir] = name
    chosen = {folder.name for folder in kept if folder.chosen}
    named = (
        f._replace(name=heirs[f.name], chosen=heirs[f.name] in chosen) if f.name in heirs else f
        for f in new.folders
    )
    plan = with_folders(new._replace(folders=()), named)
    accepted = [f._replace(files=tuple(x for x in f.files if x.decision == "accepted")) for f in kept]
    paths = {path for folder in accepted for file in folder.files for path in (file.path, *file.companions)}
    plan = with_folders(without(plan, paths), accepted, keep_place=plan)
    for heir, name in heirs.items():
        plan = _redirected(plan, heir, name) if heir != name else plan
    return decide(plan, rejected_paths(old), "rejected")


def rejected_paths(plan: Plan) -> set[str]:
    return {file.path for folder in plan.folders for file in folder.files if file.decision == "rejected"}


def find(plan: Plan, name: str) -> Folder:
    for folder in plan.folders:
        if folder.name == name:
            return folder
    raise PlanError(f"The plan has no folder named {name}.")


def by_confidence(files: Iterable[PlannedFile]) -> tuple[PlannedFile, ...]:
    return tuple(sorted(files, key=lambda file: (-file.confidence, file.path)))


def _decided(folder: Folder, paths: set[str], decision: Decision) -> Folder:
    if paths.isdisjoint(map(attrgetter("path"), folder.files)):
        return folder
    files = [PlannedFile(f[0], f[1], decision, *f[3:]) if f.path in paths else f for f in folder.files]
    return folder._replace(files=tuple(files))


def _redirected(plan: Plan, old: str, new: str) -> Plan:
    def redirect(file: PlannedFile) -> PlannedFile:
        if all(other.folder != old for other in file.alternatives):
            return file
        others = (
            Alternative(new, other.score) if other.folder == old else other for other in file.alternatives
        )
        return file._replace(alternatives=tuple(others))

    return plan._replace(folders=tuple(f._replace(files=tuple(map(redirect, f.files))) for f in plan.folders))
