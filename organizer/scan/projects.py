"""Folders that work only as a whole: projects, libraries, mail stores and bundles."""

import os
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from organizer.model import extension_of, name_of
from organizer.scan.lifting import Lifted


class Kind(StrEnum):
    REPOSITORY = "repository"
    CODE = "code project"
    LATEX = "LaTeX project"
    VAULT = "notes vault"
    BUNDLE = "bundle"
    ZOTERO = "Zotero library"
    CALIBRE = "Calibre library"
    MAIL = "mail store"
    KEY_STORE = "key store"
    SAVED_PAGE = "saved page"
    HOME = "home folder"


# An application finds every file in these by its path.
SEALED = frozenset({Kind.BUNDLE, Kind.ZOTERO, Kind.CALIBRE, Kind.MAIL, Kind.KEY_STORE})


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SOURCE_CODE = _set(
    "bat c cc cfg clj cmake cmd conf cpp cs css cxx dart el erl ex f90 go gradle h hpp hs ini ipp java jl js "
    "jsx kt lisp lock lua m mjs ml php pl ps1 py pyx r rb rs scala scss sh sql swift toml ts tsx vue yaml "
    "yml zig"
)
_SCRIPT_ENDINGS = tuple(
    f".{each}"
    for each in _set("bat cmd do gp ipynb jl js lua m mjs php pl ps1 py qmd r rb rmd sas sh sql ts")
)
_MARKERS = {
    Kind.ZOTERO: _set("zotero.sqlite .zotero-ft-cache"),
    Kind.CALIBRE: _set("metadata.db metadata.opf"),
    Kind.MAIL: _set(
        ".mh_sequences .notmuch .mbsyncstate .uidvalidity maildirfolder dovecot-uidlist dovecot.index.log "
        "cyrus.header msgfilterrules.dat .claws_cache .sylpheed_cache ..maildir++"
    ),
    Kind.VAULT: _set(".obsidian .logseq logseq .foam dendron.yml"),
    Kind.REPOSITORY: _set(".git .hg .svn .bzr .jj _darcs .fslckout"),
    Kind.LATEX: _set("main.tex latexmkrc .latexmkrc"),
    Kind.CODE: _set(
        "pyproject.toml setup.py pyvenv.cfg pipfile package.json cargo.toml go.mod pom.xml build.gradle "
        "build.gradle.kts cmakelists.txt makefile gemfile composer.json mix.exs stack.yaml meson.build "
        "package.swift pubspec.yaml dockerfile mkdocs.yml _config.yml _quarto.yml __init__.py"
    ),
}
_MARKING_ENDINGS = {
    **dict.fromkeys(_set("sln csproj vcxproj xcodeproj rproj cabal"), Kind.CODE),
    **dict.fromkeys(_set("msf cmeta"), Kind.MAIL),  # the summaries of Thunderbird and Evolution
}
_MAILDIR = _set("cur new tmp")
_KEY_STORES = _set(".ssh .gnupg gnupg .aws .azure .kube .password-store .pki keyrings keychains")
_BUNDLES = _set(
    "app bundle framework plugin kext pkg pages numbers key rtfd scriv textbundle photoslibrary musiclibrary "
    "xcodeproj xcworkspace dtbase2 epub enlp band logicx sparsebundle download mbox sbd nvpx papers3"
)
_LATEX_PARTS = _set("tex bib bbl blg bst cls sty aux log out toc fls gz tikz")
_PICTURES = _set("eps png jpg jpeg svg")
# What is looked for in the folders above the opened one.
_OUTER_MARKERS = _MAILDIR.union(
    {"metadata.db", ".mh_sequences"}, *(_MARKERS[kind] for kind in (Kind.ZOTERO, Kind.VAULT, Kind.REPOSITORY))
)


class OpenedFolder(NamedTuple):
    """What the opened folder itself is, or is part of, and the repository that may track its files."""

    kind: Kind | None = None
    warning: str = ""
    repository: Path | None = None


def is_source_code(path: str) -> bool:
    return path.rpartition(".")[2].lower() in _SOURCE_CODE and extension_of(path) in _SOURCE_CODE


def scripts_among(paths: Iterable[str]) -> list[str]:
    return sorted(path for path in paths if path.lower().endswith(_SCRIPT_ENDINGS))


