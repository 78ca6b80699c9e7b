"""Which files name other files by their paths, so that moving either would break a link."""

import html
import os
import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from organizer.errors import Unreadable
from organizer.model import extension_of, name_of, parent_of, split_name
from organizer.scan.walk import Stat, Tree
from organizer.text.filenames import name_key

# Pages with every image inlined are the largest linking files that people have.
LARGEST_READ = 64_000_000
# A longer script is generated, or a notebook's pictures.
LARGEST_SCRIPT = 2_000_000
# The interface lays the tree out again after every change, and reads only the files whose Stat differs.
REMEMBERED_FILES = 100_000

_ATTRIBUTE = (
    r"""(?i:href|src|data|poster)\s{0,3}=\s{0,3}(?:"([^"\n]{1,900})"|'([^'\n]{1,900})'|([^\s"'>]{1,900}))"""
)
_MARKDOWN = re.compile(
    r"""\]\(<([^>\n]{1,900})>|\]\(((?:[^()\n"]|\([^()\n]{0,99}\)){1,900})|\]: {0,3}<?([^\s>]{1,900})"""
    rf"|\[\[([^\]|#\n]{{1,300}})|{_ATTRIBUTE}"
)
_HTML = re.compile(_ATTRIBUTE)
_LATEX = re.compile(
    r"\\(?:input|include\w{0,12}|subfile|bibliography\w{0,5}|addbibresource|usepackage|documentclass|"
    r"lstinputlisting|href)\*?(?:\[[^\]]{0,300}\])?\{([^}]{1,900})\}"
)
_BIB = re.compile(r"""(?i:file|pdf|local-url)[-\d]{0,3}\s{0,20}=\s{0,20}[{"](.{1,4000})""")
_SYNTAX = {
    **dict.fromkeys(["md", "markdown", "rmd", "qmd", "org", "ipynb"], _MARKDOWN),
    **dict.fromkeys(["html", "htm", "xhtml"], _HTML),
    **dict.fromkeys(["tex", "ltx"], _LATEX),
    "bib": _BIB,
    "ris": re.compile(r"L[124]  - (.{1,900})"),
    "rst": re.compile(r"(?:image|figure|include):: {1,9}(.{1,900})|<([^<>\n]{1,900})>`"),
}
_ENDINGS = tuple(f".{extension}" for extension in _SYNTAX)
_IMPLIED = ("", ".tex", ".bib", ".md", ".pdf", ".png", ".jpg", ".eps", ".sty", ".cls", ".bst")
_WEB = re.compile(r"(?i)(https?|mailto|data|javascript|ftp):|#")
_QUOTED = re.compile(r"""(["'`])(?=([^"'`\n]{3,300}+)\1)""")
_BARE = re.compile(r"[\w./\\~+:-]{3,}")


class Link(NamedTuple):
    """A `relative` link holds if both files move together."""

    source: str
    target: str
    relative: bool


def symbolic_links(tree: Tree) -> Iterator[tuple[str, str]]:
    """Each link with the path inside the tree, of a file or a folder, that it leads to."""
    for link in tree.links:
        target = os.path.realpath(os.path.join(tree.root, link))
        if target.startswith(os.path.join(tree.root, "")):
            yield link, os.path.relpath(target, tree.root).replace(os.sep, "/")


def written_links(tree: Tree, skip: Container[str], vacated: Iterable[str]) -> Iterator[Link]:
    """A path among `vacated` is one that a file was moved from: what names it does not mean its new place."""
    names = _Names(tree, vacated)
    for source in [path for path in tree.files if path.lower().endswith(_ENDINGS) and path not in skip]:
        for written in _written_paths(os.path.join(tree.root, source), tree.files[source]):
            near = posixpath.normpath(posixpath.join(parent_of(source), written))
            if found := [path for ending in _IMPLIED if (path := names.paths.get(name_key(near + ending)))]:
                yield from (Link(source, p, not written.startswith("..")) for p in found if p != source)
            # Reference managers and wikis write paths from elsewhere: another machine, a library's root.
            elif split_name(name_of(written))[1] and (
                written[0] == "/" or _SYNTAX[extension_of(source)] is not _HTML
            ):
                yield from (Link(source, path, False) for path in names.anywhere(written, near))


def script_inputs(tree: Tree, scripts: list[str], vacated: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each script with a file that it names."""
    names = _Names(tree, vacated)
    for script in scripts:
        for written in _mentioned_paths(os.path.join(tree.root, script), tree.files[script]):
            near = name_key(posixpath.normpath(posixpath.join(parent_of(script), written)))
            # A path may be put together from parts, or start at the folder that the script is run in.
            found = [names.paths[near]] if near in names.paths else names.anywhere(written, near)
            yield from ((script, path) for path in found if path != script)


class _Names:
    """The tree's files in any letter case. Most trees have no link, and never pay for this."""

    def __init__(self, tree: Tree, vacated: Iterable[str]) -> None:
        self._tree, self._vacated_paths = tree, vacated

    @cached_property
    def _vacated(self) -> set[str]:
        return set(map(name_key, self._vacated_paths))

    @cached_property
    def paths(self) -> dict[str, str]:
        return {name_key(path): path for path in [*self._tree.files, *self._tree.untouched]}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for key, path in self.paths.items():
            by_name.setdefault(name_of(key), []).append(path)
        return by_name

    def anywhere(self, written: str, near: str) -> list[str]:
        return [] if name_key(near) in self._vacated else self._by_name.get(name_key(name_of(written)), [])


def _text(path: str, largest: int) -> str:
    from organizer.extract.decoding import decode

    try:
        with open(path, "rb") as file:
            return decode(file.read(largest))
    except (OSError, Unreadable):
        return ""


@lru_cache(REMEMBERED_FILES)
def _mentioned_paths(script: str, stat: Stat) -> set[str]:
    text = _text(script, LARGEST_SCRIPT)
    quoted = (match[2] for match in _QUOTED.finditer(text))
    words = (word.rstrip(".") for word in _BARE.findall(text))
    paths = (re.sub(r"\\+", "/", each).rstrip("/") for each in (*quoted, *words) if "." in each)
    return {path for path in paths if extension_of(path) and not _WEB.match(path)}


@lru_cache(REMEMBERED_FILES)
def _written_paths(source: str, stat: Stat) -> set[str]:
    syntax = _SYNTAX.get(extension_of(source))
    if syntax is None:
        return set()
    text = _text(source, LARGEST_READ)
    found = {match[match.lastindex or 0].strip() for match in syntax.finditer(text)}
    if syntax is _LATEX:
        found = {part.strip().removeprefix("run:") for value in found for part in value.split(",")}
    elif syntax is _BIB:
        # JabRef, Zotero and Mendeley write `description:path:type`, several to a field.
        plain = (re.sub(r"\\(?=[_&%#:])|[{}]", "", value).rstrip('", \r') for value in found)
        found = {part.replace("\\", "/") for value in plain for part in re.split("[:;]", value)}
    local = {re.sub("^file:(//)?", "", value) for value in found if not _WEB.match(value)}
    return (local | {unquote(re.split("[#?]", html.unescape(value))[0]) for value in local}) - {""}
