"""A plan: where each file should go, under what name, and what the user has said about that."""

import os
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from organizer.model.paths import LONGEST_NAME_BYTES, joined, name_of, parent_of, shortened, split_name

Decision = Literal["pending", "accepted", "rejected"]
Accept = Literal["all", "confident"]
Origin = Literal["user", "rule", "duplicate", "kind", "folder", "topic"]
Renaming = Literal["meaningless", "all"]
LeftCode = Literal["protected", "unreadable", "fits_nothing", "in_place"]

CONFIDENT = 0.7


class Alternative(NamedTuple):
    folder: str
    score: float


class PlannedFile(NamedTuple):
    """A file with its `folder` and any `new_name`, from which `target` follows.

    `name_chosen` marks a name that the user gave or kept. `copy_number` is 2 for the `paper (2).pdf` that
    a clash calls for, 1 where the name was found free, and 0 until the disk has been asked.
    """

    path: str
    confidence: float = 1.0
    decision: Decision = "pending"
    folder: str = ""
    stamp: str = ""
    title: str = ""
    why: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    companions: tuple[str, ...] = ()
    origin: Origin = "user"
    new_name: str = ""
    name_chosen: bool = False
    copy_number: int = 0

    @property
    def confident(self) -> bool:
        return self.confidence >= CONFIDENT

    @property
    def in_place(self) -> bool:
        """Whether it keeps its folder, and so is at most renamed."""
        return parent_of(self.path) == self.folder

    @property
    def target(self) -> str:
        if self.copy_number < 2:
            return joined(self.folder, self.new_name or name_of(self.path))
        return self.moves[0][1]

    @property
    def moves(self) -> list[tuple[str, str]]:
        """Old and new path of the file and of its companions, which are renamed alike."""
        paths = (self.path, *self.companions)
        if self.copy_number < 2 and not (self.new_name and self.companions):
            return [(self.path, self.target), *((p, joined(self.folder, name_of(p))) for p in paths[1:])]
        names = [name_of(path) for path in paths]
        shared = min(len(split_name(name)[0]) for name in names)
        stem, endings = names[0][:shared], [name[shared:] for name in names]
        if self.new_name and endings[0] and self.new_name.endswith(endings[0]):
            stem = self.new_name.removesuffix(endings[0])
        elif self.new_name:
            stem, endings[0] = split_name(self.new_name)
        mark = f" ({self.copy_number})" if self.copy_number > 1 else ""
        room = LONGEST_NAME_BYTES - len(mark) - max(len(os.fsencode(ending)) for ending in endings)
        stem = shortened(stem, room) + mark
        return [(path, joined(self.folder, stem + end)) for path, end in zip(paths, endings, strict=True)]


class Folder(NamedTuple):
    """`chosen` marks a folder that the user named: it keeps that name, and stays in the plan while empty.

    `a/b` lies inside `a`, which need not be listed. "" is the opened folder, for files renamed there.
    """

    name: str
    existing: bool = False
    terms: tuple[str, ...] = ()
    files: tuple[PlannedFile, ...] = ()
    chosen: bool = False
    other_names: tuple[str, ...] = ()


class Left(NamedTuple):
    """A file that stays where it is. `reason` says `code` to a person; `guesses` are folders it might fit."""

    path: str
    reason: str
    code: LeftCode = "protected"
    guesses: tuple[Alternative, ...] = ()
    title: str = ""

    @classmethod
    def fitting_nothing(cls, path: str, guesses: tuple[Alternative, ...] = ()) -> "Left":
        return cls(path, "fits no folder", "fits_nothing", guesses)

    @classmethod
    def in_place(cls, path: str) -> "Left":
        return cls(path, "already in the folder that fits it", "in_place")


class Plan(NamedTuple):
    """`regroup`, `only`, `k`, `into` and `rename` are what was asked for, as in `Organizer.plan`.

    `next` orders the pending files so that a review is shortest. Its first `questions` settle the most.
    """

    root: str
    folders: tuple[Folder, ...] = ()
    left: tuple[Left, ...] = ()
    warnings: tuple[str, ...] = ()
    regroup: bool = False
    only: tuple[str, ...] | None = None
    k: int | None = None
    into: tuple[str, ...] = ()
    rename: Renaming | None = None
    next: tuple[str, ...] = ()
    questions: int = 0

    def files(self) -> Iterator[PlannedFile]:
        return chain.from_iterable(folder.files for folder in self.folders)