def is_key_store(root: Path) -> bool:
    """Whether a folder is, or lies in, a place where programs keep keys and passwords."""
    # Without the dot, only where GnuPG and the desktops put them: a user's own `keychains` is no store.
    places = {"gnupg": "roaming", "keyrings": "share", "keychains": "library"}
    parts = [part.lower() for part in root.parts]
    return any(part in _KEY_STORES and places.get(part, above) == above for above, part in pairwise(parts))


def project_kind(folder: str, names: list[str]) -> Kind | None:
    """What a subfolder that holds these names is, unless it is an ordinary one."""
    code = sum(map(is_source_code, names))
    return _marked(folder, names)[0] or (Kind.CODE if code > 1 and 3 * code >= len(names) else None)


def opened_folder(root: Path, names: list[str], lifted: Lifted) -> OpenedFolder:
    if is_key_store(root):
        return OpenedFolder(Kind.KEY_STORE, "This folder holds keys. Nothing in it is read or moved.")
    around = [] if root in lifted else _projects_around(root, lifted)
    kind, sign = (None, "") if root in lifted else _marked(root.name, names)
    candidates = [] if root in lifted else [root, *(place for _, place in around)]
    repository = next((place for place in candidates if _is_repository(place)), None)
    if _is_home(root):
        warning = "This is your home folder. Only loose documents move; its subfolders stay as they are."
        return OpenedFolder(Kind.HOME, warning, repository)
    if kind in SEALED:
        return OpenedFolder(kind, f"This folder is a {kind}, going by {sign}. Nothing in it moves.")
    for outer, place in around:
        if outer in SEALED:
            return OpenedFolder(outer, f"This folder is inside a {outer} ({place}). Nothing in it moves.")
    if kind:
        warning = f"This folder is a {kind}, going by {sign}. Its subfolders and the files it may need stay"
        return OpenedFolder(kind, f"{warning}, unless you run `docorg unprotect` on it.", repository)
    for outer, place in around:
        if not _is_home(place):  # a home folder under version control says little about those in it
            result = (
                ". The files that it tracks stay, unless you run `docorg unprotect` on this folder."
                if outer is Kind.REPOSITORY
                else ", which may refer to its files."
            )
            return OpenedFolder(None, f"This folder is inside a {outer} ({place}){result}", repository)
    return OpenedFolder(repository=repository)


def opened_kind(root: Path, names: list[str]) -> str:
    return opened_folder(root, names, Lifted()).kind or ""


def _projects_around(root: Path, lifted: Lifted) -> list[tuple[Kind, Path]]:
    """Nearest first, as far as a folder whose protection is lifted."""
    found = []
    for parent in takewhile(lambda parent: parent not in lifted, root.parents):
        markers = [name for name in _OUTER_MARKERS if os.path.lexists(f"{parent}/{name}")]
        if kind := _marked(parent.name, markers)[0]:
            found.append((kind, parent))
    return found


def _is_home(folder: Path) -> bool:
    try:
        return folder.samefile(Path.home())  # in whatever letter case it was typed
    except (OSError, RuntimeError):
        return False


def _is_repository(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in _MARKERS[Kind.REPOSITORY])


def _marked(folder: str, names: list[str]) -> tuple[Kind | None, str]:
    """The kind of project, and the name that gives it away."""
    if extension_of(name_of(folder)) in _BUNDLES:
        return Kind.BUNDLE, "its name"
    present = {name.lower(): name for name in names}
    # Archivers and sync tools drop empty folders, so one of the other two will do.
    if "cur" in present and len(_MAILDIR & present.keys()) > 1:
        return Kind.MAIL, present["cur"]
    for kind, markers in _MARKERS.items():
        if found := markers & present.keys():
            return kind, present[min(found)]
    endings = {name.rpartition(".")[2]: present[name] for name in present if "." in name}
    if marking := _MARKING_ENDINGS.keys() & endings.keys():
        return _MARKING_ENDINGS[min(marking)], endings[min(marking)]
    if "tex" in endings:
        others = [e for name in names if name[0] != "." and (e := extension_of(name)) not in _PICTURES]
        if "cls" in endings or 2 * sum(map(_LATEX_PARTS.__contains__, others)) >= len(others):
            return Kind.LATEX, endings["tex"]
    return None, ""
