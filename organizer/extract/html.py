"""Web pages: the text that a reader sees, without the site's menus."""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

from organizer.errors import Reason, Unreadable
from organizer.extract.limits import DEEPEST_MARKUP
from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_UNSEEN = ["script", "style", "noscript", "template", "svg", "nav", "select", "iframe", "rt", "annotation"]
_BLOCKS = (
    "p,div,br,hr,li,dt,dd,tr,h1,h2,h3,h4,h5,h6,pre,blockquote,table,caption,figcaption,address,"
    "section,article,aside,header,footer,main,summary,legend,center"
)
_NESTING_TAG = re.compile(
    r"<(/?)(div|[oud]l|blockquote|section|article|aside|header|footer|main|nav|center|address|figure"
    r"|fieldset|details|menu|pre)(?=[\s/>])",
    re.IGNORECASE,
)
_AUTHOR_NAMES = ("citation_author", "dc.creator", "author")
_DATE_NAMES = ("citation_publication_date", "citation_date", "article:published_time", "dc.date", "date")
_SIDE_BY_SIDE = "button,label,img"
# The source's own line ends are mere spaces, so the ends of blocks get a character of their own.
_BLOCK_END, _CELL_END = "\u2029", "\u2028"
# XHTML may write <title/> or <script/>, which an HTML parser takes to enclose the rest of the page.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")


def read(source: str) -> Extracted:
    page = _parse(source)
    marked = [node.text() for node in map(page.css_first, ("title", "h1")) if node is not None]
    text = _text(page)
    title = first_title(*marked, opening_heading(text))
    return from_text(text, title, "html", _metadata(page))


def visible_text(source: str) -> str:
    return _text(_parse(source))


def _metadata(page: LexborHTMLParser) -> dict[str, str]:
    stated: dict[str, list[str]] = {}
    for tag in (node.attributes for node in page.css("meta[content]")):
        stated.setdefault((tag.get("name") or tag.get("property") or "").lower(), []).append(
            tag["content"] or ""
        )
    return {
        "author": "; ".join(next((stated[name] for name in _AUTHOR_NAMES if name in stated), [])),
        "date": next((stated[name][0] for name in _DATE_NAMES if name in stated), ""),
    }


def _is_nested_too_deep(source: str) -> bool:
    """Asked before parsing, since for each new block the parser looks through all that are open."""
    if source.count("<") <= DEEPEST_MARKUP:
        return False
    depths: Counter[str] = Counter()
    for tag in _NESTING_TAG.finditer(source):
        name = tag[2].lower()
        depths[name] = max(depths[name] - 1, 0) if tag[1] else depths[name] + 1
        if depths.total() > DEEPEST_MARKUP:
            return True
    return False


def _parse(source: str) -> LexborHTMLParser:
    if _is_nested_too_deep(source):
        raise Unreadable(Reason.NESTED_TOO_DEEP, "html")
    page = LexborHTMLParser(_SELF_CLOSED.sub("", source))
    page.strip_tags(_UNSEEN)
    return page


def _text(page: LexborHTMLParser) -> str:
    if page.body is None:
        return ""
    for selector, gap in ((_BLOCKS, _BLOCK_END), (_SIDE_BY_SIDE, " "), ("td,th", _CELL_END)):
        for node in page.body.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    return "\n".join(filter(None, map(_line, page.body.text().split(_BLOCK_END))))


def _line(block: str) -> str:
    """With tabs between cells, by which a table of passwords is known."""
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in block.split(_CELL_END))))
