"""The date that an invoice, a statement or a letter bears, among its due dates, periods and orders."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from organizer.text.dates import FoundDate, find_dates, month_number, parse_date
from organizer.text.words import searchable_in_place


class Role(IntEnum):
    """What the words around a date make it. The first is the likeliest to be the document's own."""

    ISSUED = 0
    DATED = 1
    PERIOD_END = 2
    UNLABELLED = 3
    OTHER = 4


# Characters. Dates further on are those of transactions and small print.
_READ = 6000
# Lines between a label and its value, where a table is read column by column.
_LINES_APART = 4
# Of several bare dates, one this early is in the letterhead.
_LETTERHEAD = 700

# All patterns are without case, accents or punctuation.
_DOCUMENT = (
    r"(?:invoice|bill|billing|statement|receipt|document|issue|issuance|tax point|facture|facturation|factura"
    r"|fattura|fatura|documento|emission|emision|emissione|emissao|expedicion|releve|extracto|edition"
    r"|wystawienia|vystaveni)"
)
_DATE_OF = r"(?:date|fecha|data|datum)(?: +(?:of|de|d|du|di|da|del|della|la|l))* +"
_ISSUED = (
    rf"{_DOCUMENT} +date|{_DATE_OF}{_DOCUMENT}|laskun +paiva\w*"
    r"|(?:rechnungs|beleg|ausstellungs|auszugs|abrechnungs|erstellungs|factuur|faktura|brief) ?dat(?:um|o)"
    r"|issued(?: +on)?|ausgestellt +am|erstellt +am|(?:emise?|etablie?|editee?) +le|emessa +il"
    r"|(?:rechnung|kontoauszug|facture|factuur|fattura|invoice)(?: +(?:n[or]?|[a-z]*+\d\w*+)){0,5}"
    r" +(?:vom|du|van|del|of|dated)"
)
_OTHER = (
    rf"(?:{_DATE_OF})?(?:due|payable|pay +by|payment|paid|dispatch\w*|expir\w+|valid\w*"
    r"|deliver(?:y|ed)(?! +(?:to|address))|ship(?! +to)\w*"
    r"|birth|born|next|previous|last|open(?:ing|ed)?|start|value|check +(?:in|out)|arrival|departure"
    r"|since|until|before|order\w*"
    r"|fallig\w*|zahlbar|zahlung\w*|liefer\w+|leistungs\w+|bestell\w+|auftrag\w*|geburt\w*|geboren"
    r"|bis +zum|ihre?m? +(?:schreiben|nachricht)"
    r"|echeance|limite|avant|prochaine?|prelev\w+|livraison|commande|paiement|reglement|naissance|partir"
    r"|vencim\w+|entrega|pedido|pago|nacimiento|scadenza|consegna|ordine|pagamento|nascita|entro"
    r"|verval\w+|lever\w+|betaal\w+|uiterlijk|forfall\w*|forfald\w*|erapaiva|platnosci|splatnosti)"
    r"(?: +(?:date|datum|dt|on|by|am|vom|le|du|il|op))*"
)
_LABEL = re.compile(
    rf"\b(?:(?P<ISSUED>{_ISSUED})|(?P<OTHER>{_OTHER})|(?P<DATED>dated?|datum|fecha|data|dato|paivamaara))\b"
)
# "Hamburg, den " and "Paris, le " before a letter's date.
_PLACE = re.compile(
    r"\s*(?:Fait à |[AÀ] )?[A-ZÀ-Ý][^\W\d_]+(?:[ -][^\W\d_]+){0,3}(?:, ?(?:den|le|il|a|am)?| le) *"
)
_IN_MAIL = re.compile(r"(?:\w{3}, +)?(0?[1-9]|1\d|2[0-8]) (\w{3}) ((?:19|20)\d\d) ", re.ASCII)
_FIGURES = re.compile(r"\d\d")
_DUE = re.compile(r"\bdue date|fälligkeit|échéance|vencimiento|scadenza|vervaldatum", re.IGNORECASE)
_RANGE = re.compile(r"\s*(?:[-–—]|to|bis|au|al|a|t/m|tot|through)[\s:]*", re.IGNORECASE)
_MONTH_FIRST_SIGNS = re.compile(r"(?<![A-Z])\$|\bUSD\b|\b[A-Z]{2},? \d{5}\b")
_DAY_FIRST_SIGNS = re.compile(r"[€£₹]|\b(?:EUR|GBP|INR|AUD|NZD|SGD|Rs|RM|VAT|GST|ABN|IBAN)\b")


