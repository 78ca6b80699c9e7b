import pytest
import snowballstemmer
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.errors import UsageError
from organizer.text import lovins
from organizer.text.stemmers import STEMMERS, stemmer


@pytest.mark.parametrize(
    ("name", "word", "stem"),
    [
        ("porter", "generalizations", "gener"),
        ("english", "running", "run"),
        ("german", "häuser", "haus"),
        ("lovins", "nationally", "nat"),
        ("lovins", "sitting", "sit"),
        ("lovins", "matrix", "matric"),
        ("lovins", "believed", "belief"),
        ("lovins", "absorption", "absorb"),
        ("lovins", "send", "send"),
        ("lovins", "as", "as"),
        ("chinese", "模型", "模型"),
        ("none", "running", "running"),
    ],
)
def test_stems(name: str, word: str, stem: str) -> None:
    assert stemmer(name)([word]) == [stem]


def test_iterating_goes_further() -> None:
    assert stemmer("lovins")(["extension"]) == ["extens"]
    assert stemmer("iterated-lovins")(["extension"]) == ["ext"]


@pytest.mark.parametrize("name", STEMMERS)
def test_every_stemmer_gives_one_stem_a_word(name: str) -> None:
    assert len(stemmer(name)(["roses", "", "розы", "薔薇"])) == 4


def test_every_snowball_stemmer_can_be_chosen() -> None:
    assert set(snowballstemmer.algorithms()) - {"dutch_porter"} <= set(STEMMERS)


def test_an_unknown_name_lists_the_choices() -> None:
    with pytest.raises(UsageError, match=r"'klingon'.*porter, lovins"):
        stemmer("klingon")


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("aeiostnlrdxyu", min_size=3, max_size=16))
def test_iterated_stems_are_final_and_never_empty(word: str) -> None:
    stem = lovins.stem_repeatedly(word)
    assert stem
    assert lovins.stem_repeatedly(stem) == stem
