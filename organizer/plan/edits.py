"""Edits of a plan. Each returns a new plan, and none loses or repeats a file.

Folders are a tree: an edit of `a` covers `a/b`.
"""

from collections.abc import Callable, Collection, Iterable
from operator import attrgetter

from organizer.errors import PlanError
from organizer.model import Accept, Alternative, Decision, Folder, Left, Move, Plan, PlannedFile
from organizer.model.paths import is_within, joined, name_of, parent_of
from organizer.plan.spelling import one_spelling

_path, _folder = attrgetter("path"), attrgetter("folder")


def decide(plan: Plan, paths: Collection[str], decision: Decision) -> Plan:
    """A path that ends in `/` stands for every file planned for that folder and those inside it."""
    chosen = set(paths)
    for folder in [path[:-1] for path in chosen if path.endswith("/")]:
        chosen.update(file.path for file in files_within(plan, folder))
    return changing(plan, chosen, lambda file: file._replace(decision=decision))


def accept(
    plan: Plan, which: Accept = "all", among: Collection[str] | None = None, *, folder: str = ""
) -> Plan:
    """Accept pending moves, by default those of every folder. Rejected ones stay rejected."""
    pending = (file for file in files_within(plan, folder) if file.decision == "pending")
    paths = [file.path for file in pending if which == "all" or file.confident]
    return decide(plan, paths if among is None else [path for path in paths if path in among], "accepted")


def move_to(plan: Plan, paths: Collection[str], name: str) -> Plan:
    """Send files to a folder, new or not, and accept that. They need not be in the plan yet."""
    files = tuple(
        file._replace(decision="accepted", confidence=1.0, why=(), alternatives=(), origin="user")
        for file in _leaders(plan, paths)
    )
    return placing(plan, [Folder(name, files=files, chosen=bool(name))])


def rename_file(plan: Plan, path: str, name: str) -> Plan:
    """Give a file a name, or with "" let it keep its own. One that was staying is renamed where it is."""
    [file] = _leaders(plan, [path])
    file = file._replace(new_name="" if name == name_of(file.path) else name, name_chosen=True, copy_number=0)
    return placing(plan, [Folder(file.folder, files=(file,))])


def keep_in_place(plan: Plan, paths: Collection[str]) -> Plan:
    """Accept the files' new names, without the move."""
    files = (f._replace(decision="accepted", confidence=1.0, origin="user") for f in _leaders(plan, paths))
    return placing(plan, (Folder(parent_of(file.path), files=(file,)) for file in files))


def add_folders(plan: Plan, names: Iterable[str]) -> Plan:
    return with_folders(plan, (Folder(name, chosen=True) for name in names))


def remove_folder(plan: Plan, name: str) -> Plan:
    """Only folders that hold nothing go."""
    kept = tuple(folder for folder in plan.folders if folder.files or not is_within(folder.name, name))
    return plan._replace(folders=kept, into=tuple(each for each in plan.into if not is_within(each, name)))


def rename(plan: Plan, old: str, new: str) -> Plan:
    """Renaming to another folder's name merges the two. No folder on the disk is renamed."""
    if not old or not any(is_within(folder.name, old) for folder in plan.folders):
        raise PlanError(f"The plan has no folder named {old}.")
    names = {
        f.name: joined(new, f.name[len(old) + 1 :]).rstrip("/")
        for f in plan.folders
        if is_within(f.name, old)
    }
    return with_folder_names(plan, names, chosen=set(names))


def merge(plan: Plan, source: str, into: str) -> Plan:
    return rename(plan, source, into)


def with_folder_names(plan: Plan, names: dict[str, str], chosen: Collection[str]) -> Plan:
    """Rename just these folders. Those in `chosen`, by their old names, become the user's."""

    def redirected(others: tuple[Alternative, ...], own: str | None) -> tuple[Alternative, ...]:
        best: dict[str, float] = {}
        for other in others:
            best.setdefault(names.get(other.folder, other.folder), other.score)
        return tuple(Alternative(folder, score) for folder, score in best.items() if folder != own)

    def renamed(folder: Folder) -> Folder:
        name = names.get(folder.name, folder.name)
        files = (
            file._replace(alternatives=redirected(file.alternatives, name))
            if any(other.folder in names or other.folder == name for other in file.alternatives)
            else file
            for file in folder.files
        )
        return folder._replace(name=name, files=tuple(files), chosen=folder.chosen or folder.name in chosen)

    left = (e._replace(guesses=redirected(e.guesses, None)) if e.guesses else e for e in plan.left)
    into = dict.fromkeys(names.get(name, name) for name in plan.into)
    rest = plan._replace(folders=(), left=tuple(left), into=tuple(into))
    return with_folders(rest, map(renamed, plan.folders))


