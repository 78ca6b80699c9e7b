"""Data to stdout; messages and progress to stderr."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

from organizer.text.display import printable
from organizer.workers.progress import Progress, Stage

if TYPE_CHECKING:
    import rich.progress

# Quicker work is over before a bar could be read, or its library loaded.
BAR_DELAY = 0.3


def say(message: str) -> None:
    _write(sys.stderr, printable(message))


def show(lines: Iterable[str]) -> None:
    show_styled(map(printable, lines))


def show_styled(lines: Iterable[str]) -> None:
    """For lines whose users' text has been made printable already."""
    if text := "\n".join(lines):
        _write(sys.stdout, text)


def show_json(value: object) -> None:
    from organizer.text.json_text import to_json

    show_json_text(to_json(value))


def show_json_text(text: str) -> None:
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.buffer.flush()


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


class Bar:
    """Progress on a terminal. Elsewhere only a download, which costs the user, is announced."""

    def __init__(self) -> None:
        self.progress = Progress(self._report)
        self._due = time.monotonic() + BAR_DELAY
        self._display: rich.progress.Progress | None = None
        self._stage: Stage | None = None

    def _report(self, stage: Stage, done: int, total: int) -> None:
        if not sys.stderr.isatty():
            if stage != self._stage and stage in (Stage.DOWNLOADING, Stage.WAITING):
                say(f"{stage}…")
        elif self._display or time.monotonic() > self._due:
            display = self._display or self._open()
            if stage != self._stage or not display.task_ids:
                for task in display.task_ids:
                    display.remove_task(task)
                display.add_task(stage, total=total or None, completed=done)
            display.update(display.task_ids[0], completed=done, total=total or None)
        self._stage = stage

    def _open(self) -> "rich.progress.Progress":
        import rich.console
        import rich.progress

        self._display = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
        self._display.start()
        return self._display

    def close(self) -> None:
        if self._display:
            self._display.stop()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bar = Bar()
    try:
        yield bar.progress
    finally:
        bar.close()
