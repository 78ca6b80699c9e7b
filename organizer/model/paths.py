"""Paths below the opened folder: relative, with `/`, and "" for the folder itself."""

import os

LONGEST_NAME_BYTES = 255


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def joined(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def ancestors(folder: str) -> list[str]:
    """The folder and those that hold it, outermost first, without the root."""
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:end]) for end in range(1, len(parts) + 1)]


def split_name(name: str) -> tuple[str, str]:
    """Stem and extension, where `1705.03122` and `Dr. Who` have no extension."""
    stem, dot, ending = name.rpartition(".")
    is_extension = stem and len(ending) <= 10 and ending.isalnum() and not ending[:2].isdigit()
    return (stem, dot + ending) if is_extension else (name, "")


def extension_of(path: str) -> str:
    return split_name(name_of(path))[1][1:].lower()


def stamp_of(size: int, mtime_ns: int) -> str:
    """What shows that a file is as it was. Text, since JSON tools round integers this large."""
    return f"{size}:{mtime_ns}"


def is_within(path: str, folder: str) -> bool:
    """Whether the path is the folder or lies below it."""
    return path == folder or not folder or path.startswith(f"{folder}/")


def shortened(name: str, size: int) -> str:
    """Cut to `size` bytes, between characters."""
    name = name[: max(size, 0)]
    while name and len(os.fsencode(name)) > size:
        name = name[:-1]
    return name
