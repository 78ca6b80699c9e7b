"""Web pages: the text that a reader sees, without the site's menus."""

import re

from selectolax.lexbor import LexborHTMLParser

from organizer.extract.result import Extracted, from_text
from organizer.extract.titles import first_title, opening_heading

_UNSEEN = ["script", "style", "noscript", "template", "svg", "nav", "select", "iframe", "rt", "annotation"]
_BLOCKS = (
    "p,div,br,hr,li,dt,dd,tr,h1,h2,h3,h4,h5,h6,pre,blockquote,table,caption,figcaption,address,"
    "section,article,aside,header,footer,main,summary,legend,center"
)
_SIDE_BY_SIDE = "td,th,button,label,img"
# The source's own line ends are mere spaces, so the ends of blocks get a character of their own.
_BLOCK_END = "\u2029"
# XHTML may write <title/> or <script/>, which an HTML parser takes to enclose the rest of the page.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>")


def read(source: str) -> Extracted:
    page = _parse(source)
    marked = [node.text() for node in map(page.css_first, ("title", "h1")) if node is not None]
    text = _text(page)
    title = first_title(*marked, opening_heading(text))
    return from_text(text, title, "html")


def visible_text(source: str) -> str:
    return _text(_parse(source))


def _parse(source: str) -> LexborHTMLParser:
    page = LexborHTMLParser(_SELF_CLOSED.sub("", source))
    page.strip_tags(_UNSEEN)
    return page


def _text(page: LexborHTMLParser) -> str:
    if page.body is None:
        return ""
    for selector, gap in ((_BLOCKS, _BLOCK_END), (_SIDE_BY_SIDE, " ")):
        for node in page.body.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    blocks = (" ".join(block.split()) for block in page.body.text().split(_BLOCK_END))
    return "\n".join(filter(None, blocks))
