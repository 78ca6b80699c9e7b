"""Which files a repository tracks, and would therefore see as deleted if they moved."""

import os
from collections.abc import Callable
from pathlib import Path

from organizer.text.filenames import name_key

# Git lists a million files in a second or two; one that takes longer is stuck.
GIT_SECONDS = 30


def tracked_in(root: Path, repository: Path) -> Callable[[str], bool]:
    """A test for paths below `root`. Where the repository cannot be asked, every file counts as tracked."""
    git = repository / ".git"
    if git.is_dir() and not (git / "index").exists():
        return lambda path: False
    listed = _listed_by_git(root) if git.exists() else None
    return lambda path: listed is None or name_key(path) in listed


def _listed_by_git(root: Path) -> set[str] | None:
    import shutil
    import subprocess

    program = shutil.which("git")
    if program is None or not os.path.isabs(program):  # Windows looks in the working directory first
        return None
    try:
        listed = subprocess.run(
            # A downloaded repository may name any program as its monitor.
            [program, "-c", "core.fsmonitor=", "-C", root, "ls-files", "-z"],
            env={name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=GIT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return set(map(name_key, os.fsdecode(listed.stdout).split("\0")))