def replace_folder(plan: Plan, name: str, parts: list[Folder]) -> Plan:
    """Put `parts` where the folder stood. It keeps any of its files that they do not hold."""
    at = next(n for n, folder in enumerate(plan.folders) if is_within(folder.name, name))
    rest = _emptied(plan, {file.path for part in parts for file in part.files})
    after = (folder for folder in rest.folders[at:] if folder.files or not is_within(folder.name, name))
    return with_folders(rest._replace(folders=rest.folders[:at]), [*parts, *after])


def after_moves(plan: Plan, moves: Collection[Move]) -> Plan:
    """What is left to review. A regrouping plan must not take the moved files for new arrivals."""
    rest = without(plan, {move.source for move in moves})
    filled = {parent_of(move.target) for move in moves}
    arrived = tuple(Left.in_place(move.target) for move in moves if plan.regroup and "/" in move.target)
    folders = tuple(folder for folder in rest.folders if folder.files or folder.name not in filled)
    return rest._replace(folders=folders, left=rest.left + arrived)


def placing(plan: Plan, folders: Iterable[Folder]) -> Plan:
    """Put these folders' files into them, from wherever the plan had them. Folders keep their order."""
    folders = list(folders)
    paths = {path for folder in folders for file in folder.files for path in (file.path, *file.companions)}
    return with_folders(_emptied(plan, paths), folders)


def without(plan: Plan, paths: Collection[str]) -> Plan:
    return with_folders(_emptied(plan, set(paths)), ())


def with_folders(plan: Plan, folders: Iterable[Folder]) -> Plan:
    """Add folders; one whose name the plan has already adds its files to that. The user's spelling wins."""
    folders = [*plan.folders, *folders]
    spelt = one_spelling(f.name for f in sorted(folders, key=lambda f: (not f.existing, not f.chosen)))
    merged: dict[str, Folder] = {}
    for folder in folders:
        if (key := spelt[folder.name]) != folder.name:
            folder = folder._replace(name=key)
        if there := merged.get(key):
            folder = there._replace(
                files=by_confidence(there.files + folder.files) if folder.files else there.files,
                terms=there.terms or folder.terms,
                other_names=there.other_names or folder.other_names,
                chosen=there.chosen or folder.chosen,
            )
        merged[key] = folder
    return plan._replace(folders=tuple(owning(f) for f in merged.values() if f.files or f.chosen))


def owning(folder: Folder) -> Folder:
    """The folder with files that know it for theirs. Whether a newcomer's name is free there is not known."""
    name = folder.name
    if {name}.issuperset(map(_folder, folder.files)):
        return folder
    files = [f if f.folder == name else f._replace(folder=name, copy_number=0) for f in folder.files]
    return folder._replace(files=tuple(files))


def changing(plan: Plan, paths: set[str], change: Callable[[PlannedFile], PlannedFile]) -> Plan:
    """Folders that hold none of the paths stay the same objects, which spares redrawing and saving them."""
    folders = (
        folder
        if paths.isdisjoint(map(_path, folder.files))
        else folder._replace(files=tuple([change(f) if f.path in paths else f for f in folder.files]))
        for folder in plan.folders
    )
    return plan._replace(folders=tuple(folders))


def files_within(plan: Plan, name: str) -> list[PlannedFile]:
    return [file for folder in plan.folders if is_within(folder.name, name) for file in folder.files]


def rejected_paths(plan: Plan) -> set[str]:
    return {file.path for file in plan.files() if file.decision == "rejected"}


def find(plan: Plan, name: str) -> Folder:
    for folder in plan.folders:
        if folder.name == name:
            return folder
    raise PlanError(f"The plan has no folder named {name}.")


def by_confidence(files: Iterable[PlannedFile]) -> tuple[PlannedFile, ...]:
    return tuple(sorted(files, key=lambda file: (-file.confidence, file.path)))


def _leaders(plan: Plan, paths: Collection[str]) -> list[PlannedFile]:
    """The entries that move these paths, made where the plan has none."""
    planned = {}
    for folder in map(owning, plan.folders):
        planned.update({path: file for file in folder.files for path in (file.path, *file.companions)})
    found = (
        planned.get(path) or PlannedFile(path, decision="accepted", folder=parent_of(path)) for path in paths
    )
    return list({file.path: file for file in found}.values())


def _emptied(plan: Plan, paths: set[str]) -> Plan:
    folders = (
        folder
        if paths.isdisjoint(map(_path, folder.files))
        else folder._replace(files=tuple([file for file in folder.files if file.path not in paths]))
        for folder in plan.folders
    )
    return plan._replace(folders=tuple(folders), left=tuple(e for e in plan.left if e.path not in paths))
