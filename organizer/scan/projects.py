"""Folders that work only as a whole: projects, libraries and bundles."""

import os
from pathlib import Path
from typing import NamedTuple

from organizer.model import extension_of, name_of

REPOSITORY, CODE, LATEX, VAULT = "repository", "code project", "LaTeX project", "notes vault"
BUNDLE, ZOTERO, CALIBRE, HOME = "bundle", "Zotero library", "Calibre library", "home folder"
# An application finds every file in these by its path.
SEALED = frozenset({BUNDLE, ZOTERO, CALIBRE})


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SOURCE_CODE = _set(
    "bat c cc cfg clj cmake cmd conf cpp cs css cxx dart el erl ex f90 go gradle h hpp hs ini ipp java jl js "
    "jsx kt lisp lock lua m mjs ml php pl ps1 py pyx r rb rs scala scss sh sql swift toml ts tsx vue yaml "
    "yml zig"
)
_MARKERS = {
    ZOTERO: _set("zotero.sqlite .zotero-ft-cache"),
    CALIBRE: _set("metadata.db metadata.opf"),
    VAULT: _set(".obsidian .logseq logseq .foam dendron.yml"),
    REPOSITORY: _set(".git .hg .svn .bzr .jj _darcs .fslckout"),
    LATEX: _set("main.tex latexmkrc .latexmkrc"),
    CODE: _set(
        "pyproject.toml setup.py pyvenv.cfg pipfile package.json cargo.toml go.mod pom.xml build.gradle "
        "build.gradle.kts cmakelists.txt makefile gemfile composer.json mix.exs stack.yaml meson.build "
        "package.swift pubspec.yaml dockerfile mkdocs.yml _config.yml _quarto.yml __init__.py"
    ),
}
_PROJECT_FILES = _set("sln csproj vcxproj xcodeproj rproj cabal")
_BUNDLES = _set(
    "app bundle framework plugin kext pkg pages numbers key rtfd scriv textbundle photoslibrary musiclibrary "
    "xcodeproj xcworkspace dtbase2 epub enlp band logicx sparsebundle download mbox nvpx papers3"
)
_LATEX_PARTS = _set("tex bib bbl blg bst cls sty aux log out toc fls gz tikz")
_PICTURES = _set("eps png jpg jpeg svg")
_OUTER_MARKERS = _MARKERS[ZOTERO] | _MARKERS[VAULT] | _MARKERS[REPOSITORY] | {"metadata.db"}


class Setting(NamedTuple):
    """What the opened folder itself is, or is part of."""

    kind: str = ""
    warning: str = ""


def project_kind(folder: str, names: list[str]) -> str:
    """What a subfolder that holds these names is, or "" for an ordinary one."""
    code = sum(extension_of(name) in SOURCE_CODE for name in names)
    return _marked(folder, names)[0] or (CODE if code > 1 and 3 * code >= len(names) else "")


def setting_of(root: Path, names: list[str]) -> Setting:
    if root == Path.home().resolve():
        return Setting(
            HOME, "This is your home folder. Only loose documents move; its subfolders stay as they are."
        )
    kind, sign = _marked(root.name, names)
    if kind in SEALED:
        return Setting(kind, f"This folder is a {kind}, going by {sign}. Nothing in it moves.")
    outer = Setting()
    for parent in root.parents:
        found, _ = _marked(parent.name, [name for name in _OUTER_MARKERS if os.path.lexists(parent / name)])
        if found in SEALED:
            return Setting(found, f"This folder is inside a {found} ({parent}). Nothing in it moves.")
        # A home folder under version control says nothing about the folders in it.
        if found and parent != Path.home():
            outer = Setting("", f"This folder is inside a {found} ({parent}), which may refer to its files.")
    if kind:
        return Setting(
            kind, f"This folder is a {kind}, going by {sign}. Its subfolders and the files it may need stay."
        )
    return outer


def _marked(folder: str, names: list[str]) -> tuple[str, str]:
    """The kind of project, and the name that gives it away."""
    if extension_of(name_of(folder)) in _BUNDLES:
        return BUNDLE, "its name"
    present = {name.lower(): name for name in names}
    for kind, markers in _MARKERS.items():
        if found := markers & present.keys():
            return kind, present[min(found)]
    endings = {name.rpartition(".")[2]: present[name] for name in present if "." in name}
    if found := _PROJECT_FILES & endings.keys():
        return CODE, endings[min(found)]
    if "tex" in endings:
        others = [e for name in names if name[0] != "." and (e := extension_of(name)) not in _PICTURES]
        if "cls" in endings or 2 * sum(map(_LATEX_PARTS.__contains__, others)) >= len(others):
            return LATEX, endings["tex"]
    return "", ""
