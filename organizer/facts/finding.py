"""What a document says of itself, found in its opening.

Its kind decides what is looked for, so the many documents that are neither published nor sent cost little.
"""

import re
from typing import NamedTuple

from organizer.extract.result import Extracted
from organizer.extract.titles import is_doubtful
from organizer.facts.authors import find_authors, is_a_name, title_over_authors
from organizer.facts.dated import own_date, stated_date, tax_year
from organizer.facts.file_names import has_kind_word, is_meaningless
from organizer.facts.issuer import find_issuer, sender
from organizer.facts.kinds import Kind, kind_of
from organizer.facts.people import stated_names
from organizer.facts.published import has_arxiv_stamp, publication_year, year_typeset
from organizer.text.language import language_of

PUBLISHED = frozenset({Kind.PAPER, Kind.BOOK})
ISSUED = frozenset(
    {
        Kind.INVOICE,
        Kind.RECEIPT,
        Kind.STATEMENT,
        Kind.PAYSLIP,
        Kind.LETTER,
        Kind.TICKET,
        Kind.INSURANCE_POLICY,
    }
)
# Formats whose author is whoever had the program open, or made the template.
_SAVED_BY_ANYONE = frozenset({"pdf", "doc", "docx", "odt", "rtf", "ppt", "pptx", "odp", "xls", "xlsx", "ods"})
# Words. More is a line of small print.
_LONGEST_BILL_TITLE = 9
_NOBODY = ("various", "unknown", "anonymous", "author", "admin")
# Under the heading of anything shorter, a name is as likely to be its reader's.
_PAGES_OF_AN_ESSAY = 5
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


class Facts(NamedTuple):
    """What is not known is empty. `date` is the document's own: 2015, 2015-11 or 2015-11-03."""

    title: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    issuer: str = ""
    kind: str = ""
    language: str = ""


def find_facts(extracted: Extracted, name: str) -> Facts:
    text, title, metadata = extracted.text, extracted.title, extracted.metadata
    kind, language = kind_of(text, title, extracted.format, extracted.pages), language_of(text)
    if "from" in metadata:
        return Facts(
            title, (), stated_date(metadata.get("date", "")), sender(metadata["from"]), kind, language
        )
    facts = Facts(title, kind=kind, language=language)
    if kind in ISSUED:
        facts = _as_issued(facts, extracted)
    elif metadata.get("author") and extracted.format not in _SAVED_BY_ANYONE:
        names = stated_names(metadata["author"])
        facts = facts._replace(authors=tuple(name for name in names if name.lower() not in _NOBODY))
    elif kind == Kind.TAX_FORM:
        facts = facts._replace(date=tax_year(text))
    elif kind in PUBLISHED or (kind in (Kind.DOCUMENT, Kind.LECTURE_NOTES) and extracted.pages):
        facts = _as_published(facts, extracted)
    if not facts.date and "date" in metadata:
        facts = facts._replace(date=stated_date(metadata["date"]))
    is_outdone = facts.title and is_doubtful(facts.title) and not is_meaningless(name)
    return facts._replace(title="") if is_outdone else facts


def _as_issued(facts: Facts, extracted: Extracted) -> Facts:
    issuer, title = find_issuer(extracted.text, facts.kind == Kind.RECEIPT), facts.title
    # The largest type on a bill is as often an address or a slogan.
    is_apt = not extracted.pages or has_kind_word(title) or (issuer and issuer in title)
    is_apt = is_apt and (facts.kind == Kind.LETTER or title.count(" ") < _LONGEST_BILL_TITLE)
    date = own_date(extracted.text, facts.language)
    return facts._replace(title=title if is_apt else "", date=date, issuer=issuer)


def _as_published(facts: Facts, extracted: Extracted) -> Facts:
    text, title = extracted.text, facts.title
    if facts.kind == Kind.DOCUMENT and has_arxiv_stamp(text):
        facts = facts._replace(kind=Kind.PAPER.value)
    is_scholarly = facts.kind in PUBLISHED
    stated = extracted.metadata.get("author", "")
    is_long = extracted.pages >= _PAGES_OF_AN_ESSAY and title.count(" ") >= 2 and facts.kind == Kind.DOCUMENT
    authors = find_authors(text, title, stated, is_scholarly or is_long)
    is_untitled = not title or is_doubtful(title)
    if is_scholarly and not authors and is_untitled and (above := title_over_authors(text)):
        title, authors = above, find_authors(text, above, stated, is_scholarly)
    if is_scholarly and not authors and is_a_name(title, text):
        title = ""
    if not (authors or is_scholarly):
        return facts
    year = publication_year(text, title) or year_typeset(text, extracted.metadata)
    return facts._replace(title=_recased(title, text), authors=authors, date=year)


def _recased(title: str, text: str) -> str:
    """A title in capitals, as it would be cited. What the text always writes in capitals stays so."""
    if not title.isupper() or " " not in title:
        return title

    def recased(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        if lower in _SMALL_WORDS:
            return lower if match.start() and title[match.start() - 2] != ":" else word.capitalize()
        in_prose = re.search(rf"[a-z,] \(?{re.escape(word)}\b", text) and lower not in text
        return word if in_prose or not word[:2].isalpha() else word.capitalize()

    return _WORD.sub(recased, title)
