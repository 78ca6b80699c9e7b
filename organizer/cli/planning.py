"""Commands that group documents."""

from collections.abc import Iterator
from typing import Any

import click

from organizer.cli import options
from organizer.cli.output import say, show, show_json, show_json_text
from organizer.model import Evaluation, Plan, name_of
from organizer.settings import Settings
from organizer.text.display import counted


@click.command()
@options.folder
@click.option(
    "-k", type=click.IntRange(0), metavar="N", help="Number of new folders. Default: chosen for you."
)
@click.option("--regroup", is_flag=True, help="Reconsider the files in subfolders too.")
@click.option("--into", multiple=True, metavar="NAME", help="File into this folder only. May be repeated.")
@click.option(
    "--from",
    "start",
    metavar="PLAN",
    type=options.PLAN,
    help="Keep this plan's decisions, and learn from them.",
)
@click.option(
    "--rename",
    type=click.Choice(["meaningless", "all"]),
    is_flag=False,
    flag_value="meaningless",
    help="Also propose file names. Without a value: meaningless.",
)
@options.grouping
@options.as_json
@options.indexing
def plan(folder: str, k: int | None, start: str | None, as_json: bool, **asked: Any) -> None:
    """Propose folders for the loose files. Moves nothing."""
    earlier = options.read_plan(start) if start else None
    settings = {name: asked.pop(name) for name in Settings._fields if name in asked}
    with options.opened(folder, **settings) as organizer:
        proposed = organizer.plan(k, start=earlier, **asked)
    made = sum(any(file.origin == "topic" for file in each.files) for each in proposed.folders)
    if k and proposed.folders and made < k and not (proposed.regroup or start):
        say(f"The loose documents make {counted(made, 'new folder')}, not {k}.")
    advice = (
        "" if proposed.regroup or proposed.warnings else " --regroup reconsiders the files in subfolders."
    )
    show_plan(proposed, as_json, f"Nothing to move.{advice}")


@click.command()
@options.folder
@click.option("--all", "everything", is_flag=True, help="Replace names that a person gave, too.")
@options.as_json
@options.indexing
def rename(folder: str, everything: bool, as_json: bool, **settings: Any) -> None:
    """Propose real names for files anywhere in DIR. Renames nothing."""
    with options.opened(folder, **settings) as organizer:
        proposed = organizer.rename("all" if everything else "meaningless")
    show_plan(proposed, as_json, "Nothing to rename.")


def show_plan(plan: Plan, as_json: bool, when_empty: str) -> None:
    from organizer.plan.jsonform import dumps

    for warning in plan.warnings:
        say(warning)
    if as_json:
        show_json_text(dumps(plan))
        return
    show(_plan_lines(plan))
    if moves := sum(len(folder.files) for folder in plan.folders):
        say(
            f"{counted(moves, 'move')} proposed; ? marks the doubtful. "
            "Save them with --json for `docorg apply`."
        )
    else:
        say(when_empty)


def _plan_lines(plan: Plan) -> Iterator[str]:
    for folder in sorted(plan.folders, key=lambda folder: folder.name.casefold().split("/")):
        existing = " (existing)" if folder.existing and folder.name else ""
        yield f"{folder.name or '.'}/  {len(folder.files)}{existing}  {', '.join(folder.terms)}".rstrip()
        for file in folder.files:
            mark = {"rejected": "x", "accepted": "+"}.get(file.decision, " " if file.confident else "?")
            companions = "".join(f" + {name_of(path)}" for path in file.companions)
            renamed = f" -> {name_of(file.target)}" if name_of(file.target) != name_of(file.path) else ""
            title = f"  {file.title}" if file.title != name_of(file.path) and not file.new_name else ""
            yield f"  {mark} {file.confidence:4.0%}  {file.path}{companions}{renamed}{title}"
    if plan.left:
        yield "Staying put:"
    for entry in plan.left:
        guesses = ", ".join(guess.folder for guess in entry.guesses)
        yield f"    {entry.path}: {entry.reason}{f' (nearest: {guesses})' if guesses else ''}"


@click.command()
@options.folder
@click.option(
    "-k", type=click.IntRange(1), metavar="N", help="Number of groups. Default: one for each subfolder."
)
@click.option("--auto", is_flag=True, help="Choose the number of groups as `plan` does.")
@click.option("--regroup", is_flag=True, hidden=True, expose_value=False)
@click.option("--export", type=options.FOLDER, metavar="DIR", help="Write V, W, H and the vocabulary here.")
@options.grouping
@options.as_json
@options.indexing
def evaluate(
    folder: str, k: int | None, auto: bool, export: str | None, as_json: bool, **settings: Any
) -> None:
    """Score the grouping against DIR's own subfolders."""
    with options.opened(folder, **settings) as organizer:
        result = organizer.evaluate(k, auto=auto, export=export)
    show_json(result._asdict()) if as_json else show(_evaluation_lines(result))


def _evaluation_lines(result: Evaluation) -> Iterator[str]:
    yield f"accuracy {result.accuracy:.3f}   NMI {result.nmi:.3f}"
    yield "   ".join(f"{stage} {seconds:.3f} s" for stage, seconds in result.seconds.items())
    yield ""
    width = max(map(len, result.labels))
    cell = len(str(max(len(result.folders), *(max(row, default=0) for row in result.confusion)))) + 1
    yield " " * width + "".join(f"{number:>{cell}}" for number in range(1, len(result.folders) + 1))
    for label, row in zip(result.labels, result.confusion, strict=True):
        yield f"{label:{width}}" + "".join(f"{count or '.':>{cell}}" for count in row)
    yield ""
    yield from (f"{number:>3}  {name}" for number, name in enumerate(result.folders, 1))


COMMANDS = (plan, rename, evaluate)
