"""File systems that can do less, and faults at chosen steps."""

import errno
import os
import shutil
import sqlite3

from organizer.moves import mover
from organizer.moves.journal import Journal

FILESYSTEMS = ["exclusive rename", "hard links only", "links with other inodes", "neither"]


class Crash(BaseException):
    """Stands for the death of the process: nothing in docorg catches it."""


def refusing(code):
    def refuse(*_):
        raise OSError(code, os.strerror(code))

    return refuse


def _link_with_another_inode(source, target):
    with open(source, "rb") as old, open(target, "xb") as new:
        new.write(old.read())
    shutil.copystat(source, target)


def ignore_case(patch, root):
    """As macOS and exFAT do: a name in another case leads to the same file, and so is taken."""

    def as_stored(path):
        if not isinstance(path, str) or not path.startswith(os.path.join(root, "")):
            return path
        folder, name = os.path.split(path)
        names = os.listdir(folder) if os.access(folder, os.F_OK) else []
        return os.path.join(folder, next((each for each in names if each.lower() == name.lower()), name))

    def folding(real, paths):
        return lambda *given, **options: real(*map(as_stored, given[:paths]), *given[paths:], **options)

    for owner, name, paths in (
        *((os, name, 1) for name in ("lstat", "stat", "unlink")),
        *((os, name, 2) for name in ("link", "rename")),
        (mover, "rename_exclusive", 2),
        (mover, "_create", 1),
    ):
        patch.setattr(owner, name, folding(getattr(owner, name), paths))


def imitate(filesystem, patch):
    if filesystem != "exclusive rename":
        patch.setattr(mover, "rename_exclusive", refusing(errno.EINVAL))
    if filesystem == "links with other inodes":  # as on sshfs
        patch.setattr(os, "link", _link_with_another_inode)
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
