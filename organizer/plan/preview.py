"""Turning a plan, which is untrusted, into the exact moves that the disk allows now."""

import os
from collections.abc import Callable
from itertools import groupby
from pathlib import PureWindowsPath

from organizer.errors import PlanError
from organizer.model import (
    Accept,
    Folder,
    Move,
    Plan,
    PlannedFile,
    Preview,
    Skipped,
    ancestors,
    name_of,
    parent_of,
)
from organizer.model.obstacles import Cause, Obstacle
from organizer.moves.gate import Gate
from organizer.plan import edits
from organizer.plan.places import Places
from organizer.plan.spares import last_copies
from organizer.plan.spelling import one_spelling
from organizer.scan.layout import Layout
from organizer.scan.walk import Tree

_ODD_PARTS = frozenset({"", ".", ".."})


def preview(
    plan: Plan, layout: Layout, accept: Accept | None, read_as_secret: Callable[[str], bool]
) -> Preview:
    plan = plan._replace(folders=tuple(map(edits.owning, plan.folders)))
    check_plan(plan, layout.tree)
    places, gate = Places(layout), Gate(layout, read_as_secret=read_as_secret)
    plan = edits.accept(plan, accept) if accept else plan
    wishes = {file.path: file for file in plan.files()}
    last = last_copies(plan, layout.tree)
    skipped: list[Skipped] = []
    for name, files in _going(plan, places).items():
        for file in places.with_free_names_in(Folder(name, files=tuple(files))).files:
            needed = Obstacle(Cause.LAST_COPY) if file.path in last else None
            if obstacle := needed or _dissent(file, wishes) or gate.admit(file.moves, file.stamp):
                skipped.append(Skipped(file.path, str(obstacle)))
    used = {
        level for folder in {parent_of(move.target) for move in gate.moves} for level in ancestors(folder)
    }
    new_folders = tuple(sorted(folder for folder in used if not places.exists(folder)))
    return Preview(tuple(gate.moves), new_folders, tuple(skipped), layout.warnings)


def _going(plan: Plan, places: Places) -> dict[str, list[PlannedFile]]:
    """The accepted files by folder, one for each unit, with the companions that they have now."""
    going: dict[str, list[PlannedFile]] = {}
    claimed: dict[str, str] = {}
    spelt = one_spelling(places.as_on_disk(folder.name) for folder in plan.folders)
    for folder in plan.folders:
        accepted = [file for file in folder.files if file.decision == "accepted"]
        name = spelt[places.as_on_disk(folder.name)]
        if accepted:
            places.check_name(name)
        for file in sorted(accepted, key=lambda file: not file.new_name):
            if file.new_name:
                places.check_file_name(file.path, file.new_name)
            if (
                claimed.get(file.path) == name
                or _changes_nothing(file, name)
                or _has_arrived(file, places.layout.tree)
            ):
                continue
            file = places.with_companions(file)
            claimed.update(dict.fromkeys(file.companions, name))
            going.setdefault(name, []).append(file)
    return going


def as_shown(shown: Preview, current: Preview) -> Preview:
    """The moves that the user confirmed and that are still just what would happen."""
    if shown == current:
        return current
    before, now = _units(shown), _units(current)
    moves = [move for key, unit in now.items() if key in before for move in unit]
    reasons = dict(shown.skipped) | dict(current.skipped)
    for unit in (unit for key, unit in before.items() if key not in now):
        reasons.setdefault(unit[0].source, str(Obstacle(Cause.CHANGED_AFTER_PREVIEW)))
    moving = {move.source for move in moves}
    skipped = tuple(Skipped(path, reason) for path, reason in reasons.items() if path not in moving)
    return current._replace(moves=tuple(moves), skipped=skipped)


def _units(preview: Preview) -> dict[tuple[tuple[str, ...], ...], list[Move]]:
    units = (list(members) for _, members in groupby(preview.moves, key=lambda move: move.unit))
    return {tuple((move.source, move.target, move.stamp) for move in unit): unit for unit in units}


def _changes_nothing(file: PlannedFile, folder: str) -> bool:
    return parent_of(file.path) == folder and file.new_name in ("", name_of(file.path))


def _has_arrived(file: PlannedFile, tree: Tree) -> bool:
    """Whether an earlier run of the same plan has made this move."""
    there = None if file.path in tree.files else tree.files.get(file.target)
    return there is not None and there.stamp == file.stamp


def _dissent(file: PlannedFile, wishes: dict[str, PlannedFile]) -> Obstacle | None:
    for path in file.companions:
        wish = wishes.get(path)
        if wish and wish.decision == "rejected":
            return Obstacle(Cause.COMPANION_REJECTED, name_of(path))
        if wish and wish.decision == "accepted" and wish.folder != wishes[file.path].folder:
            return Obstacle(Cause.COMPANION_ELSEWHERE, name_of(path))
    return None


def check_plan(plan: Plan, tree: Tree) -> None:
    if plan.root and not _is_same_folder(plan.root, tree):
        raise PlanError(
            f"This plan was made for {plan.root}, not {tree.root}. Make a new one with `docorg plan`."
        )
    seen: set[str] = set()
    for folder in plan.folders:
        if folder.name:
            _check_inside(folder.name, tree)
        for file in folder.files:
            if file.path in seen:
                raise PlanError(f"The plan lists {file.path} twice. Keep one of the two.")
            seen.add(file.path)
            if file.path not in tree.files:
                _check_inside(file.path, tree)
            if file.new_name:
                _check_inside(file.target, tree)
                if name_of(file.target)[0] == "." != name_of(file.path)[0]:
                    raise PlanError(f"The target {file.target} would hide the file. Nothing was moved.")


def _is_same_folder(root: str, tree: Tree) -> bool:
    try:
        return os.path.samefile(root, tree.root)
    except (OSError, ValueError):
        return False


def _check_inside(path: str, tree: Tree) -> None:
    odd = not _ODD_PARTS.isdisjoint(path.split("/")) or "\0" in path
    if odd or (os.name == "nt" and (":" in path or PureWindowsPath(path).as_posix() != path)):
        raise PlanError(f"{path!r} is not a plain path inside {tree.root}. Nothing was moved.")
    try:
        real = os.path.realpath(os.path.join(tree.root, path))
    except (ValueError, OSError) as error:
        raise PlanError(f"{path!r} is not a valid path. Nothing was moved.") from error
    if not real.startswith(os.path.join(tree.root, "")):
        raise PlanError(f"{path} leads outside {tree.root} through a link. Nothing was moved.")
