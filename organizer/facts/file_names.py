"""Telling a name that a program or a web site gave a file from one that a person gave it."""

import re

from organizer.model.paths import split_name
from organizer.text.dates import find_dates
from organizer.text.words import normalize, searchable

# What scanners, cameras, editors, browsers and publishers call any file; without case or accents.
_MACHINE_WORDS = frozenset(
    """untitled unnamed unknown noname new document documents doc docs file download downloadfile attachment
    scan scanned scans image img dsc dscn pxl photo print printout output out export tmp temp pdf docx txt
    paper article full text fulltext main ms manuscript preprint view viewcontent content getfile get default
    asdf misc saved page camera ready tr
    copy of at final camscanner adobe microsoft word book workbook sheet presentation arxiv ssrn id nihms pmc
    sciencedirect doi pone journal unbenannt neues dokument datei kopie von mappe prasentation no nr sans
    titre nouveau fichier copie de numerisation sin titulo nuevo documento archivo copia descarga escaneo
    senza titolo nuovo di sem novo naamloos nieuw bestand van namnlos
    без названия документ копия скан""".split()  # noqa: SIM905
)
# These tell the kind and no more. With a date they are how a person names a bill.
_KIND_WORDS = frozenset(
    """invoice inv bill receipt statement stmt estatement letter ticket eticket order
    confirmation rechnung beleg quittung
    kontoauszug facture releve factura recibo fattura fatura factuur faktura""".split()  # noqa: SIM905
)
_COPY_MARK = re.compile(r"\(\d+\)|\bcop(?:y|ie|ia)\b|\bkopi[ea]\b|копия|副本|コピー", re.IGNORECASE)
# Hashes, UUIDs and tokens: long, with letters and figures in turn.
_CODE = re.compile(
    r"(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-f]*\d)[\da-f]{8,}"
    r"|(?=(?:[a-z]*+\d++){4})[a-z\d]{14,})(?![a-z\d])",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"[^\W\d_]+")
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?![\d.])")
# Beside this many figures in a row, a letter or two are part of the number: s41586, 1705.03122v2.
_SERIAL = re.compile(r"\d{5}|\d{4}\.\d{4}")
# Beside this, lone letters are: p204-final, s41-0077-x. But A380 is a name.
_NUMBER = re.compile(r"(?<!\d)(?!19|20\d\d)\d{3}")
_LONGEST_PREFIX = 3


def is_meaningless(name: str) -> bool:
    """Whether a file's name says nothing of what is in it. In doubt, it says something."""
    stem = _CODE.sub(" 00000 ", normalize(split_name(name)[0]))
    stem = re.sub(r"\(\d+\)", " ", stem)
    words = _LETTERS.findall(searchable(stem))
    if _SERIAL.search(stem):
        words = [w for w in words if len(w) >= _LONGEST_PREFIX or w in _MACHINE_WORDS or not w.isascii()]
    elif _NUMBER.search(stem) and len(words) > 1:
        words = [word for word in words if len(word) > 1 or not word.isascii()]
    if not all(word in _MACHINE_WORDS or word in _KIND_WORDS for word in words):
        return False
    is_dated = any(find_dates(stem.replace("_", " "))) or (_YEAR.search(stem) and not _SERIAL.search(stem))
    return not is_dated or any(word in _MACHINE_WORDS for word in words)


def has_kind_word(text: str) -> bool:
    return not _KIND_WORDS.isdisjoint(searchable(text).split())


def is_marked_as_copy(name: str) -> bool:
    return _COPY_MARK.search(name) is not None
