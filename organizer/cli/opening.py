"""`docorg` and `docorg DIR`, which open the interface."""

import os
import sys
from typing import Any

import click
from click.shell_completion import CompletionItem

from organizer.cli import options
from organizer.cli.output import is_terminal
from organizer.errors import UsageError
from organizer.version import __version__


class _OpensByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and (
            not args or args[0] not in (*self.commands, "--help", "-h", "--version")
        ):
            # A second word after something that is no folder means a mistyped command.
            is_command = (
                len(args) > 1 and "-" not in (args[0][:1], args[1][:1]) and not os.path.exists(args[0])
            )
            args = args if is_command else ["open", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="dir")]


@click.group(
    cls=_OpensByDefault,
    subcommand_metavar="[DIR] | --demo | COMMAND DIR ...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="docorg", message="%(prog)s %(version)s")
def docorg() -> None:
    """Search a folder of documents, and sort it into folders by topic.

    `docorg DIR` opens the interface, and `docorg --demo` opens it on a sample. Nothing moves until
    you confirm, and every move can be undone.
    """


@docorg.command("open")
@click.argument("folder", metavar="[DIR]", type=options.FOLDER, required=False)
@click.option("--demo", is_flag=True, help="Open a scratch copy of a bundled sample.")
@options.grouping
@options.indexing
def open_interface(folder: str | None, demo: bool, **settings: Any) -> None:
    """Open the interface. `docorg DIR` does the same."""
    from organizer.api import Organizer

    if demo and folder:
        raise UsageError("--demo opens its own sample. Leave out either it or the folder.")
    organizer = None if demo else Organizer(folder or ".", refresh=False, **settings)
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise UsageError(
            "The interface needs a terminal. In a script, use `docorg index`, `search`, `plan`, `apply` "
            "and `undo`; see `docorg --help`."
        )
    from organizer.tui import run, run_demo

    run(organizer) if organizer else run_demo(**settings)
