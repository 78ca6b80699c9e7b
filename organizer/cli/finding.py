"""Commands that keep and query the index."""

import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from organizer.cli import options
from organizer.cli.output import is_terminal, say, show, show_json, show_styled
from organizer.model import Hit, SearchResults
from organizer.text.display import counted, printable


@click.command()
@options.folder
@options.as_json
@options.indexing
def index(folder: str, as_json: bool, **settings: Any) -> None:
    """Bring the index of DIR up to date."""
    with options.opened(folder, **settings) as organizer:
        report = organizer.index()
    counts = {
        name: number for name, number in report._asdict().items() if name not in ("skipped", "finished")
    }
    if as_json:
        show_json(counts | {"skipped": [entry._asdict() for entry in report.skipped]})
    else:
        show([", ".join(f"{number:,} {name}" for name, number in counts.items())])
        show(f"skipped {path}: {reason}" for path, reason in report.skipped)


# With these, `-word` is part of the query; `-h` is off, or it would take `-hockey` for itself.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@options.folder
@click.argument("query", nargs=-1, required=True)
@options.limit(20)
@options.as_json
@options.semantic
@options.indexing
def search(folder: str, query: tuple[str, ...], limit: int, as_json: bool, **settings: Any) -> None:
    """Find documents.

    QUERY takes words, "phrases", -exclude, OR, prefix*, *suffix, and the fields author:, title:, year:,
    date:, kind:, ext:, in:, name:, after: and before:.
    """
    if unknown := next((word for word in query[1:] if word.startswith("--")), None):
        raise click.NoSuchOption(unknown, ctx=click.get_current_context())
    # In an ASCII locale, Python hands over the terminal's UTF-8 undecoded.
    text = " ".join(query).encode(errors="surrogateescape").decode(errors="replace")
    with options.opened(folder, **settings) as organizer:
        results = organizer.search(text, limit)
    for note in results.notes:
        say(note)
    if as_json:
        show_json(_as_json(results))
        return
    show_styled(line for hit in results.hits for line in _hit_lines(hit))
    shown = f", {len(results.hits)} shown" if len(results.hits) < results.total else ""
    offer = f" Did you mean: {results.suggestion}" if results.suggestion else ""
    say(f"{counted(results.total, 'hit')} in {results.seconds * 1000:.0f} ms{shown}.{offer}")
    if results.close:
        say("Close matches:")
        show_styled(line for hit in results.close for line in _hit_lines(hit, is_close=True))


def _as_json(results: SearchResults) -> dict[str, Any]:
    return results._asdict() | {
        "hits": [hit._asdict() for hit in results.hits],
        "close": [hit._asdict() for hit in results.close],
        "seconds": round(results.seconds, 4),
    }


def _hit_lines(hit: Hit, is_close: bool = False) -> Iterator[str]:
    def bold(text: str) -> str:
        return (
            click.style(text, bold=True)
            if is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
            else text
        )

    title = "" if hit.path.endswith(hit.title) else f"  {printable(hit.title)}"
    place = ", ".join(f"{word} {at}" for word, at in (("in", hit.member), ("page", hit.page)) if at)
    lack = f"close, without: {', '.join(hit.dropped)}" if hit.dropped else "close"
    remarks = "".join(f"  ({printable(remark)})" for remark in (place, lack * is_close) if remark)
    yield f"{bold(printable(hit.path))}{title}{remarks}"
    snippet, line, done = printable(hit.snippet), "", 0
    for start, end in hit.highlights:
        if start >= done:
            line, done = line + snippet[done:start] + bold(snippet[start:end]), end
    if snippet:
        yield f"    {line}{snippet[done:]}"


COMMANDS = (index, search)
