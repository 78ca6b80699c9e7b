"""What can be asked of the full-text index."""

from collections.abc import Collection
from typing import NamedTuple

# The documents' languages in which something counts, "" being the unknown one. None is all of them.
Languages = frozenset[str] | None


class Spelling(NamedTuple):
    """Terms in a row. With `prefix`, the last one need only start so."""

    terms: tuple[str, ...]
    weight: float = 1.0
    prefix: bool = False
    languages: Languages = None


class Inside(NamedTuple):
    """The longer terms that a fragment is part of. Each counts `weight`, however often it occurs."""

    fragment: str
    terms: frozenset[str]
    weight: float
    languages: Languages = None


class Match(NamedTuple):
    """One thing that the user typed, in any of the ways it may be written, in one field or in any."""

    spellings: tuple[Spelling, ...]
    insides: tuple[Inside, ...] = ()
    field: str = ""


class Near(NamedTuple):
    """Two terms with few words between them."""

    first: str
    second: str


class Ids(NamedTuple):
    ids: Collection[int]
    score: float = 0.0


class AnyOf(NamedTuple):
    options: tuple["Condition", ...]


class AllOf(NamedTuple):
    """`preferred` conditions only add to the score. With nothing `required`, every document qualifies."""

    required: tuple["Condition", ...] = ()
    excluded: tuple["Condition", ...] = ()
    preferred: tuple["Condition", ...] = ()


Condition = Match | Near | Ids | AnyOf | AllOf
