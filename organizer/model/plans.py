"""A plan: where each file should go, and what the user has said about that."""

from typing import Literal, NamedTuple

from organizer.model.documents import Skipped

Decision = Literal["pending", "accepted", "rejected"]
Accept = Literal["all", "confident"]
Origin = Literal["user", "rule", "duplicate", "kind", "folder", "topic"]

CONFIDENT = 0.7


class Alternative(NamedTuple):
    folder: str
    score: float


class PlannedFile(NamedTuple):
    """`target` is the new path as last previewed; it binds only while it lies in the file's folder."""

    path: str
    confidence: float = 1.0
    decision: Decision = "pending"
    target: str = ""
    stamp: str = ""
    title: str = ""
    why: tuple[str, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    companions: tuple[str, ...] = ()
    origin: Origin = "user"

    @property
    def confident(self) -> bool:
        return self.confidence >= CONFIDENT


class Folder(NamedTuple):
    """`chosen` marks a folder that the user named, which regrouping keeps."""

    name: str
    existing: bool = False
    terms: tuple[str, ...] = ()
    files: tuple[PlannedFile, ...] = ()
    chosen: bool = False


class Plan(NamedTuple):
    """`only` lists the files that the plan is confined to, if it is."""

    root: str
    folders: tuple[Folder, ...] = ()
    left: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    regroup: bool = False
    only: tuple[str, ...] | None = None
