"""Why a file stays where it is: the codes, and the one place where they become sentences."""

from enum import StrEnum, auto
from typing import NamedTuple


class Cause(StrEnum):
    """The values are stored in journals and plans, so they never change."""

    # Seen while listing the folder.
    HIDDEN = auto()
    IGNORED = auto()
    LINK = auto()
    PLACEHOLDER = auto()
    DOWNLOADING = auto()
    LOCK_FILE = auto()
    SPECIAL_FILE = auto()
    UNLISTABLE = auto()
    # Protections.
    IN_PROJECT = auto()
    IN_OPENED_PROJECT = auto()
    NEEDED_BY_PROJECT = auto()
    TRACKED = auto()
    UNUSABLE_FOLDER = auto()
    SOURCE_CODE = auto()
    OPEN_IN_EDITOR = auto()
    LINKED_FROM = auto()
    LINKS_TO = auto()
    READ_BY_SCRIPT = auto()
    SYMLINK_TARGET = auto()
    IN_SYMLINK_TARGET = auto()
    SECRET = auto()
    PRIVATE = auto()
    KEEPS_NAME = auto()
    UNUSABLE_NAME = auto()
    COMPANION_STAYS = auto()
    COMPANION_REJECTED = auto()
    COMPANION_ELSEWHERE = auto()
    LAST_COPY = auto()
    # The disk is not as the plan or the journal has it.
    GONE = auto()
    NOT_A_FILE = auto()
    CHANGED = auto()
    CHANGED_AFTER_PREVIEW = auto()
    TAKEN = auto()
    STRANGER = auto()
    RENAMED = auto()
    OTHER_DEVICE = auto()
    SYSTEM = auto()
    # Why the journal gave a move up.
    INTERRUPTED = auto()
    LEFT_TO_LATER_RUN = auto()
    UNDONE_WITH_EARLIER_RUN = auto()


SENTENCES = {
    Cause.HIDDEN: "hidden file",
    Cause.IGNORED: "listed in .docorgignore",
    Cause.LINK: "symbolic link",
    Cause.PLACEHOLDER: "cloud placeholder, not downloaded",
    Cause.DOWNLOADING: "download in progress",
    Cause.LOCK_FILE: "editor's lock file",
    Cause.SPECIAL_FILE: "pipe, socket or device",
    Cause.UNLISTABLE: "folder cannot be read: {detail}",
    Cause.IN_PROJECT: "part of the {detail} {subject}",
    Cause.IN_OPENED_PROJECT: "part of this {detail}",
    Cause.NEEDED_BY_PROJECT: "this {detail} may need it",
    Cause.TRACKED: "tracked by the repository",
    Cause.UNUSABLE_FOLDER: "{subject} is a file, a link, or a folder that docorg leaves alone",
    Cause.SOURCE_CODE: "source code or configuration",
    Cause.OPEN_IN_EDITOR: "open in an editor",
    Cause.LINKED_FROM: "{subject} links to it",
    Cause.LINKS_TO: "it links to {subject}",
    Cause.READ_BY_SCRIPT: "{subject} reads it",
    Cause.SYMLINK_TARGET: "the link {subject} points to it",
    Cause.IN_SYMLINK_TARGET: "the link {subject} points to its folder",
    Cause.SECRET: "holds keys or passwords",
    Cause.PRIVATE: "its folder is private, and others could read it at {subject}",
    Cause.KEEPS_NAME: "a new name would break its links",
    Cause.UNUSABLE_NAME: "a file at {subject} is one that docorg leaves alone",
    Cause.COMPANION_STAYS: "belongs with {subject}, which would stay behind",
    Cause.COMPANION_REJECTED: "belongs with {subject}, which is rejected",
    Cause.LAST_COPY: "it is no spare copy any more, since no identical file would stay",
    Cause.COMPANION_ELSEWHERE: "belongs with {subject}, which is sent elsewhere",
    Cause.GONE: "no longer there",
    Cause.NOT_A_FILE: "a folder, not a file",
    Cause.CHANGED: "changed since the plan was made",
    Cause.CHANGED_AFTER_PREVIEW: "it, or its new place, changed after the preview",
    Cause.TAKEN: "another file is at {subject}",
    Cause.STRANGER: "not the file that was moved there",
    Cause.RENAMED: "{detail} has since become {subject}",
    Cause.OTHER_DEVICE: "{subject} is on another device",
    Cause.SYSTEM: "{detail}",
    Cause.INTERRUPTED: "the run was interrupted",
    Cause.LEFT_TO_LATER_RUN: "left to a later run",
    Cause.UNDONE_WITH_EARLIER_RUN: "undone with an earlier run",
}


class Obstacle(NamedTuple):
    """`subject` is the path that the cause is about. `companion` names the file that it really stops."""

    code: Cause
    subject: str = ""
    detail: str = ""
    companion: str = ""

    def __str__(self) -> str:
        sentence = SENTENCES[self.code].format(subject=self.subject, detail=self.detail)
        return f"belongs with {self.companion} ({sentence})" if self.companion else sentence
