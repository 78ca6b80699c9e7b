"""Which files name other files by their paths, so that moving either would break a link."""

import html
import os
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from organizer.errors import Unreadable
from organizer.model import extension_of, name_of, parent_of, split_name
from organizer.scan.walk import Tree
from organizer.text.filenames import name_key

# Pages with every image inlined are the largest linking files that people have.
LARGEST_READ = 64_000_000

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


def symbolic_links(tree: Tree) -> Iterator[tuple[str, str]]:
    """Each link with the path inside the tree, of a file or a folder, that it leads to."""
    for link in tree.links:
        target = os.path.realpath(os.path.join(tree.root, link))
        if target.startswith(os.path.join(tree.root, "")):
            yield link, os.path.relpath(target, tree.root).replace(os.sep, "/")


def written_links(tree: Tree) -> Iterator[tuple[str, str, bool]]:
    """Each linking file, a file that it names, and whether the link holds if both move together."""
    sources = [path for path in tree.files if path.lower().endswith(_ENDINGS)]
    by_key: dict[str, str] = {}
    by_name: dict[str, list[str]] = {}
    for source in sources:
        for written in _written_paths(tree, source):
            if not by_key:
                by_key = {name_key(path): path for path in [*tree.files, *tree.untouched]}
                for key, path in by_key.items():
                    by_name.setdefault(name_of(key), []).append(path)
            near = posixpath.normpath(posixpath.join(parent_of(source), written))
            if found := [by_key[key] for ending in _IMPLIED if (key := name_key(near + ending)) in by_key]:
                yield from ((source, path, not written.startswith("..")) for path in found if path != source)
            # Reference managers and wikis write paths from elsewhere: another machine, a library's root.
            elif split_name(name_of(written))[1] and (
                written[0] == "/" or _SYNTAX[extension_of(source)] is not _HTML
            ):
                yield from ((source, path, False) for path in by_name.get(name_key(name_of(written)), ()))


def _written_paths(tree: Tree, source: str) -> set[str]:
    from organizer.extract.decoding import decode

    syntax = _SYNTAX.get(extension_of(source))
    if syntax is None:
        return set()
    try:
        with open(os.path.join(tree.root, source), "rb") as file:
            text = decode(file.read(LARGEST_READ))
    except (OSError, Unreadable):
        return set()
    found = {match[match.lastindex or 0].strip() for match in syntax.finditer(text)}
    if syntax is _LATEX:
        found = {part.strip().removeprefix("run:") for value in found for part in value.split(",")}
    elif syntax is _BIB:
        # JabRef, Zotero and Mendeley write `description:path:type`, several to a field.
        plain = (re.sub(r"\\(?=[_&%#:])|[{}]", "", value).rstrip('", \r') for value in found)
        found = {part.replace("\\", "/") for value in plain for part in re.split("[:;]", value)}
    local = {re.sub("^file:(//)?", "", value) for value in found if not _WEB.match(value)}
    return (local | {unquote(re.split("[#?]", html.unescape(value))[0]) for value in local}) - {""}
