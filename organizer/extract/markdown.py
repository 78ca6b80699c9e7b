"""Markdown: words, code and link texts, without link targets, tags or the keys of front matter."""

import re
from html import unescape

from organizer.extract.result import Extracted, from_text, tidy
from organizer.extract.titles import first_title, opening_heading

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w[\w -]*[:=].*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_STATED_TITLE = re.compile(r"""^title *[:=] *["']?(.*?)["' ]*$""", re.MULTILINE | re.IGNORECASE)
_STATED_CREDIT = re.compile(
    r"""^(author|date)s? *[:=] *\[?["']?(.*?)["'\] ]*$""", re.MULTILINE | re.IGNORECASE
)
_LONGEST_FRONT_MATTER = 4000
_KEY = re.compile(r"^[\w -]+[:=]", re.MULTILINE)
_CODE = re.compile(r"^ *(```|~~~).*\n((?s:.*?))(?:^ *\1[`~]*|\Z)|`([^`\n]+)`", re.MULTILINE)
_HEADING = re.compile(r"^ {0,3}#{1,3} +(.+)|^(\w.*)\n(?:={3,}|-{3,}) *$", re.MULTILINE)
_HEADING_MARKS = re.compile(r"^ {0,3}#{1,6} +", re.MULTILINE)
_UNSEEN = re.compile(
    r"""<!--(?s:.*?)(?:-->|\Z) | <(script|style)\b(?s:.*?)(?:</\1>|\Z)
      | \]\( (?:[^()\n]|\([^()\n]*\))*+ \) | \]\[[^\[\]\n]*\] | !?\[(?=[^\[\]]*+\][(\[])
      | ^\ {0,3}\[[^\[\]^\n]+\]:\ *\S+.* | \*\* | ~~""",
    re.MULTILINE | re.VERBOSE,
)
_TAG = re.compile(r"</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>")
# Only a formula with a command in it, since two prices on a line also enclose words in dollar signs.
_FORMULA = re.compile(r"\$\$[^$]{1,2000}+\$\$|\$(?=[^$\n]{0,200}\\)[^$\n]{1,500}+\$")
# A heading further down than this starts a section, not the document.
_TITLE_WITHIN = 600


def read(source: str) -> Extracted:
    text, title = parse(source)
    front = _FRONT_MATTER.match(tidy(source[:_LONGEST_FRONT_MATTER]))
    stated = {key.lower(): value for key, value in _STATED_CREDIT.findall(front[2] if front else "")}
    stated["author"] = re.sub(r"""["'], *["']""", "; ", stated.get("author", ""))
    return from_text(text, title, "markdown", stated)


def parse(source: str) -> tuple[str, str]:
    """The text and the title."""
    source, stated, properties = tidy(source), None, ""
    if front := _FRONT_MATTER.match(source):
        source, stated = source[front.end() :], _STATED_TITLE.search(front[2])
        properties = _KEY.sub("", front[2])
    # Splitting gives prose, then the three groups of _CODE, in turn. Code is kept as written.
    pieces = _CODE.split(source)
    prose = [unescape(_TAG.sub(" ", _FORMULA.sub(" ", _UNSEEN.sub("", piece)))) for piece in pieces[::4]]
    blocks, spans = [*pieces[2::4], None], [*pieces[3::4], None]
    outline = "".join(words + (span or "") for words, span in zip(prose, spans, strict=True))
    text = "".join(
        _HEADING_MARKS.sub("", words) + (block or span or "")
        for words, block, span in zip(prose, blocks, spans, strict=True)
    )
    heading = _HEADING.search(outline.lstrip())
    marked = (heading[1] or heading[2]).strip("#*_ ") if heading and heading.start() < _TITLE_WITHIN else None
    title = first_title(stated[1] if stated else None, marked, opening_heading(outline))
    return f"{text}\n{properties}" if properties else text, title
