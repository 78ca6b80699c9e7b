"""Who sent an invoice, a statement or a letter. Its customer is named too, and must not be taken for it."""

import re
from collections import Counter
from collections.abc import Iterator

from organizer.facts.file_names import has_kind_word
from organizer.text.words import searchable

# Characters: the letterhead and the foot of the first page or two.
_READ = 6000
# Lines after "Bill to" that are the customer's address; lines of the letterhead and of a signature.
_ADDRESS_LINES, _LETTERHEAD, _SIGNATURE = 3, 3, 3
# What speaks for a name. It takes more than a legal form, which a customer may have too.
_LEGAL, _AT_TOP, _REPEATED, _RETURN_ADDRESS, _WEBSITE, _DECLARED = 2, 1, 1, 2, 3, 4
_ENOUGH = 3
_LONGEST_NAME, _LONGEST_ACRONYM = 5, 4
_LONGEST_LINE = 200

_LEGAL_FORM = re.compile(
    r",? (?:(?i:gmbh|inc|llc|llp|ltd|limited|plc|pvt|pty|private limited|corp|corporation|sarl|s\.a\.r\.l"
    r"|sasu|s\.?r\.?l|s\.p\.a|sdn\.? bhd|sp\. z o\.o|s\.r\.o|lda)"
    r"|AG|KG|SE|UG|eG|e\.[KV]|B\.?V|N\.?V|S\.?A\.?S|S\.?A|S\.?L|SpA|AB|A/S|ApS|Oyj?|Kft)\b(?![/-]| \d{4})"
)
_TRADE = re.compile(
    r"\b(?:bank|banque|banco|banca|sparkasse|volksbank|stadtwerke|finanzamt|versicherung|insurance"
    r"|credit union|building society|council|airways|airlines|energy|energie|water|electric(?:al|ity)?"
    r"|telecom|mobile|hotel|garage|motors|plumbing|heating|dental|clinic|pharmacy|apotheke|praxis|services"
    r"|supplies|studio|consulting|lettings|solicitors|university|sons)\b",
    re.IGNORECASE,
)
_CUSTOMER = re.compile(
    r"\b(?:(?:bill(?:ed)?|ship(?:ped)?|sold|invoice|deliver) +to|attn|customer +(?:name|address)"
    r"|^to *$|^client *$"
    r"|(?:billing|shipping|delivery) +address|rechnungs(?:adresse|empfanger|anschrift)|lieferadresse"
    r"|adresse +de +(?:facturation|livraison)|facture +a|factuuradres|afleveradres|destinatario|kaufer)\b"
)
_SELLER = re.compile(
    r"\b(?:sold by|issued by|seller|supplier|vendor|service provider|verkäufer|lieferant|vendeur|fournisseur"
    r"|émetteur|emisor|proveedor|fornitore|leverancier)\b[ :]*",
    re.IGNORECASE,
)
# Where a bank is named, it is most often the one to pay into.
_PAYMENT = re.compile(r"\b(?:iban|bic|swift|blz|bankverbindung|account|konto|transfer)\b", re.IGNORECASE)
# Only the sender's address is written on one line.
_REST_OF_ADDRESS = re.compile(r"[\w.]* ?[,·•|–-] .*\d{4}")
_TRANSACTION = re.compile(r"\d[.,]\d\d(?: \w\w)?$|^\d\d[/.-]\w+[/.-]")
_NO_FIRM = re.compile(r"\d|\b(?:copy|original|payment|date|number|mrs?|ms|thank|guest|cash)\b", re.IGNORECASE)
_CREDIT = re.compile(r"\b(?:powered|generated|created|made) (?:by|with)\b", re.IGNORECASE)
_HOST = re.compile(r"(?:www\.|https?://|@)((?:[a-z0-9-]++\.)++[a-z]{2,})", re.IGNORECASE)
_SHARED_HOSTS = frozenset(
    {"gmail", "googlemail", "yahoo", "hotmail", "outlook", "live", "icloud", "aol", "gmx", "web", "t-online",
     "proton", "protonmail", "example", "email", "mail", "facebook", "twitter", "instagram", "paypal", "w3"}
)  # fmt: skip
_SECOND_LEVELS = frozenset({"co", "com", "org", "gov", "ac", "net", "gouv"})
_NOT_IN_NAME = frozenset(
    {"invoice", "rechnung", "facture", "factura", "fattura", "factuur", "receipt", "statement", "tax", "from",
     "by", "the", "your", "for", "to", "of", "copyright", "name", "total", "page", "dear", "welcome"}
)  # fmt: skip
_NAME_WORD = re.compile(r"[^\W_][\w&'’.+-]*|&")
_SENDER = re.compile(r'\s*(?:"?([^"<@]*?)"?\s*<|[^\s(]+\s+\(([^()]*)\))')


def sender(header: str) -> str:
    """The name in a mail's From, or else the host's."""
    match = _SENDER.match(header[:_LONGEST_LINE])
    name = match and (match[1] or match[2])
    return name.strip() if name else next(_sites(header), "").capitalize()


