import pytest

from organizer.text.language import LANGUAGES, language_of, main_languages
from organizer.text.stopwords import stop_words
from organizer.text.words import words

SENTENCES = {
    "english": "The roses in the garden are cut in spring, and it is then that they grow.",
    "german": "Die Rosen werden im Frühling geschnitten, weil sie dann besser wachsen und nicht erfrieren.",
    "french": "Les roses du jardin sont taillées au printemps, parce que nous voulons qu'elles poussent.",
    "spanish": "Las rosas del jardín se podan en primavera, porque así crecen más y no hay heladas.",
    "russian": "Розы в саду обрезают весной, потому что тогда они лучше растут и не мерзнут.",
    "chinese": "花园里的玫瑰在春天修剪，因为那时它们长得更好。",
    "japanese": "庭のバラは春に剪定します。そのほうがよく育つからです。",
    "korean": "정원의 장미는 봄에 가지를 칩니다. 그래야 더 잘 자랍니다.",
}


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("times", [1, 100])
def test_a_documents_language(language: str, times: int) -> None:
    assert language_of(f"{SENTENCES[language]} " * times) == language


def test_an_english_abstract_does_not_make_a_paper_english() -> None:
    assert language_of(SENTENCES["english"] * 8 + SENTENCES["german"] * 60) == "german"


def test_a_real_share_counts_and_a_stray_document_does_not() -> None:
    assert main_languages(["english"] * 10 + ["german"] * 20 + ["french"]) == ["german", "english"]


@pytest.mark.parametrize("text", ["", "12 13", "invoice 2024 total 17 de"])
def test_a_collection_of_unclear_documents_is_taken_for_english(text: str) -> None:
    assert language_of(text) == ""
    assert main_languages([""]) == ["english"]


def test_english_stop_words_hold_boilerplate_and_no_subjects() -> None:
    english = stop_words("english")
    assert set(words("Doesn't we've et al. Fig. arXiv doi http")) - {"t"} <= english
    assert not english & {"computer", "system", "fire", "interest", "bill", "state", "work", "home"}
    assert all(words(word) == [word] for word in english)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_includes_english(language: str) -> None:
    assert stop_words(language) >= stop_words("english")


def test_unspaced_languages_stop_character_pairs() -> None:
    assert [pair for pair in words("我们的模型") if pair not in stop_words("chinese")] == ["模型"]
    assert [pair for pair in words("これは模型") if pair not in stop_words("japanese")] == ["模型"]
