"""Places in a document's text: where reading starts, and the page or member that an offset lies in."""

import re

MEMBER_BREAK = "\x1c"
# An abstract further in than this belongs to a chapter or an appendix.
ABSTRACT_WITHIN = 8000
_HEADINGS = "abstract|summary|zusammenfassung|kurzfassung|résumé|resumen|resumo|riassunto|аннотация|摘 ?要"
# Alone on its line or set off by a mark, unlike the first word of "Abstract Interpretation".
_ABSTRACT = re.compile(
    rf"(?:^|(?<=\f))[ \t#*]*(?:(?i:{_HEADINGS}|a b s t r a c t)[ \t*]*(?:$|[.:：—–]|- )"
    r"|ABSTRACT (?=[A-Z][a-z ])|Abstract (?=(?:We|This|In|The|An?) ))",
    re.MULTILINE,
)


def reading_start(text: str) -> int:
    """Where a preview opens when there is no query: at the abstract, or else at the top."""
    found = _ABSTRACT.search(text, 0, ABSTRACT_WITHIN)
    return found.start() if found else 0


def member_at(text: str, offset: int) -> str | None:
    """The name of the attachment or archive member."""
    start = text.rfind(MEMBER_BREAK, 0, offset + 1)
    return None if start < 0 else text[start + 1 : text.find("\n", start)]


def page_at(text: str, offset: int) -> int:
    """Counted from 1, within the member if there is one."""
    return text.count("\f", text.rfind(MEMBER_BREAK, 0, offset + 1) + 1, offset) + 1
