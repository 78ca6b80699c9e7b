"""Commands that lift a project's protection for one folder, and put it back."""

import click

from organizer.cli import options
from organizer.cli.output import say, show


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.FOLDER, required=False)
def unprotect(folder: str | None) -> None:
    """Let files move in DIR, though it is a project or lies in one.

    Projects inside DIR, source code and linked files still stay. Without DIR, list such folders.
    """
    from organizer.scan import lifting

    if folder is None:
        show(each.path for each in lifting.Lifted().folders)
        return
    with options.opened(folder, warn=False) as organizer:
        lifting.lift(organizer.root)
    say(f"Files in {organizer.root} may now move, even if a project needs them. `docorg protect` ends that.")


@click.command()
@options.folder
def protect(folder: str) -> None:
    """Take back `docorg unprotect DIR`."""
    from organizer.scan import lifting

    with options.opened(folder, warn=False, must_exist=False) as organizer:
        was_lifted = lifting.restore(organizer.root)
    say(f"{organizer.root} is protected again." if was_lifted else f"{organizer.root} was not unprotected.")


COMMANDS = (unprotect, protect)
