"""File systems that can do less, and faults at chosen steps."""

import errno
import os
import sqlite3

from organizer.moves import mover
from organizer.moves.journal import Journal

FILESYSTEMS = ["exclusive rename", "hard links only", "neither"]


class Crash(BaseException):
    """Stands for the death of the process: nothing in docorg catches it."""


def refusing(code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    return refuse


def imitate(filesystem, patch):
    if filesystem != "exclusive rename":
        patch.setattr(mover, "rename_exclusive", refusing(errno.EINVAL))
    if filesystem == "neither":
        patch.setattr(os, "link", refusing(errno.EPERM))


def inject(patch, root, step, fault):
    """Fail the `step`th call that changes the folder or commits the journal. The list says if one did."""
    calls, struck = [], []

    def faulty(real):
        def call(first, *rest, **options):
            if isinstance(first, Journal) or str(first).startswith(os.path.join(root, "")):
                calls.append(real)
                if len(calls) == step:
                    struck.append(real)
                    if fault == "crash":
                        raise Crash
                    failure = sqlite3.OperationalError if isinstance(first, Journal) else OSError
                    raise failure(fault, os.strerror(fault))
            return real(first, *rest, **options)

        return call

    for owner, names in (
        (os, "mkdir rmdir link unlink rename"),
        (mover, "rename_exclusive _create"),
        (Journal, "commit"),
    ):
        for name in names.split():
            patch.setattr(owner, name, faulty(getattr(owner, name)))
    return struck
