"""Data to stdout; messages and progress to stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from organizer.errors import DocorgError, cause
from organizer.text.display import printable
from organizer.workers.progress import Progress, Stage

if TYPE_CHECKING:
    import rich.progress

# Quicker work is over before a bar could be read, or its library loaded.
BAR_DELAY = 0.3
LONGEST_ANSWER = 100


def say(message: str) -> None:
    _write(sys.stderr, printable(message))


def say_all(messages: Iterable[str]) -> None:
    if text := "\n".join(map(printable, messages)):
        _write(sys.stderr, text)


def confirm(question: str) -> None:
    """Raises unless the user says yes. With no standard input, nobody does."""
    _write(sys.stderr, f"{printable(question)} [y/N] ", end="")
    answer = b""
    if sys.stdin:
        with suppress(OSError):
            answer = sys.stdin.buffer.readline(LONGEST_ANSWER)
    if not is_terminal(sys.stdin):
        say("")
    if answer.strip().lower() not in (b"y", b"yes"):
        raise DocorgError("Not confirmed, so nothing has changed. --yes confirms without asking.")


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that was closed before docorg started is None."""
    return stream is not None and stream.isatty()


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
    if sys.stdout:
        with _while_read(sys.stdout):
            sys.stdout.buffer.write(f"{text}\n".encode())
            sys.stdout.buffer.flush()


def _write(stream: TextIO | None, text: str, end: str = "\n") -> None:
    if stream:
        encoding = stream.encoding or "utf-8"
        with _while_read(stream):
            print(text.encode(encoding, "replace").decode(encoding), end=end, file=stream, flush=True)


@contextmanager
def _while_read(stream: TextIO) -> Iterator[None]:
    """A reader that has left, as `head` does, stops no work. A full disk is a failure, told once."""
    try:
        yield
    except OSError as error:
        # Python flushes the stream again as it ends, and would then print the error itself.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is not sys.stderr and not isinstance(error, BrokenPipeError):
            raise DocorgError(f"Cannot write the output: {cause(error)}.") from error


class Bar:
    """Progress on a terminal. Elsewhere only a download, which costs the user, is announced."""

    def __init__(self) -> None:
        self.progress = Progress(self._report)
        self._due = time.monotonic() + BAR_DELAY
        self._display: rich.progress.Progress | None = None
        self._stage: Stage | None = None

    def _report(self, stage: Stage, done: int, total: int) -> None:
        if not is_terminal(sys.stderr):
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
