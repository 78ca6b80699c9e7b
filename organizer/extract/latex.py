"""LaTeX: the prose, without the preamble, comments, commands, keys or formulas."""

import re

from organizer.extract.result import Extracted, from_text, tidy
from organizer.extract.titles import first_title

# An argument in braces, with up to two levels inside it.
GROUP = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_OPTIONS = r"(?:\[[^\[\]]*+\])*+"

_COMMENT = re.compile(r"(\\.)|%.*")
_TITLE = re.compile(rf"\\title\s*{_OPTIONS}\s*({GROUP})")
_AUTHOR = re.compile(rf"\\author\s*{_OPTIONS}\s*({GROUP})")
_DATE = re.compile(rf"\\date\s*({GROUP})")
_HEADING = re.compile(rf"\\(?:chapter|section)\*?\s*{_OPTIONS}\s*({GROUP})")
_CREDITS = re.compile(rf"\\(?:title|subtitle|author)\s*{_OPTIONS}\s*({GROUP})")
_NOT_PROSE = re.compile(
    rf"""\\\\{_OPTIONS} | \\\$
       | \\begin\{{((?:equation|align|eqnarray|gather|multline|displaymath|tikzpicture|comment)\*?)\}}
         .*? (?:\\end\{{\1\}}|\Z)
       | \$\$[^$]*+\$\$ | \$[^$]{{1,500}}+\$ | \\\[.{{0,2000}}?\\\] | \\\(.{{0,500}}?\\\)
       | \\(?:begin\{{(?:tabular[x*]?|minipage|array|thebibliography)\}}
            |(?:re)?new(?:command|environment|theorem)|setlength|setcounter|definecolor|def\\\w+)
         \*?(?:{_OPTIONS}{GROUP})*+
       | \\(?:begin|end|label|(?:eq|page|auto|[cC])?ref|[a-z]*cite[a-z]*|bibitem|url|href|input|include
            |includegraphics|usepackage|documentclass|bibliography(?:style)?|[hv]space|(?:text)?color
            |(?:this)?pagestyle|thanks)\*?{_OPTIONS}{GROUP}{_OPTIONS}""",
    re.DOTALL | re.VERBOSE,
)
_ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", ".": "\u0307", '"': "\u0308",
    "u": "\u0306", "r": "\u030a", "H": "\u030b", "v": "\u030c", "c": "\u0327", "k": "\u0328",
}  # fmt: skip
_ACCENTED = re.compile(r"""\\([`'^~=."]|[urHvck](?=[ {])) ?(?:\{\\?([A-Za-z])\}|\\?([A-Za-z]))""")
_SPELT = {
    "ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "oe": "œ", "aa": "å", "AA": "Å",
    "TeX": "TeX ", "LaTeX": "LaTeX ", "-": "", "&": "&", "%": "%", "#": "#", "_": "_",
}  # fmt: skip
_COMMAND = re.compile(r"\\(?:([A-Za-z@]+)\*? ?|(.))|\}\{|[~&]")


def read(source: str) -> Extracted:
    source = _COMMENT.sub(r"\1", tidy(source))
    preamble, _, body = source.rpartition("\\begin{document}")
    heading = _TITLE.search(source) or _HEADING.search(body)
    text = prose("\n".join([*_CREDITS.findall(preamble), body]))
    authors = (name for stated in _AUTHOR.findall(source) for name in re.split(r"\\[aA][nN][dD]\b", stated))
    date = _DATE.search(source)
    stated = {
        # An affiliation follows a name on the next line.
        "author": "; ".join(prose(name.partition("\\\\")[0]).strip() for name in authors),
        "date": prose(date[1]) if date else "",
    }
    return from_text(text, first_title(prose(heading[1]) if heading else None), "latex", stated)


def prose(source: str) -> str:
    """The words of LaTeX that has no comments."""
    source = _NOT_PROSE.sub(" ", source)
    source = _ACCENTED.sub(lambda accented: (accented[2] or accented[3]) + _ACCENTS[accented[1]], source)
    source = _COMMAND.sub(lambda command: _SPELT.get(command[1] or command[2], " "), source)
    return source.replace("{", "").replace("}", "")
