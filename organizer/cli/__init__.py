"""The command line: a thin shell over `Organizer`."""

import gc
import os
import signal
import sys
from typing import NoReturn

import click

from organizer.cli import describing, finding, forgetting, moving, planning, protecting, watching
from organizer.cli.opening import docorg
from organizer.cli.output import say
from organizer.errors import DocorgError, UsageError, cause

for module in (finding, describing, planning, moving, watching, protecting, forgetting):
    for command in module.COMMANDS:
        docorg.add_command(command)


def main() -> NoReturn:
    # A large folder makes a million records that live to the end; collecting among them frees nothing.
    gc.set_threshold(5_000_000)
    # docorg shares work out itself, and BLAS threads spinning beside its own only slow them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    code = run(sys.argv[1:])
    gc.freeze()  # or the interpreter would walk them all on its way out
    sys.exit(code)


def run(arguments: list[str]) -> int:
    try:
        return docorg.main(arguments, prog_name="docorg", standalone_mode=False) or 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "docorg"
        say(f"docorg: {error.format_message()} See `{command} --help`.")
        return 2
    except click.Abort:
        say("docorg: Stopped.")
        return 130
    except DocorgError as error:
        say(f"docorg: {error}")
        return 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        say(f"docorg: {error.filename or 'Failed'}: {cause(error)}.")
        return 1
