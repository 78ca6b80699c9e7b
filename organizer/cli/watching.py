"""Commands for filing without a review: rules, and the unattended watch."""

from typing import Any

import click

from organizer.cli import options
from organizer.cli.moving import report_outcome
from organizer.cli.output import say, show, show_json


@click.command()
@options.folder
@click.option("--once", is_flag=True, help="Make one pass, as from cron.")
@options.semantic
@options.as_json
@options.indexing
def watch(folder: str, once: bool, as_json: bool, **settings: Any) -> int:
    """File arrivals unattended: by rule, or confidently into folders that exist."""
    from organizer.api import Organizer
    from organizer.moves.summary import account

    organizer, code = Organizer(folder, **settings), 0
    if not once:
        say(f"Watching {organizer.root}. Ctrl-C stops.")
    for outcome in organizer.watch(once, on_error=lambda error: say(f"docorg: {error}")):
        if not as_json:
            show(f"{move.source} -> {move.target}" for move in outcome.moved)
        if outcome.moved:
            say(f"Run {outcome.run}: {account(outcome.moved)}. `docorg undo` takes it back.")
        code = report_outcome(outcome, as_json)
    return code


@click.command()
@options.folder
@click.option("--add", nargs=2, metavar="QUERY FOLDER", help="Send what this search finds to this folder.")
@click.option("--remove", metavar="QUERY", help="Delete the saved rule with this query.")
@options.as_json
def rules(folder: str, add: tuple[str, str] | None, remove: str | None, as_json: bool) -> None:
    """List the rules that hold for DIR, or change them."""
    with options.opened(folder) as organizer:
        if remove is not None:
            organizer.remove_rule(remove)
        if add:
            organizer.add_rule(*add)
        found = organizer.rules()
    if as_json:
        show_json({"rules": [rule._asdict() for rule in found]})
    elif found:
        show(f"{rule.query} -> {rule.folder}/" for rule in found)
    else:
        say("No rules. Add one with --add QUERY FOLDER.")


COMMANDS = (watch, rules)
