"""Commands that group documents."""

from collections.abc import Iterator
from typing import Any

import click

from organizer.cli import options
from organizer.cli.output import say, show, show_json, show_json_text
from organizer.model import Evaluation, Plan, name_of
from organizer.text.display import counted


@click.command()
@options.folder
@click.option(
    "-k", type=click.IntRange(0), metavar="N", help="Number of new folders. Default: chosen for you."
)
@click.option("--regroup", is_flag=True, help="Reconsider the files in subfolders too.")
@options.grouping
@options.as_json
@options.indexing
def plan(folder: str, k: int | None, regroup: bool, as_json: bool, **settings: Any) -> None:
    """Propose folders for the loose files. Moves nothing."""
    from organizer.plan.jsonform import dumps

    with options.opened(folder, **settings) as organizer:
        proposed = organizer.plan(k, regroup=regroup)
    for warning in proposed.warnings:
        say(warning)
    made = sum(not each.existing for each in proposed.folders)
    if k and proposed.folders and made < k and not regroup:
        say(f"The loose documents make {counted(made, 'new folder')}, not {k}.")
    if as_json:
        show_json_text(dumps(proposed))
        return
    show(_plan_lines(proposed))
    if moves := sum(len(each.files) for each in proposed.folders):
        say(
            f"{counted(moves, 'move')} proposed; ? marks the doubtful. "
            "Save them with --json for `docorg apply`."
        )
    else:
        advice = "" if regroup or proposed.warnings else " --regroup reconsiders the files in subfolders."
        say(f"Nothing to move.{advice}")


def _plan_lines(plan: Plan) -> Iterator[str]:
    for folder in plan.folders:
        existing = " (existing)" if folder.existing else ""
        yield f"{folder.name}/  {len(folder.files)}{existing}  {', '.join(folder.terms)}"
        for file in folder.files:
            mark = "x" if file.decision == "rejected" else " " if file.confident else "?"
            renamed = f" as {name_of(file.target)}" if name_of(file.target) != name_of(file.path) else ""
            companions = "".join(f" + {name_of(path)}" for path in file.companions)
            title = f"  {file.title}" if file.title != name_of(file.path) else ""
            yield f"  {mark} {file.confidence:4.0%}  {file.path}{renamed}{companions}{title}"
    if plan.left:
        yield "Staying put:"
        yield from (f"    {entry.path}: {entry.reason}" for entry in plan.left)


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


COMMANDS = (plan, evaluate)
