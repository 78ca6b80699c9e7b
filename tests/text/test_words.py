import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.text.words import is_topical, normalize, searchable, searchable_in_place, words

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=400)
any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from("ab E\n\u0301\u00adİßﬁ模か한"))


def test_normalize_opens_ligatures_composes_accents_and_drops_soft_hyphens() -> None:
    assert normalize("ﬁl\u00adter cafe\u0301") == "filter café"


def test_search_terms_have_no_case_or_accents() -> None:
    assert searchable("Crème-BRÛLÉE Straße Łódź 模型").split() == [
        "creme",
        "brulee",
        "strasse",
        "lodz",
        "模",
        "型",
    ]


def test_words_keep_accents_and_marks_and_pair_unspaced_characters() -> None:
    assert words("Crème, हिन्दी x模型库") == ["crème", "हिन्दी", "x", "模型", "型库"]


@pytest.mark.parametrize(
    ("word", "topical"), [("rose", True), ("हिन्दी", True), ("一般", True), ("a", False), ("h2o", False)]
)
def test_is_topical(word: str, topical: bool) -> None:
    assert is_topical(word) == topical


@seeded
@given(any_text)
def test_normalizing_is_final_and_leaves_valid_unicode(text: str) -> None:
    normal = normalize(text)
    assert normalize(normal) == normal == normal.encode().decode()


@seeded
@given(any_text.map(normalize))
def test_search_terms_find_themselves(text: str) -> None:
    terms = searchable(text).split()
    assert searchable(" ".join(terms)).split() == terms


@seeded
@given(any_text.map(normalize))
def test_folding_in_place_keeps_offsets(text: str) -> None:
    assert len(searchable_in_place(text)) == len(text)


@seeded
@given(any_text.map(normalize))
def test_each_word_is_one_word(text: str) -> None:
    assert all(words(word) == [word] for word in words(text))