def own_date(text: str, language: str) -> str:
    """Empty if the text leaves a doubt which of its dates it is, or which is the day and which the month."""
    text = text[:_READ]
    day_first = _is_day_first(text, language)
    dates = list(find_dates(text, day_first is not False))
    roles = list(_roles(text, dates))
    best = min(roles, default=Role.OTHER)
    rivals = [found for found, role in zip(dates, roles, strict=True) if role == best]
    rivals = [found for found in rivals if found.iso.count("-") == 2] or rivals
    if best == Role.OTHER:
        return ""
    first = rivals[0]
    if best == Role.UNLABELLED and len(dates) == len(rivals) == 2 and _DUE.search(text):
        # The labels were drawn apart from their values, but a bill is not due before it is issued.
        first = min(rivals, key=lambda found: found.iso)
    elif best == Role.UNLABELLED and len({found.iso for found in rivals}) > 1:
        line = text[text.rfind("\n", 0, first.start) + 1 : first.start] + text[first.end :].partition("\n")[0]
        if line.strip() or first.start > _LETTERHEAD:
            return ""
    return first.iso[:4] if first.ambiguous and day_first is None else first.iso


def stated_date(stated: str) -> str:
    """The date in a field of metadata or a mail's header."""
    # Mail is plentiful, and nearly all of it has this one form.
    if (sent := _IN_MAIL.match(stated)) and (month := month_number(sent[2])):
        return f"{sent[3]}-{month:02}-{sent[1]:0>2}"
    return next((found.iso for found in find_dates(stated)), "") or parse_date(stated)


def tax_year(text: str) -> str:
    """The year that a form names most often. It also names the one before, and the one it is due in."""
    years = Counter(re.findall(r"(?<![\w.,$-])(?:19[89]|20\d)\d(?![\w-]|[.,]\d)", text[:_READ])).most_common(
        2
    )
    return years[0][0] if len(years) == 1 or (years and years[0][1] > years[1][1]) else ""


def _is_day_first(text: str, language: str) -> bool | None:
    """By the dates that can be read only one way, or else by where the document comes from."""
    votes = 0
    for first, second in re.findall(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]\d\d", text):
        votes += (int(second) <= 12 < int(first) <= 31) - (int(first) <= 12 < int(second) <= 31)
    if votes:
        return votes > 0
    if language not in ("english", "") or _DAY_FIRST_SIGNS.search(text):
        return True
    return False if _MONTH_FIRST_SIGNS.search(text) else None


def _roles(text: str, dates: list[FoundDate]) -> Iterator[Role]:
    folded = searchable_in_place(text)
    periods = [(a, b) for a, b in pairwise(dates) if _RANGE.fullmatch(text, a.end, b.start)]
    starts, ends = {start for start, _ in periods}, {end for _, end in periods}
    for number, found in enumerate(dates):
        if found in starts or found in ends:
            yield Role.OTHER if found in starts else Role.PERIOD_END
            continue
        line_start = text.rfind("\n", 0, found.start) + 1
        since = max(line_start, dates[number - 1].end if number else 0)
        if labels := _labels(folded, since, found.start):
            yield labels[-1]
        elif _PLACE.fullmatch(text, line_start, found.start):
            yield Role.DATED
        else:
            yield _role_from_above(text, folded, [other for other in dates if other not in starts], found)


def _role_from_above(text: str, folded: str, dates: list[FoundDate], found: FoundDate) -> Role:
    """Labels that stand over their values, or in a column before them, are dealt to the dates in order."""
    end = text.rfind("\n", 0, found.start)
    labels: list[Role] = []
    start, skipped = end + 1, 0
    while end > 0 and skipped < _LINES_APART:
        line_start = text.rfind("\n", 0, end) + 1
        # A line with figures has its own values.
        has_figures = _FIGURES.search(text, line_start, end)
        above = _labels(folded, line_start, end)
        if (has_figures and (above or labels)) or (labels and not above):
            break
        labels, start = above + labels, line_start
        skipped += not above and bool(text[line_start:end].strip())
        end = line_start - 1
    place = sum(start <= other.start < found.start for other in dates)
    if place >= len(labels):
        return Role.UNLABELLED
    # "Date" over a column of dates heads a list of transactions.
    return (
        Role.UNLABELLED if labels[place] == Role.DATED and _is_listed(text, dates, found) else labels[place]
    )


def _is_listed(text: str, dates: list[FoundDate], found: FoundDate) -> bool:
    line = text[found.end :].partition("\n")[0]
    return len(dates) > 2 and re.search(r"\d[.,]\d\d\b|\s[A-Z]{4}", line) is not None


def _labels(folded: str, start: int, end: int) -> list[Role]:
    return [Role[str(label.lastgroup)] for label in _LABEL.finditer(folded, start, end)]
