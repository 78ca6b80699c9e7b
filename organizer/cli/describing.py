"""Commands that tell what a file is, and which others are like it."""

from typing import Any

import click

from organizer.cli import options
from organizer.cli.output import say, show, show_json
from organizer.cli.planning import show_plan
from organizer.errors import UsageError
from organizer.model import Document, name_of
from organizer.text.display import counted

_file = click.argument("file", type=click.Path(readable=False))


@click.command()
@options.folder
@_file
@click.option("--title", metavar="TEXT", help="Correct the title. An empty value means unknown.")
@click.option("--authors", metavar="NAMES", help="Correct the authors, parted by semicolons.")
@click.option("--date", metavar="DATE", help="Correct the date: 2015, 2015-11 or 2015-11-03.")
@click.option("--issuer", metavar="NAME", help="Correct who sent it.")
@click.option("--kind", metavar="KIND", help="Correct what it is, such as paper or invoice.")
@click.option("--reset", is_flag=True, help="Take back the corrections.")
@click.option("--bibtex", is_flag=True, help="Print a BibTeX entry.")
@options.as_json
@options.indexing
def info(folder: str, file: str, reset: bool, bibtex: bool, as_json: bool, **settings: Any) -> None:
    """Show what is known about FILE, or correct it."""
    from organizer.index.corrections import FIELDS

    given = {field: value for field in FIELDS if (value := settings.pop(field)) is not None}
    if bibtex and as_json:
        raise UsageError("Give either --bibtex or --json.")
    with options.opened(folder, **settings) as organizer:
        if reset:
            organizer.uncorrect(file)
        document = organizer.correct(file, **given) if given else organizer.info(file)
        former = organizer.former_names().get(name_of(document.path), ())
    if bibtex:
        from organizer.facts.bibtex import entry

        show(entry(document).splitlines())
    elif as_json:
        show_json(_described(document, former))
    else:
        known = {label: value for label, value in _described(document, former).items() if value}
        show(
            f"{label.replace('_', ' '):<14}{'; '.join(value) if isinstance(value, list) else value}"
            for label, value in known.items()
        )


def _described(document: Document, former_names: tuple[str, ...]) -> dict[str, str | int | list[str] | None]:
    return {
        "path": document.path,
        "title": document.title or None,
        "authors": list(document.authors),
        "date": document.date or None,
        "issuer": document.issuer or None,
        "kind": document.kind or None,
        "language": document.language or None,
        "pages": document.pages or None,
        "former_names": list(former_names),
    }


@click.command()
@options.folder
@_file
@options.limit(10)
@options.as_json
@options.semantic
@options.indexing
def similar(folder: str, file: str, limit: int, as_json: bool, **settings: Any) -> None:
    """List the documents nearest to FILE."""
    with options.opened(folder, **settings) as organizer:
        hits = organizer.similar(file, limit)
    if as_json:
        show_json(
            {"total": len(hits), "hits": [{"path": h.path, "title": h.title, "score": h.score} for h in hits]}
        )
    elif hits:
        show(f"{hit.score:4.0%}  {hit.path}  {hit.title}" for hit in hits)
    else:
        say("No other document is much like it.")


@click.command()
@options.folder
@click.option("--plan", "as_plan", is_flag=True, help="Print a plan, as JSON, that sets spare copies aside.")
@options.as_json
@options.indexing
def duplicates(folder: str, as_plan: bool, as_json: bool, **settings: Any) -> None:
    """List identical files and near copies. Deletes nothing."""
    if as_plan:
        with options.opened(folder, **settings) as organizer:
            plan = organizer.duplicates_plan()
        show_plan(plan, as_json=True, when_empty="")
        return
    with options.opened(folder, **settings) as organizer:
        groups = organizer.duplicates()
    if as_json:
        show_json({"groups": [group._asdict() for group in groups]})
        return
    headings = {"identical": "Identical:", "near": "Near copies:"}
    show(
        line for group in groups for line in (headings[group.kind], *(f"    {path}" for path in group.paths))
    )
    say(f"{counted(len(groups), 'group')} of duplicates.")


COMMANDS = (info, similar, duplicates)
