"""A plan as JSON, one file to a line so that it can be edited by hand."""

from collections.abc import Callable, Iterable
from typing import IO, Any

from organizer.errors import PlanError
from organizer.model import Alternative, Folder, Left, Plan, PlannedFile
from organizer.plan.edits import owning
from organizer.text.json_text import to_json

VERSION = 1
# Some 3 million moves.
LARGEST_PLAN = 1_000_000_000


def dumps(plan: Plan, write_folder: Callable[[Folder], str] | None = None) -> str:
    head = {
        "version": VERSION,
        "root": plan.root,
        "regroup": plan.regroup,
        "only": plan.only,
        "k": plan.k,
        "into": plan.into,
        "rename": plan.rename,
        "warnings": plan.warnings,
    }
    folders = _lines(map(write_folder or folder_json, plan.folders), " ")
    left = _lines(map(_left_json, plan.left), " ")
    order = to_json({"questions": plan.questions, "next": plan.next})
    return f'{to_json(head)[:-1]},\n "folders": {folders},\n "left": {left},\n {order[1:]}'


def folder_json(folder: Folder) -> str:
    head = {
        "name": folder.name,
        "existing": folder.existing,
        "chosen": folder.chosen,
        "terms": folder.terms,
        "other_names": folder.other_names,
    }
    files = (to_json(entry) for file in owning(folder).files for entry in _file_entries(file))
    return f'{to_json(head)[:-1]}, "files": {_lines(files, "  ")}}}'


def load(file: IO[bytes]) -> Plan:
    data = bytearray()
    while chunk := file.read(1 << 22):
        data += chunk
        if len(data) > LARGEST_PLAN:
            raise PlanError(f"The plan is larger than the limit of {LARGEST_PLAN // 10**6:,} MB.")
    return loads(data)


def loads(data: bytes | bytearray | str) -> Plan:
    from organizer.plan.parsing import parse

    return parse(data, VERSION)


def _lines(items: Iterable[str], indent: str) -> str:
    joined = f",\n{indent} ".join(items)
    return f"[\n{indent} {joined}\n{indent}]" if joined else "[]"


def _scored(folders: tuple[Alternative, ...]) -> list[dict[str, Any]]:
    return [{"folder": name, "score": score} for name, score in folders]


def _left_json(entry: Left) -> str:
    guesses = {"guesses": _scored(entry.guesses)} if entry.guesses else {}
    title = {"title": entry.title} if entry.title else {}
    return to_json({"path": entry.path, "reason": entry.reason, "code": entry.code, **title, **guesses})


def _file_entries(file: PlannedFile) -> Iterable[dict[str, Any]]:
    common = {
        "confidence": file.confidence,
        "decision": file.decision,
        "confident": file.confident,
        "origin": file.origin,
    }
    entry = {
        "path": file.path,
        **common,
        "target": file.target,
        "title": file.title,
        "why": file.why,
        "alternatives": _scored(file.alternatives),
        "stamp": file.stamp,
        "proposed": file.folder,
    }
    if file.new_name:
        entry["new_name"] = file.new_name
    if file.name_chosen:
        entry["name_chosen"] = True
    if file.copy_number != 1:
        entry["copy_number"] = file.copy_number
    yield entry
    for path, target in file.moves[1:] if file.companions else ():
        yield {"path": path, **common, "target": target, "with": file.path}
