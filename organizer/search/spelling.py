"""What a misspelt word of the query was meant to be."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from organizer.index.fulltext import FullText
from organizer.index.fulltext.conditions import AllOf, Match, Spelling
from organizer.search.query import Text
from organizer.search.resolving import Wanted
from organizer.text.words import is_unspaced

SHORTEST_CORRECTED = 3
# From this length on, a word may be two slips away from what was meant.
LONG_WORD = 6
# A word that exists is doubted only from this length on: short ones all have neighbours.
SHORTEST_DOUBTED = 5
# A word is rare in this share of the documents, kept between these counts.
RARE_SHARE, RARE_COUNTS = 0.05, (10, 100)
# With no other word to go by, it is a slip if a neighbour is this many times as common.
COMMONER = 10
MOST_CANDIDATES = 6
MOST_CORRECTED_WORDS = 8


class _Candidate(NamedTuple):
    term: str
    spread: int


def corrections(wanted: list[Wanted], fulltext: FullText, documents: int) -> list[tuple[Text, str]]:
    """Each text that seems to have a slip, with its better spelling."""
    words = {at: part.word for at, part in enumerate(wanted) if part.word and not part.is_slight}
    rare = min(max(RARE_SHARE * documents, RARE_COUNTS[0]), RARE_COUNTS[1])
    doubted = [at for at, word in words.items() if min(map(fulltext.spread, word.terms)) <= rare]
    found = []
    for at in doubted[:MOST_CORRECTED_WORDS]:
        others = [wanted[other] for other in words if other != at]
        word = words[at]
        if word.is_word:
            before, after = words.get(at - 1), words.get(at + 1)
            neighbours = (before.terms[-1] if before else "", after.terms[0] if after else "")
            better = _better_word(wanted[at], word, neighbours, others, fulltext)
        else:
            better = "" if word.prefix or word.suffix else _better_phrase(word, fulltext)
        if better:
            found.append((word, better))
    return found


def _better_word(
    typed: Wanted, word: Text, neighbours: tuple[str, str], others: list[Wanted], fulltext: FullText
) -> str:
    def is_beside(term: str) -> bool:
        pairs = ((neighbours[0], term), (term, neighbours[1]))
        return any(fulltext.occurs(*pair) for pair in pairs if all(pair))

    def is_together(term: str) -> bool:
        """Whether some document has it with all the other words."""
        return bool(others and fulltext.count(AllOf((_plain(term), *(other.condition for other in others)))))

    (term,), count = word.terms, fulltext.count(typed.condition)
    is_unfinished = word.prefix and count > fulltext.spread(term)
    if count and (len(term) < SHORTEST_DOUBTED or is_unfinished or is_beside(term)):
        return ""
    forms = {spelling.terms[0] for match in typed.marks for spelling in match.spellings}
    slips = 2 if len(term) >= LONG_WORD and not count else 1
    candidates = [near for near in _nearest(term, slips, fulltext) if near.term not in forms][
        :MOST_CANDIDATES
    ]
    candidates = [near for near in candidates if fulltext.occurs(near.term)]
    fitting = [near for near in candidates if is_beside(near.term)]
    if not fitting and not count:
        fitting = list(islice((near for near in candidates if is_together(near.term)), 1)) or candidates
    elif not fitting:
        commoner = [near for near in candidates if near.spread >= COMMONER * count]
        fitting = [
            near for near in commoner if not others or (is_together(near.term) and not is_together(term))
        ]
    return _as_written(fitting[0].term, fulltext) if fitting else ""


def _better_phrase(text: Text, fulltext: FullText) -> str:
    better = []
    for term in text.terms:
        slips = 2 if len(term) >= LONG_WORD else 1
        near = [] if fulltext.occurs(term) else _nearest(term, slips, fulltext)
        better.append(next((other.term for other in near if fulltext.occurs(other.term)), term))
    is_better = tuple(better) != text.terms and fulltext.occurs(*better)
    return (" " if text.quoted else "-").join(better) if is_better else ""


def _nearest(term: str, slips: int, fulltext: FullText) -> list[_Candidate]:
    """The fewest slips away first, and then the commonest."""
    if len(term) < SHORTEST_CORRECTED or not term.isalpha() or is_unspaced(term):
        return []
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    # Comparing with every term would be slow: a slip leaves the first two letters, or is one of them.
    alike = list(fulltext.completions(term[:2]))
    near = {
        word: slip
        for word, slip, _ in extract(term, alike, scorer=OSA.distance, score_cutoff=slips, limit=None)
    }
    near |= dict.fromkeys(_early_slips(term), 1)
    spreads = {word: fulltext.spread(word) for word in near if word != term and word.isalpha()}
    found = (_Candidate(word, spread) for word, spread in spreads.items() if spread)
    return sorted(found, key=lambda other: (near[other.term], -other.spread, other.term))


def _early_slips(term: str) -> Iterator[str]:
    # An alphabet lies within 32 code points of any of its letters.
    first = ord("a") if term.isascii() else ord(max(term)) - 32
    letters = [chr(code) for code in range(first, first + (26 if term.isascii() else 64))]
    for at in (0, 1):
        start, rest = term[:at], term[at:]
        yield from (start + rest[1:], start + rest[1] + rest[0] + rest[2:])
        for letter in letters:
            yield from (start + letter + rest, start + letter + rest[1:])


def _plain(term: str) -> Match:
    return Match((Spelling((term,)),))


def _as_written(term: str, fulltext: FullText) -> str:
    """With its accents, unless it is also a word of English documents, whose accents are not listed."""
    accented = fulltext.accented(f"{term} ").get(term)
    in_english = Match((Spelling((term,), languages=frozenset({"english"})),))
    return accented[0] if accented and not fulltext.count(in_english) else term
