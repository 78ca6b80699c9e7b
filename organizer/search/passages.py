"""The passage of a document that answers a query best."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from organizer.search.highlight import Found, Highlighter, Span
from organizer.search.places import reading_start

SNIPPET_LENGTH = 200
SNIPPET_LEAD = 35
# Words side by side say more than words in one sentence, and a repeated word a little more than one.
SIDE_BY_SIDE_SHARE, REPEAT_SHARE = 0.25, 0.02
MOST_REPEATS = 3
# Characters between words that are side by side: a space, a mark or "of the".
SIDE_BY_SIDE_GAP = 8
# Passages are compared where these many matches of the rarer words are, so that a book stays cheap.
MOST_PASSAGES_PER_WINDOW = 40
_REACH = SNIPPET_LENGTH - SNIPPET_LEAD
_SPACES = re.compile(r"\s+")
_BREAK = re.compile("[\f\x1c]")


class Passage(NamedTuple):
    snippet: str
    highlights: tuple[Span, ...]
    offset: int


def best_passage(text: str, title: str, highlighter: Highlighter) -> Passage:
    """The title is shown beside the snippet, so it is the passage only if nothing else matches."""
    first, best, best_score = None, None, 0.0
    enough = sum(highlighter.weights)
    for matches in highlighter.windows(text):
        if not matches:
            continue
        first = matches[0][0] if first is None else first
        for score, start in _scored(text, _outside_title(matches, text, title), highlighter.weights):
            if score > best_score:
                best, best_score = start, score
        if best_score >= enough:
            break
    at = best if best is not None else first if first is not None else reading_start(text)
    snippet = _snippet(text, at, SNIPPET_LEAD if first is not None else 0)
    return Passage(snippet, tuple(highlighter.spans(snippet)), at)


def _outside_title(matches: list[Found], text: str, title: str) -> list[Found]:
    """Without the matches in the title, wherever it is repeated, as in a running head."""
    words = title.split()
    # A title of one word is just that word, except where it heads the text.
    start, end = (
        max(0, matches[0][0] - len(title)),
        matches[-1][1] + len(title) if len(words) > 1 else 2 * len(title),
    )
    flat, wanted = text[start:end].replace("\n", " ").lower(), " ".join(words).lower()
    at = flat.find(wanted) if words else -1
    while at >= 0:
        first, last = start + at, start + at + len(wanted)
        matches = [match for match in matches if not first <= match[0] < last]
        at = flat.find(wanted, at + len(wanted))
    return matches


def _scored(text: str, matches: list[Found], weights: Sequence[float]) -> Iterator[tuple[float, int]]:
    """The score and the start of the passages around the most telling matches, in the order of the text."""
    counts = Counter(which for _, _, which in matches)
    telling = [weights[which] / counts[which] for _, _, which in matches]
    anchors = sorted(range(len(matches)), key=telling.__getitem__, reverse=True)[:MOST_PASSAGES_PER_WINDOW]
    starts = set()
    for anchor in anchors:
        at = anchor
        while at >= 0 and matches[anchor][1] - matches[at][0] <= _REACH:
            starts.add(at)
            at -= 1
    for first in sorted(starts or anchors):
        start = matches[first][0]
        limit = found.start() if (found := _BREAK.search(text, start, start + _REACH)) else start + _REACH
        last = first + 1
        while last < len(matches) and matches[last][1] <= limit:
            last += 1
        yield _score(matches[first:last], weights), _first_needed(matches[first:last])


def _score(matches: list[Found], weights: Sequence[float]) -> float:
    present = {which for _, _, which in matches}
    following = {
        which
        for (_, end, previous), (start, _, which) in pairwise(matches)
        if previous < which and start - end <= SIDE_BY_SIDE_GAP
    }
    repeats = min(len(matches) - len(present), MOST_REPEATS)
    score = sum(weights[which] for which in present) * (1 + REPEAT_SHARE * repeats)
    return score + SIDE_BY_SIDE_SHARE * sum(weights[which] for which in following)


def _first_needed(matches: list[Found]) -> int:
    """Where the first word stands last before another one joins it."""
    pairs = pairwise(matches)
    return next((this[0] for this, following in pairs if following[2] != this[2]), matches[0][0])


def _snippet(text: str, at: int, lead: int) -> str:
    start = max(0, at - lead)
    if breaks := list(_BREAK.finditer(text, start, at)):
        start = breaks[-1].end()
    elif start and (gap := _SPACES.search(text, start, at)):
        start = gap.end()
    passage = _SPACES.sub(" ", text[start : start + 3 * SNIPPET_LENGTH]).strip()
    if len(passage) > SNIPPET_LENGTH:
        end = passage.rfind(" ", SNIPPET_LENGTH - 25, SNIPPET_LENGTH)
        passage = passage[: end if end > 0 else SNIPPET_LENGTH] + "…"
    return "…" + passage if start else passage
