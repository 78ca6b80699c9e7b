"""Arguments and options that several commands share, and the `Organizer` that they describe."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from organizer.cli.output import progress_bar, say
from organizer.errors import DocorgError
from organizer.model import METHODS, Plan

if TYPE_CHECKING:
    from organizer.api import Organizer

Command = TypeVar("Command", bound=Callable[..., Any])


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


FOLDER = click.Path(file_okay=False, readable=False)
PLAN = click.Path(dir_okay=False, allow_dash=True, readable=False)
folder = click.argument("folder", metavar="DIR", type=FOLDER)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
semantic = _together(
    click.option("--semantic/--no-semantic", default=None, help="Also use a local embedding model."),
    click.option(
        "--model", metavar="DIR", type=FOLDER, help="Load that model from here, and never download it."
    ),
)
indexing = _together(
    click.option(
        "--workers", type=click.IntRange(1, 256), metavar="N", help="Workers to use. Default: one a core."
    ),
    click.option(
        "--scheduler", metavar="ADDRESS", help="Send the documents to this Dask scheduler for the work."
    ),
    click.option(
        "--language", metavar="NAME", help="Language of stemming and stop words. Default: the documents'."
    ),
    click.option(
        "--ocr/--no-ocr", default=None, help="Read scans with tesseract, if it is installed. Default: on."
    ),
)
grouping = _together(
    click.option("--method", type=click.Choice(METHODS), help="How to group. Default: knmf."),
    click.option(
        "--stemmer", metavar="NAME", help="porter, lovins, iterated-lovins, a Snowball language, or none."
    ),
    semantic,
)


def limit(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--limit",
        type=click.IntRange(0),
        default=default,
        show_default=True,
        metavar="N",
        help="Hits to list.",
    )


def read_plan(path: str) -> Plan:
    from organizer.plan.jsonform import load

    if path == "-" and sys.stdin is None:
        raise DocorgError("Standard input is closed, so there is no plan to read.")
    with click.open_file(path, "rb") as file:
        return load(file)


@contextmanager
def opened(folder: str, *, warn: bool = True, **options: Any) -> Iterator["Organizer"]:
    """With a progress bar, which is gone by the time that anything is printed."""
    from organizer.api import Organizer

    with progress_bar() as progress:
        organizer = Organizer(folder, progress=progress, **options)
        try:
            if warn and (run := organizer.interrupted()):
                say(
                    f"Run {run.id} was interrupted. No file is lost: "
                    "`docorg finish` completes it, `docorg undo` takes it back."
                )
        except DocorgError as error:  # a damaged journal need not stop a search
            say(str(error))
        yield organizer
