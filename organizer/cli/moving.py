"""Commands that move files, and their history."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator

import click

from organizer.cli import options
from organizer.cli.output import say, show, show_json
from organizer.errors import DocorgError
from organizer.model import Accept, Move, Outcome, Run, name_of, parent_of
from organizer.text.display import counted


@click.command()
@options.folder
@click.argument("plan_file", metavar="PLAN", type=click.Path(dir_okay=False, allow_dash=True, readable=False))
@click.option("--accept", type=click.Choice(["all", "confident"]), help="Also move these pending files.")
@options.yes
@options.as_json
def apply(folder: str, plan_file: str, accept: Accept | None, yes: bool, as_json: bool) -> int:
    """Move the accepted files of a saved plan.

    PLAN holds the output of `docorg plan DIR --json`, perhaps edited; - is standard input.
    """
    from organizer.plan.jsonform import load

    with click.open_file(plan_file, "rb") as file:
        plan = load(file)
    shown = None
    if not yes:
        with options.opened(folder) as organizer:
            shown = organizer.preview(plan, accept)
        if shown.moves:
            for line in (
                *shown.warnings,
                *_summary(shown.moves),
                *(f"skip {p}: {why}" for p, why in shown.skipped),
            ):
                say(line)
            _confirm(f"Move {counted(len(shown.moves), 'file')}?")
    with options.opened(folder, warn=yes) as organizer:
        outcome = organizer.apply(plan, accept, previewed=shown)
    for warning in plan.warnings if yes else ():
        say(warning)
    if outcome.moved:
        say(f"Moved {counted(len(outcome.moved), 'file')} in run {outcome.run}. `docorg undo` takes it back.")
    else:
        say(
            "Nothing moved."
            if outcome.skipped or accept
            else "No move is accepted. Edit the plan, or add --accept."
        )
    return _report(outcome, as_json)


@click.command()
@options.folder
@click.argument("run", type=int, required=False)
@click.option("--file", type=click.Path(readable=False), help="Only this file, by its old or new path.")
@options.yes
@options.as_json
def undo(folder: str, run: int | None, file: str | None, yes: bool, as_json: bool) -> int:
    """Take back the latest run, or run number RUN."""
    if not yes:
        with options.opened(folder, warn=False) as organizer:
            coming = organizer.undo(run, file, dry_run=True)
        if coming.moved:
            run = coming.run
            for line in _summary(coming.moved):
                say(line)
            _confirm(f"Move {counted(len(coming.moved), 'file')} of run {run} back?")
    with options.opened(folder, warn=False) as organizer:
        outcome = organizer.undo(run, file)
    if outcome.run is None:
        say(
            "Nothing to undo. History goes by the folder's path, so a renamed folder needs its old name back."
        )
    else:
        say(f"Moved {counted(len(outcome.moved), 'file')} of run {outcome.run} back.")
    return _report(outcome, as_json)


@click.command()
@options.folder
@options.yes
@options.as_json
def finish(folder: str, yes: bool, as_json: bool) -> int:
    """Complete an interrupted apply or undo."""
    with options.opened(folder, warn=False) as organizer:
        run = organizer.interrupted()
    if run and not yes:
        _confirm(f"Finish run {run.id}?")
    with options.opened(folder, warn=False) as organizer:
        outcome = organizer.finish()
    say(f"Moved {counted(len(outcome.moved), 'more file')}." if outcome.run else "No move was left to make.")
    return _report(outcome, as_json)


@click.command()
@options.folder
@options.as_json
def history(folder: str, as_json: bool) -> None:
    """List every run, newest first, with its old and new paths."""
    with options.opened(folder) as organizer:
        runs = organizer.history()
    if as_json:
        show_json(
            {"runs": [run._asdict() | {"moves": _moves_json(run.moves, "state", "note")} for run in runs]}
        )
    elif runs:
        show(line for run in runs for line in _run_lines(run))
    else:
        say("docorg has moved nothing in this folder.")


def _run_lines(run: Run) -> Iterator[str]:
    yield f"Run {run.id}  {run.time[:19].replace('T', ' ')}  {counted(len(run.moves), 'file')}  {run.status}"
    for move in run.moves:
        yield f"    {move.state:9} {move.source} -> {move.target}{f'  ({move.note})' if move.note else ''}"


def _summary(moves: tuple[Move, ...]) -> Iterator[str]:
    for folder, number in sorted(Counter(parent_of(move.target) for move in moves).items()):
        yield f"{number:>7,} to {folder or '.'}/"
    yield from (
        f"new name: {m.source} becomes {m.target}" for m in moves if name_of(m.source) != name_of(m.target)
    )


def _confirm(question: str) -> None:
    click.echo(f"{question} [y/N] ", err=True, nl=False)
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        click.echo(err=True)
    if answer.strip().lower() not in ("y", "yes"):
        raise DocorgError("Not confirmed, so nothing moved. --yes confirms without asking.")


def _moves_json(moves: Iterable[Move], *more: str) -> list[dict[str, str]]:
    return [
        {"from": move.source, "to": move.target, **{key: getattr(move, key) for key in more}}
        for move in moves
    ]


def _report(outcome: Outcome, as_json: bool) -> int:
    for path, reason in outcome.skipped:
        say(f"Skipped {path}: {reason}.")
    if as_json:
        skipped = [entry._asdict() for entry in outcome.skipped]
        show_json({"run": outcome.run, "moved": _moves_json(outcome.moved), "skipped": skipped})
    return 1 if outcome.skipped else 0


COMMANDS = (apply, undo, finish, history)