def find_issuer(text: str, is_receipt: bool = False) -> str:
    """Its everyday name, without the legal form; empty unless one name stands out."""
    lines = [line.strip()[:_LONGEST_LINE] for line in text[:_READ].splitlines() if line.strip()]
    own = list(_without_customer(lines))
    sites = list(dict.fromkeys(_sites("\n".join(own))))
    scores, spellings = Counter[str](), dict[str, str]()
    for name, score in _candidates(own, sites):
        key = _key(name)
        spellings.setdefault(key, name)
        scores[key] = max(scores[key], score)
    whole, top = _key(" ".join(own)), _key(" ".join(lines[:_LETTERHEAD]))
    for key in scores:
        first_word = _key(spellings[key].split()[0])
        scores[key] += _WEBSITE * any(_key(site) in (key, first_word) for site in sites)
        scores[key] += _AT_TOP * (key in top) + _REPEATED * (whole.count(key) > 1)
    ranked = scores.most_common(2)
    if not ranked or ranked[0][1] < _ENOUGH:
        # Who heads a till's receipt is its issuer; who heads a bill, only if the customer is elsewhere.
        heads = (_heading_name(line) for line in lines[:_LETTERHEAD] if line in own)
        return _recased(next(filter(None, heads), "")) if is_receipt or any(map(_is_customers, lines)) else ""
    (best, score), (rival, rival_score) = ranked[0], ranked[-1]
    return _recased(spellings[best]) if score > rival_score or best in rival or rival in best else ""


def _heading_name(line: str) -> str:
    name = line.partition("(")[0].strip(" .,")
    return name if _name_ending(name) == name and not (_NO_FIRM.search(name) or has_kind_word(name)) else ""


def _recased(name: str) -> str:
    """A letterhead's capitals as in running text, so that one firm's bills are named alike."""
    if not name.isupper():
        return name
    words = name.split()
    # An acronym is short, and leads the name.
    if len(words[0]) <= _LONGEST_ACRONYM and not _TRADE.match(name):
        return " ".join([words[0], *map(str.title, words[1:])])
    return name.title()


def _candidates(lines: list[str], sites: list[str]) -> Iterator[tuple[str, int]]:
    for number, line in enumerate(lines):
        if _TRANSACTION.search(line):
            continue
        form = _LEGAL_FORM.search(line)
        is_declared = _SELLER.search(line) or (number and _SELLER.fullmatch(lines[number - 1]))
        if form and (name := _name_ending(line[: form.start()])):
            is_payee_bank = _TRADE.search(name) and number >= _LETTERHEAD and _PAYMENT.search(line)
            is_return_address = _REST_OF_ADDRESS.match(line, form.end())
            bonus = _DECLARED * bool(is_declared) + _RETURN_ADDRESS * bool(is_return_address)
            yield name, 0 if is_payee_bank else _LEGAL + bonus
        elif number < _LETTERHEAD and (trades := list(_TRADE.finditer(line))):
            words = line if trades[-1].start() == 0 else line[: trades[-1].end()]
            if " " in (name := _name_ending(words)):
                yield name, _LEGAL
    # Whoever heads a letter and also signs it.
    signature = lines[_LETTERHEAD:][-_SIGNATURE:]
    for line in lines[:_LETTERHEAD]:
        if " " in line and _name_ending(line) == line and any(last.startswith(line) for last in signature):
            yield line, _LEGAL
    text = "\n".join(_HOST.sub(" ", line) for line in lines)
    squeezed = _key(text)
    for site in (site for site in sites if _key(site) in squeezed):
        # As the text writes it: azure-interior.com is "Azure Interior".
        spelled = r"[ &'’-]{0,3}".join(map(re.escape, site.replace("-", "")))
        names = [name for name in re.findall(rf"(?i)\b{spelled}\b", text) if not name.islower()]
        # Small print links to others by their initials.
        if len(names) > (len(site) <= _LONGEST_ACRONYM):
            yield min(names, key=str.isupper), 0


def _without_customer(lines: list[str]) -> Iterator[str]:
    remaining = 0
    for line in lines:
        if _SELLER.search(line):
            remaining = 0
        elif _is_customers(line):
            remaining = _ADDRESS_LINES + 1
        if remaining:
            remaining -= 1
        elif not _CREDIT.search(line):
            yield line


def _is_customers(line: str) -> bool:
    return _CUSTOMER.search(searchable(line)) is not None


def _name_ending(text: str) -> str:
    """The capitalised words that the text ends with."""
    name: list[str] = []
    for word in reversed(text.split()):
        if not _NAME_WORD.fullmatch(word) or word.islower() or word.lower() in _NOT_IN_NAME or word.isdigit():
            break
        name.insert(0, word)
    found = " ".join(name).strip("& ")
    return found if len(name) <= _LONGEST_NAME and len(_key(found)) > 1 else ""


def _sites(text: str) -> Iterator[str]:
    """The name in each web or mail address: "hetzner" for accounts.hetzner.com."""
    for host in _HOST.findall(text):
        labels = host.lower().split(".")[:-1]
        site = labels[-2] if len(labels) > 1 and labels[-1] in _SECOND_LEVELS else labels[-1]
        if site not in _SHARED_HOSTS and len(site) > 2:
            yield site


def _key(name: str) -> str:
    return searchable(name).replace(" ", "")
