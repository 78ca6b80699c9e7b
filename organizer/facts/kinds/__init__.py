"""What kind of document an opening belongs to: an invoice, a contract, a recipe.

A kind needs several things that such a document says, of which its own heading counts most. An article
that mentions an invoice has no such heading, few of an invoice's fields, and too few figures.
"""

import re

from organizer.facts.kinds.codes import Kind
from organizer.facts.kinds.cues import Heading, cues, plain_words
from organizer.facts.kinds.shapes import has_shape_of, is_engraved_music, is_slide_show
from organizer.text.words import searchable

__all__ = ["Kind", "kind_of"]

# About a page. A document that has not shown its kind by then only mentions one.
OPENING = 3000
# Plain running text that starts with no cues is read no further: most of a large collection is such.
FIRST_LOOK, MOST_LINES_OF_PROSE = 700, 12
HEADING_WEIGHT, SHAPE_WEIGHT = 3, 2
# A heading and two cues, or a handful of cues.
ENOUGH = 5
# With no heading, cues have more to prove.
ENOUGH_WITHOUT_HEADING = 6
# People write to each other about tickets and bills, under subjects that look like headings.
ENOUGH_IN_MAIL = 8
# A heading has no more words than this, figures aside; one that starts with the kind, no more than that.
LONGEST_HEADING, LONGEST_AFTER_KIND = 7, 3
# Numbers among the words of a bill or ticket. Business news has about half as many.
FIGURES_SHARE = 0.08
# A wordy bill still has a date, a number and a sum. A guide to writing one does not.
FEWEST_FIGURES = 8
# Few reports run to this length.
BOOK_PAGES = 150

_BY_FORMAT = {
    **dict.fromkeys(("epub", "mobi", "azw", "azw3", "fb2"), Kind.BOOK),
    **dict.fromkeys(("ppt", "pptx", "odp", "key", "keynote"), Kind.SLIDES),
}
_TABLES = ("xls", "xlsx", "ods", "csv", "numbers")
_MAIL = ("mail", "msg")
# What firms send as the body of a message, and name in its subject.
_SENT_BY_MAIL = (Kind.INVOICE, Kind.RECEIPT, Kind.TICKET, Kind.STATEMENT, Kind.PAYSLIP, Kind.RECIPE)
_REPLIES = ("re:", "aw:", "sv:", "antw:", "odp:")
_TELLING_SUBJECT = re.compile(
    r"invoice|bill|receipt|order|payment|statement|payslip|ticket|book|reserv|confirm|itinerar|flight|trip"
    r"|boarding|recipe|rechnung|buchung|bestell|bestätig|fahrkarte|reise|rezept|fa[ck]?tt?uu?r|command"
    r"|voyage|réserv|recette|recibo|pedido|bigliett|prenota|ordine|ricevuta|boeking|bilet|kvitt"
)
_SALUTATION = re.compile(
    r"\n(?:Dear|To whom it may|Sehr geehrte[rs]?|Liebe[rs]?|Madame|Monsieur|Ch[eè]re?s?|Estimad[oa]s?"
    r"|Querid[oa]|Gentile|Egregio|Prezad[oa]|Exm[oa]|Geachte|Beste|Szanown[ya]|Bäst[ae]|Kære|Vážen[ýá])"
    r"\b[^\n]{0,50}\n"
)
_CLOSING = re.compile(
    r"sincerely|faithfully|regards|yours truly|best wishes|grü(?:ß|ss)e|salutations|cordialement|atentamente"
    r"|saludo|saluti|cumprimentos|atenciosamente|groet|hoogachtend|poważaniem|hälsningar|hilsen|pozdravem"
)


def kind_of(text: str, title: str, format: str, pages: int = 0) -> str:
    """The value of a `Kind`; "document" unless it is plain."""
    opening = text[:OPENING]
    if format in _BY_FORMAT:
        return _BY_FORMAT[format].value
    if format in _MAIL:
        is_telling = _TELLING_SUBJECT.search(title.lower()) and not title.lower().startswith(_REPLIES)
        found = _by_cues(opening, title, ENOUGH_IN_MAIL) if is_telling else None
        return (found if found in _SENT_BY_MAIL else Kind.MAIL).value
    if (format != "text" or not _is_mere_prose(opening)) and (found := _by_cues(opening, title)):
        return found.value
    if format == "pdf" and is_engraved_music(opening):
        return Kind.SHEET_MUSIC.value
    if is_slide_show(opening, pages):
        return Kind.SLIDES.value
    if format in _TABLES:
        return Kind.SPREADSHEET.value
    is_letter = _SALUTATION.search(f"\n{opening}") and _CLOSING.search(text[: 2 * OPENING].lower())
    if is_letter:
        return Kind.LETTER.value
    return (Kind.BOOK if pages >= BOOK_PAGES else Kind.DOCUMENT).value


def _by_cues(opening: str, title: str, needed: int = ENOUGH) -> Kind | None:
    scores = _scores(opening, title)
    return max((kind for kind in scores if scores[kind] >= needed), key=scores.__getitem__, default=None)


def _scores(opening: str, title: str) -> dict[Kind, int]:
    """The evidence for each kind that has enough, in the table's order."""
    table, words = cues(), searchable(opening).split()
    if not (said := _said(words)):
        return {}
    lines = _short_lines(f"{title}\n{opening}")
    figures = len(words) - sum(map(str.isalpha, words))
    scores = {}
    for kind in filter(said.__contains__, table.headings):
        headed = sum(_is_among(heading, lines) for heading in table.headings[kind])
        score = said[kind] + HEADING_WEIGHT * headed + SHAPE_WEIGHT * has_shape_of(kind, opening)
        if kind in table.full_of_figures and figures < FIGURES_SHARE * len(words):
            score = score - HEADING_WEIGHT if figures >= FEWEST_FIGURES else 0
        if score >= (ENOUGH if headed else ENOUGH_WITHOUT_HEADING):
            scores[kind] = score
    return scores


def _said(words: list[str]) -> dict[Kind, int]:
    """The weight of each kind's cues, where a heading would make it enough."""
    by_word, plain = cues().by_word, f" {' '.join(words)} "
    said: dict[Kind, int] = {}
    candidates = (entry for word in by_word.keys() & words for entry in by_word[word])
    for cue in {cue for phrase, cue in candidates if phrase in plain}:
        said[cue.kind] = said.get(cue.kind, 0) + cue.weight
    return {kind: weight for kind, weight in said.items() if weight + HEADING_WEIGHT >= ENOUGH}


def _is_mere_prose(opening: str) -> bool:
    start = opening[:FIRST_LOOK]
    is_running_text = len(opening) > FIRST_LOOK and start.count("\n") <= MOST_LINES_OF_PROSE
    return is_running_text and not _said(searchable(start).split())


def _short_lines(text: str) -> list[str]:
    """The lines that may be headings, as plain words without their figures. None ends a sentence."""
    lines = []
    for line in text.splitlines():
        if len(line.split()) <= 2 * LONGEST_HEADING and not line.rstrip().endswith((".", ",", "?")):
            words = [word for word in plain_words(line).split() if word.isalpha()]
            if 0 < len(words) <= LONGEST_HEADING:
                lines.append(f" {' '.join(words)} ")
    return lines


def _is_among(heading: Heading, lines: list[str]) -> bool:
    return any(
        line.endswith(heading.endings)
        or (line.startswith(heading.openings) and line.count(" ") <= LONGEST_AFTER_KIND + 2)
        for line in lines
    )
