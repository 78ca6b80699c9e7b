"""A plan as JSON, one file to a line so that it can be edited by hand."""

import json
from collections.abc import Callable, Iterable
from typing import IO, Any, TypeVar, get_args

from organizer.errors import PlanError
from organizer.model import Alternative, Decision, Folder, Plan, PlannedFile, Skipped, parent_of
from organizer.plan.places import moves_of
from organizer.text.json_text import to_json

VERSION = 1
# Some 3 million moves.
LARGEST_PLAN = 1_000_000_000

Value = TypeVar("Value")
_DECISIONS = get_args(Decision)


def dumps(plan: Plan, write_folder: Callable[[Folder], str] | None = None) -> str:
    head = {
        "version": VERSION,
        "root": plan.root,
        "regroup": plan.regroup,
        "only": plan.only,
        "warnings": plan.warnings,
    }
    folders = _lines(map(write_folder or folder_json, plan.folders), " ")
    left = _lines((to_json(entry._asdict()) for entry in plan.left), " ")
    return f'{to_json(head)[:-1]},\n "folders": {folders},\n "left": {left}}}'


def _lines(items: Iterable[str], indent: str) -> str:
    joined = f",\n{indent} ".join(items)
    return f"[\n{indent} {joined}\n{indent}]" if joined else "[]"


def folder_json(folder: Folder) -> str:
    head = {"name": folder.name, "existing": folder.existing, "chosen": folder.chosen, "terms": folder.terms}
    files = (to_json(entry) for file in folder.files for entry in _file_entries(file))
    return f'{to_json(head)[:-1]}, "files": {_lines(files, "  ")}}}'


def _file_entries(file: PlannedFile) -> Iterable[dict[str, Any]]:
    common = {"confidence": file.confidence, "decision": file.decision, "confident": file.confident}
    yield {
        "path": file.path,
        **common,
        "target": file.target,
        "title": file.title,
        "why": file.why,
        "alternatives": [{"folder": name, "score": score} for name, score in file.alternatives],
        "stamp": file.stamp,
        "proposed": parent_of(file.target),
    }
    for path, target in moves_of(file)[1:] if file.companions else ():
        yield {"path": path, **common, "target": target, "with": file.path}


def load(file: IO[bytes]) -> Plan:
    data = bytearray()
    while chunk := file.read(1 << 22):
        data += chunk
        if len(data) > LARGEST_PLAN:
            raise PlanError(f"The plan is larger than the limit of {LARGEST_PLAN // 10**6:,} MB.")
    return loads(data)


def loads(data: bytes | bytearray | str) -> Plan:
    try:
        top = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise PlanError(
            f"The plan is not valid JSON ({error}). Make one with `docorg plan DIR --json`."
        ) from error
    if (version := _get(top, "version", int)) != VERSION:
        raise PlanError(f"The plan has version {version}, and this docorg reads version {VERSION}.")
    return Plan(
        _get(top, "root", str, ""),
        tuple(map(_folder, _get(top, "folders", list))),
        tuple(Skipped(_get(e, "path", str), _get(e, "reason", str, "")) for e in _get(top, "left", list, [])),
        _strings(top, "warnings"),
        _get(top, "regroup", bool, False),
        None if top.get("only") is None else _strings(top, "only"),
    )


def _folder(entry: object) -> Folder:
    entries = _get(entry, "files", list)
    files = list(map(_file, entries))
    rows = {file.path: row for row, file in enumerate(files)}
    folded = set()
    name = _get(entry, "name", str).removesuffix("/")
    for row, written in enumerate(entries):
        if (
            files[row].target
            and "with" not in written
            and parent_of(files[row].target) not in (name, written.get("proposed"))
        ):
            raise PlanError(
                f"The target of {files[row].path} is not in its folder, {name}. To send it elsewhere, "
                "move its entry to another folder, or change the folder's name."
            )
        leader = rows.get(_get(written, "with", str)) if "with" in written else None
        # A companion that was edited to differ stays a line of its own, so that the conflict is seen.
        if (
            leader is not None
            and "with" not in entries[leader]
            and files[row].decision in ("pending", files[leader].decision)
        ):
            files[leader] = files[leader]._replace(companions=(*files[leader].companions, files[row].path))
            folded.add(row)
    return Folder(
        name,
        _get(entry, "existing", bool, False),
        _strings(entry, "terms"),
        tuple(file for row, file in enumerate(files) if row not in folded),
        _get(entry, "chosen", bool, False),
    )


def _file(entry: object) -> PlannedFile:
    path, decision = _get(entry, "path", str), _get(entry, "decision", str, "pending").strip().lower()
    if decision not in _DECISIONS:
        raise PlanError(f"The decision for {path} is {decision!r}. Write one of: {', '.join(_DECISIONS)}.")
    others = _get(entry, "alternatives", list, [])
    return PlannedFile(
        path,
        _get(entry, "confidence", float, 0.0),
        decision,  # type: ignore[arg-type]
        _get(entry, "target", str, ""),
        _get(entry, "stamp", str, ""),
        _get(entry, "title", str, ""),
        _strings(entry, "why"),
        tuple(
            [Alternative(_get(other, "folder", str), _get(other, "score", float, 0.0)) for other in others]
        ),
    )


def _strings(entry: object, key: str) -> tuple[str, ...]:
    values = _get(entry, key, list, [])
    if not set(map(type, values)) <= {str}:
        raise PlanError(f'The plan is malformed: "{key}" must be a list of strings.')
    return tuple(values)


def _get(entry: Any, key: str, kind: type[Value], default: Value | None = None) -> Value:
    value = entry.get(key, default) if type(entry) is dict else None
    if type(value) is kind:
        return value
    if kind is float and type(value) is int and 0 <= value <= 1:
        return float(value)  # type: ignore[return-value]
    raise PlanError(f'The plan is malformed: expected "{key}" of type {kind.__name__} in {repr(entry)[:80]}.')
