"""Commands about what docorg has stored: listing it, deleting it, and handing it to a folder's copy."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from organizer.cli import options
from organizer.cli.output import confirm, progress_bar, say, say_all, show, show_json
from organizer.errors import UsageError
from organizer.text.display import counted, readable_size

if TYPE_CHECKING:
    from organizer.workspace.forgetting import Stored


@click.command()
@click.argument("folder", metavar="[DIR]", type=options.FOLDER, required=False)
@click.option("--gone", is_flag=True, help="Delete all that is stored about folders that are gone.")
@options.yes
@options.as_json
def forget(folder: str | None, gone: bool, yes: bool, as_json: bool) -> None:
    """Delete the index of DIR. Undo history stays.

    Without DIR, list the folders that something is stored about.
    """
    from organizer.workspace import forgetting

    if folder is not None:
        if gone:
            raise UsageError("--gone is about every folder that is gone. Leave out either it or the folder.")
        _forget_one(folder, as_json)
        return
    stored = [each for each in forgetting.stored_folders() if each.gone or not gone]
    if gone and stored:
        if not yes:
            say_all(map(_line, stored))
            say("A folder that was moved and not opened since, or is on an unplugged drive, looks gone too.")
            confirm(f"Delete the index and the undo history of {counted(len(stored), 'folder')}?")
        for each in stored:
            forgetting.erase(each)
    if gone:
        forgetting.erase_bare_records()
    if as_json:
        fields = ("path", "gone", "size", "has_history")
        show_json({"folders": [{field: getattr(each, field) for field in fields} for each in stored]})
    elif gone:
        say(f"Forgot {counted(len(stored), 'folder')}." if stored else "No folder is gone.")
    else:
        show(map(_line, stored))
        if any(each.gone for each in stored):
            say("`docorg forget --gone` deletes what is stored about the folders that are gone.")
        elif not stored:
            say("Nothing is stored about any folder.")


@click.command()
@options.folder
@click.argument("former", metavar="[OLD]", type=options.FOLDER, required=False)
def adopt(folder: str, former: str | None) -> None:
    """Give a copied or restored folder its original's history.

    OLD is where the original was, if not at DIR. A folder that was only renamed needs none of this.
    """
    from organizer.moves import adopting

    with options.opened(folder, warn=False) as organizer:
        adopting.adopt(organizer.root, _resolved(former) if former else organizer.root)
    say(f"{organizer.root} now has the history and the decisions of its original.")


def _forget_one(folder: str, as_json: bool) -> None:
    from organizer.index.store import Index
    from organizer.settings import Settings
    from organizer.workspace import forgetting

    root = _resolved(folder)
    with progress_bar() as progress:
        forgotten = forgetting.forget(Index(root, Settings()), progress)
    if as_json:
        show_json({"had_index": forgotten.had_index, "parents": list(map(str, forgotten.parents))})
    say(f"Deleted the index of {root}." if forgotten.had_index else f"{root} has no index.")
    for parent in forgotten.parents:
        say(f"It has left the index of {parent} too. A .docorgignore there keeps it from being read again.")


def _resolved(folder: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(folder)))


def _line(stored: "Stored") -> str:
    state = "unknown" if not stored.path else "gone" if stored.gone else "present"
    path = stored.path or "(an index made by docorg 0.1.0)"
    return f"{state:8}{readable_size(stored.size):>8}  {'history' if stored.has_history else '':7}  {path}"


COMMANDS = (forget, adopt)
