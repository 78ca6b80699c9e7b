"""Turning a plan, which is untrusted, into the exact moves that the disk allows now."""

import os
from itertools import groupby
from pathlib import PureWindowsPath

from organizer.errors import PlanError
from organizer.model import (
    Accept,
    Decision,
    Folder,
    Move,
    Plan,
    PlannedFile,
    Preview,
    Skipped,
    ancestors,
    name_of,
    parent_of,
    stamp_of,
)
from organizer.plan.edits import accept as accept_pending
from organizer.plan.edits import owning
from organizer.plan.places import Places, clash
from organizer.scan.layout import Layout
from organizer.scan.walk import Tree
from organizer.text.filenames import name_key

_ODD_PARTS = frozenset({"", ".", ".."})


def preview(plan: Plan, layout: Layout, accept: Accept | None = None) -> Preview:
    plan = plan._replace(folders=tuple(map(owning, plan.folders)))
    _check(plan, layout.tree)
    places = Places(layout)
    plan = accept_pending(plan, accept) if accept else plan
    wishes = {file.path: (folder.name, file.decision) for folder in plan.folders for file in folder.files}
    skipped: list[Skipped] = []
    going: dict[str, list[PlannedFile]] = {}
    claimed: set[str] = set()
    for folder in plan.folders:
        accepted = [file for file in folder.files if file.decision == "accepted"]
        name = places.as_on_disk(folder.name)
        if accepted:
            places.check_name(name)
        for file in accepted:
            if file.new_name:
                places.check_file_name(file.path, file.new_name)
            if file.path in claimed or _changes_nothing(file, name) or _has_arrived(file, layout.tree):
                continue
            unit = layout.unit(file.path)
            if (
                reason := _obstacle(file, layout)
                or layout.why_closed(name)
                or _dissent(unit, folder.name, wishes)
            ):
                skipped.append(Skipped(file.path, reason))
                continue
            claimed.update(unit)
            going.setdefault(name, []).append(places.with_companions(file))
    moves: list[Move] = []
    for name, files in going.items():
        taken = set(places.listing(name))
        for file in places.with_free_names_in(Folder(name, files=tuple(files))).files:
            pairs = file.moves
            if occupied := clash(file, taken):
                skipped.append(Skipped(file.path, f"another file is at {occupied}"))
            elif (
                file.companions
                and name_of(file.target) != name_of(file.path)
                and layout.keeps_name(file.path)
            ):
                skipped.append(
                    Skipped(file.path, f"its name is taken in {name}, and a new one would break its links")
                )
            else:
                taken.update(name_key(name_of(target)) for _, target in pairs)
                number = len(moves)
                moves += [_move(layout.tree, source, target, number) for source, target in pairs]
    used = {level for folder in {parent_of(move.target) for move in moves} for level in ancestors(folder)}
    new_folders = tuple(sorted(folder for folder in used if not places.exists(folder)))
    return Preview(tuple(moves), new_folders, tuple(skipped), layout.warnings)


def as_shown(shown: Preview, current: Preview) -> Preview:
    """The moves that the user confirmed and that are still just what would happen."""
    if shown == current:
        return current
    before, now = _units(shown), _units(current)
    moves = [move for key, unit in now.items() if key in before for move in unit]
    reasons = dict(shown.skipped) | dict(current.skipped)
    for unit in (unit for key, unit in before.items() if key not in now):
        reasons.setdefault(unit[0].source, "it, or its new place, changed after the preview")
    moving = {move.source for move in moves}
    skipped = tuple(Skipped(path, reason) for path, reason in reasons.items() if path not in moving)
    return current._replace(moves=tuple(moves), skipped=skipped)


def _units(preview: Preview) -> dict[tuple[tuple[str, ...], ...], list[Move]]:
    units = (list(members) for _, members in groupby(preview.moves, key=lambda move: move.unit))
    return {tuple((move.source, move.target, move.stamp) for move in unit): unit for unit in units}


def _move(tree: Tree, source: str, target: str, unit: int) -> Move:
    if stat := tree.files.get(source):
        return Move(source, target, stamp_of(stat[0], stat[1]), unit, "moving", "", stat[3])
    return Move(source, target, "", unit)


def _changes_nothing(file: PlannedFile, folder: str) -> bool:
    return parent_of(file.path) == folder and file.new_name in ("", name_of(file.path))


def _has_arrived(file: PlannedFile, tree: Tree) -> bool:
    """Whether an earlier run of the same plan has made this move."""
    return file.path not in tree.files and bool(file.stamp) and _stamp(tree, file.target) == file.stamp


def _stamp(tree: Tree, path: str) -> str:
    return stamp_of(*tree.files[path][:2]) if path in tree.files else ""


def _obstacle(file: PlannedFile, layout: Layout) -> str:
    tree = layout.tree
    if reason := layout.why_stays(file.path):
        return reason
    if file.path not in tree.files:
        return "a folder, not a file" if file.path in tree.folders else "no longer there"
    return "changed since the plan was made" if file.stamp and file.stamp != _stamp(tree, file.path) else ""


def _dissent(unit: tuple[str, ...], folder: str, wishes: dict[str, tuple[str, Decision]]) -> str:
    for path in unit if len(unit) > 1 else ():
        where, decision = wishes.get(path, (folder, "pending"))
        if decision == "rejected" or (decision == "accepted" and where != folder):
            fate = "rejected" if decision == "rejected" else "sent elsewhere"
            return f"belongs with {name_of(path)}, which is {fate}"
    return ""


def _check(plan: Plan, tree: Tree) -> None:
    if plan.root and os.path.realpath(plan.root) != str(tree.root):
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
