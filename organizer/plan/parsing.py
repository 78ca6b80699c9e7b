"""Reading a plan's JSON, which a person or a script may have edited."""

import json
import re
from typing import get_args

import msgspec

from organizer.errors import PlanError
from organizer.model import Alternative, Decision, Folder, Left, Plan, PlannedFile
from organizer.model.paths import name_of, parent_of
from organizer.model.plans import LeftCode, Origin, Renaming

_DECISIONS: dict[str, Decision] = {decision: decision for decision in get_args(Decision)}
_COPY_NUMBER = re.compile(r" \((\d{1,6})\)")
# Plans that 0.1.0 wrote have only the sentence.
_CODE_BY_REASON = {Left.in_place("").reason: Left.in_place("").code}


class _Scored(msgspec.Struct, gc=False):
    folder: str
    score: float = 0.0


class _File(msgspec.Struct, gc=False):
    path: str
    decision: str = "pending"
    confidence: float | None = None
    origin: Origin | None = None
    target: str = ""
    stamp: str = ""
    title: str = ""
    why: tuple[str, ...] = ()
    alternatives: tuple[_Scored, ...] = ()
    proposed: str | None = None
    new_name: str = ""
    name_chosen: bool = False
    copy_number: int | None = None
    leader: str | None = msgspec.field(default=None, name="with")


class _Folder(msgspec.Struct, gc=False):
    name: str
    files: tuple[_File, ...] = ()
    existing: bool = False
    chosen: bool = False
    terms: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()


class _Left(msgspec.Struct, gc=False):
    path: str
    reason: str = ""
    code: LeftCode | None = None
    title: str = ""
    guesses: tuple[_Scored, ...] = ()


class _Versioned(msgspec.Struct):
    version: int


class _Plan(_Versioned):
    folders: tuple[_Folder, ...]
    root: str = ""
    left: tuple[_Left, ...] = ()
    warnings: tuple[str, ...] = ()
    regroup: bool = False
    only: tuple[str, ...] | None = None
    k: int | None = None
    into: tuple[str, ...] = ()
    rename: Renaming | None = None
    next: tuple[str, ...] = ()
    questions: int = 0


def parse(data: bytes | bytearray | str, version: int) -> Plan:
    try:
        # Unlike msgspec's decoder, this one takes UTF-16, and the lone surrogates of undecodable names.
        top = json.loads(data)
        if (found := msgspec.convert(top, _Versioned).version) != version:
            raise PlanError(f"The plan has version {found}, and this docorg reads version {version}.")
        written = msgspec.convert(top, _Plan)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise PlanError(f"The plan is malformed: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise PlanError(
            f"The plan is not valid JSON ({error}). Make one with `docorg plan DIR --json`."
        ) from error
    left = (
        Left(
            e.path,
            e.reason,
            e.code or _CODE_BY_REASON.get(e.reason, "protected"),
            _alternatives(e.guesses),
            e.title,
        )
        for e in written.left
    )
    return Plan(
        root=written.root,
        folders=tuple(map(_folder, written.folders)),
        left=tuple(left),
        warnings=written.warnings,
        regroup=written.regroup,
        only=written.only,
        k=written.k,
        into=written.into,
        rename=written.rename,
        next=written.next,
        questions=written.questions,
    )


def _folder(written: _Folder) -> Folder:
    name = written.name.removesuffix("/") or written.name
    leaders = {entry.path: entry for entry in written.files if entry.leader is None}
    companions: dict[str, list[str]] = {}
    entries = []
    for entry in written.files:
        leader = leaders.get(entry.leader or "")
        # A companion that was edited to differ stays a line of its own, so that the conflict is seen.
        if leader and _decision(entry) in ("pending", _decision(leader)):
            companions.setdefault(leader.path, []).append(entry.path)
        else:
            entries.append(entry)
    files = [_file(entry, name, tuple(companions.get(entry.path, ()))) for entry in entries]
    if companions:
        _check_companions(written.files, files)
    return Folder(name, written.existing, written.terms, tuple(files), written.chosen, written.other_names)


def _check_companions(written: tuple[_File, ...], files: list[PlannedFile]) -> None:
    """A companion's name follows its leader's, so an edit of its own target cannot be honoured."""
    entries = {entry.path: entry for entry in written}
    for file in (file for file in files if file.companions):
        leader = entries[file.path]
        unedited = file._replace(new_name=leader.new_name, copy_number=leader.copy_number or 1)
        for (path, now), (_, before) in zip(file.moves[1:], unedited.moves[1:], strict=True):
            if name_of(entries[path].target) not in ("", name_of(now), name_of(before)):
                raise PlanError(f"{path} is named after {file.path}. Change that file's target instead.")


def _file(entry: _File, folder: str, companions: tuple[str, ...]) -> PlannedFile:
    decision = _decision(entry)
    file = PlannedFile(
        path=entry.path,
        confidence=float(decision == "accepted") if entry.confidence is None else entry.confidence,
        decision=decision,
        folder=folder,
        stamp=entry.stamp,
        title=entry.title,
        why=entry.why,
        alternatives=_alternatives(entry.alternatives),
        companions=companions,
        origin=entry.origin or ("topic" if decision == "pending" or entry.confidence else "user"),
        new_name=entry.new_name,
        name_chosen=entry.name_chosen,
        copy_number=int(bool(entry.target)) if entry.copy_number is None else entry.copy_number,
    )
    if not entry.target or entry.target == file.target:
        return file
    if entry.leader is not None:
        return file._replace(copy_number=0)
    if parent_of(entry.target) not in (folder, entry.proposed) or entry.target.startswith("/"):
        raise PlanError(
            f"The target of {entry.path} is not in its folder, {folder}. To send it elsewhere, "
            "move its entry to another folder, or change the folder's name."
        )
    file = _with_name(
        file, name_of(entry.target), numbered_by_docorg=entry.origin is None and bool(entry.stamp)
    )
    return file if parent_of(entry.target) == folder else file._replace(copy_number=0)


def _with_name(file: PlannedFile, name: str, numbered_by_docorg: bool) -> PlannedFile:
    """`name` is from the target. Where docorg would not have written it, the user did."""
    # 0.1.0 wrote no `origin`, and a clash's number only in the target.
    numbers = map(int, _COPY_NUMBER.findall(name)[-1:] if numbered_by_docorg else ())
    for option in (file, *(file._replace(copy_number=number) for number in numbers)):
        if name_of(option.target) == name:
            return option
    if not name:
        raise PlanError(f"The target of {file.path} has no file name.")
    return file._replace(new_name="" if name == name_of(file.path) else name, name_chosen=True, copy_number=1)


def _decision(entry: _File) -> Decision:
    if found := _DECISIONS.get(entry.decision) or _DECISIONS.get(entry.decision.strip().lower()):
        return found
    raise PlanError(
        f"The decision for {entry.path} is {entry.decision!r}. Write one of: {', '.join(_DECISIONS)}."
    )


def _alternatives(written: tuple[_Scored, ...]) -> tuple[Alternative, ...]:
    return tuple([Alternative(other.folder, other.score) for other in written])
