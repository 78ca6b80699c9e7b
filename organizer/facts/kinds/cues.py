"""The table of what each kind of document says, read from `cues.txt`."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from organizer.facts.kinds.codes import Kind
from organizer.text.words import searchable

_WEIGHTS = {"!": 2, "-": 1}


class Cue(NamedTuple):
    """One thing that a kind of document says. `entry` tells it from the kind's other cues."""

    kind: Kind
    entry: int
    weight: int


class Heading(NamedTuple):
    """One heading in all its languages. Each opening and ending has a space where a word must end."""

    openings: tuple[str, ...]
    endings: tuple[str, ...]


class Cues(NamedTuple):
    """`by_word` lists each phrase, between spaces, under its longest word, which is seldom a common one."""

    by_word: dict[str, list[tuple[str, Cue]]]
    headings: dict[Kind, list[Heading]]
    full_of_figures: set[Kind]


def plain_words(text: str) -> str:
    """Words without case, accents or punctuation, each with one space on either side."""
    return f" {' '.join(searchable(text).split())} "


@cache
def cues() -> Cues:
    table = Cues({}, {}, set())
    kind = Kind.DOCUMENT
    source = files(__package__).joinpath("cues.txt").read_text("utf-8")
    for number, line in enumerate(source.replace("\n  ", " ").splitlines()):
        mark, rest = line[:1], line[1:]
        if mark == "[":
            name, _, shape = rest.partition("]")
            kind = Kind(name)
            table.headings[kind] = []
            if shape:
                table.full_of_figures.add(kind)
        elif mark == "=":
            phrases = rest.split(",")
            openings = tuple(map(plain_words, phrases))
            endings = tuple(o[1:] if "*" in p else o for p, o in zip(phrases, openings, strict=True))
            table.headings[kind].append(Heading(openings, endings))
        elif mark in _WEIGHTS:
            cue = Cue(kind, number, _WEIGHTS[mark])
            for phrase in map(plain_words, rest.split(",")):
                table.by_word.setdefault(max(phrase.split(), key=len), []).append((phrase, cue))
    return table
