"""Commands that move files, and their history."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from organizer.cli import options
from organizer.cli.output import confirm, say, say_all, show, show_json
from organizer.model import UNFINISHED, Accept, Move, Outcome, Run, Skipped, name_of
from organizer.moves.summary import account, by_destination, old_and_new, question
from organizer.text.display import counted

if TYPE_CHECKING:
    from organizer.api import Organizer

# A range of runs is spelt out, and no journal has more.
LONGEST_RANGE = 100_000


@click.command()
@options.folder
@click.argument("plan_file", metavar="PLAN", type=options.PLAN)
@click.option("--accept", type=click.Choice(["all", "confident"]), help="Also move these pending files.")
@options.yes
@options.as_json
def apply(folder: str, plan_file: str, accept: Accept | None, yes: bool, as_json: bool) -> int:
    """Move the accepted files of a saved plan.

    PLAN holds the output of `docorg plan DIR --json`, perhaps edited; - is standard input.
    """
    plan, shown = options.read_plan(plan_file), None
    if not yes:
        with options.opened(folder) as organizer:
            shown = organizer.preview(plan, accept)
        if shown.moves:
            say_all([*_listing(shown.moves, shown.skipped, shown.new_folders), *shown.warnings])
            confirm(f"{account(shown.moves, done=False)}. {question(shown.moves)}")
    with options.opened(folder, warn=yes) as organizer:
        outcome = organizer.apply(plan, accept, previewed=shown)
    say_all(plan.warnings if yes else ())
    if outcome.moved:
        result = f"{account(outcome.moved)}. That is run {outcome.run}; `docorg undo` takes it back."
    elif outcome.skipped or accept or any(file.decision == "accepted" for file in plan.files()):
        result = "Nothing moved."
    else:
        result = "No move is accepted. Edit the plan, or add --accept."
    return report_outcome(outcome, as_json, result)


def _run_numbers(context: click.Context, parameter: click.Parameter, words: Sequence[str]) -> list[int]:
    numbers: list[int] = []
    for word in words:
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        first, last = sorted((int(found[1]), int(found[2] or found[1]))) if found else (0, 0)
        if not found or last - first > LONGEST_RANGE:
            raise click.BadParameter(f"{word!r} is not a run's number, or a range such as 3-5.")
        numbers += range(first, last + 1)
    return numbers


@click.command()
@options.folder
@click.argument("runs", metavar="[RUN]...", nargs=-1, callback=_run_numbers)
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(readable=False),
    help="Only this file, by its old or new path. May be repeated.",
)
@click.option("--folder", "into", type=click.Path(readable=False), help="Only what went into this folder.")
@click.option("--dry-run", is_flag=True, help="List what would move back, and move nothing.")
@options.yes
@options.as_json
def undo(
    folder: str,
    runs: list[int],
    files: tuple[str, ...],
    into: str | None,
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> int:
    """Take back the latest run, or the runs named: 3, or 3 5, or 3-5."""
    coming, named = None, bool(runs or files or into is not None)
    if dry_run or not yes:
        with options.opened(folder, warn=False) as organizer:
            coming = organizer.undo(runs, files, folder=into, dry_run=True)
        if dry_run:
            show(() if as_json else _listing(coming.moved))
            return report_outcome(
                coming, as_json, f"{account(coming.moved, back=True, done=False)}, if not a dry run."
            )
        runs = runs if named or coming.run is None else [coming.run]
        if coming.moved:
            say_all(_listing(coming.moved, coming.skipped))
            confirm(
                f"{'' if named else f'This undoes run {coming.run}. '}{question(coming.moved, back=True)}"
            )
    with options.opened(folder, warn=False) as organizer:
        outcome = organizer.undo(runs, files, folder=into, previewed=coming)
        result = f"Nothing to undo.{_hint(organizer)}" if outcome.run is None else _undone(outcome, named)
    return report_outcome(outcome, as_json, result)


@click.command()
@options.folder
@options.yes
@options.as_json
def finish(folder: str, yes: bool, as_json: bool) -> int:
    """Complete an interrupted apply or undo."""
    with options.opened(folder, warn=False) as organizer:
        run = organizer.interrupted()
        coming = organizer.finish(dry_run=True) if run and not yes else None
    back = run is not None and any(move.state in UNFINISHED - {"moving", "waiting"} for move in run.moves)
    if coming and coming.moved:
        say_all(_listing(coming.moved, coming.skipped))
        confirm(f"This finishes run {coming.run}. {question(coming.moved, back)}")
    with options.opened(folder, warn=False) as organizer:
        outcome = organizer.finish()
    result = f"{account(outcome.moved, back)}." if outcome.moved else "No move was left to make."
    return report_outcome(
        outcome, as_json, "Nothing moved." if outcome.skipped and not outcome.moved else result
    )


@click.command()
@options.folder
@click.argument("words", metavar="[WORD]...", nargs=-1)
@options.as_json
def history(folder: str, words: tuple[str, ...], as_json: bool) -> None:
    """List every run, newest first, with its old and new paths.

    With WORDs, only the moves that have them all in a path, the title, the state or the date.
    """
    with options.opened(folder, warn=False) as organizer:
        runs = organizer.history(" ".join(words))
    if as_json:
        show_json({"runs": [run._asdict() | {"moves": list(map(_history_json, run.moves))} for run in runs]})
    elif runs:
        show(line for run in runs for line in _run_lines(run))
    else:
        say("No move matches." if words else f"docorg has moved nothing in this folder.{_hint(organizer)}")


def _listing(
    moves: Sequence[Move], skipped: Iterable[Skipped] = (), new_folders: Iterable[str] = ()
) -> Iterator[str]:
    new = set(new_folders)
    for folder, arriving in by_destination(moves):
        yield f"{folder or '.'}/  {len(arriving):,}{'  (new)' if folder in new else ''}"
        for old, name in map(old_and_new, arriving):
            yield f"    {old} -> {name}" if name else f"    {old}"
    yield from (f"Skips {path}: {reason}." for path, reason in skipped)


def _undone(outcome: Outcome, named: bool) -> str:
    result = f"{account(outcome.moved, back=True)}." if outcome.moved else "Nothing moved back."
    if named:
        return result
    older = " An older run is undone by its number." if outcome.skipped and outcome.run != 1 else ""
    return f"Run {outcome.run}: {result}{older}"


def _hint(organizer: "Organizer") -> str:
    from organizer.moves.adopting import predecessors

    if not predecessors(organizer.root, organizer.root):
        return ""
    return (
        " Another folder that stood at this path has a history, and keeps it."
        " If this one is its copy, `docorg adopt` hands the history over."
    )


def _run_lines(run: Run) -> Iterator[str]:
    yield f"Run {run.id}  {run.time[:19].replace('T', ' ')}  {counted(len(run.moves), 'file')}  {run.status}"
    for move in run.moves:
        title = f'  "{move.title}"' if move.title not in name_of(move.target) else ""
        note = f"  ({move.note})" if move.note else ""
        yield f"    {move.state:9} {move.source} -> {move.target}{title}{note}"


def _move_json(move: Move) -> dict[str, str]:
    return {"from": move.source, "to": move.target}


def _history_json(move: Move) -> dict[str, str]:
    code = move.obstacle.code.value if move.obstacle else ""
    return _move_json(move) | {"state": move.state, "note": move.note, "code": code, "title": move.title}


def report_outcome(outcome: Outcome, as_json: bool, *result: str) -> int:
    say_all([*(f"Skipped {path}: {reason}." for path, reason in outcome.skipped), *result])
    if as_json:
        skipped = [entry._asdict() for entry in outcome.skipped]
        show_json({"run": outcome.run, "moved": list(map(_move_json, outcome.moved)), "skipped": skipped})
    return 1 if outcome.skipped else 0


COMMANDS = (apply, undo, finish, history)
