from hypothesis import given, settings
from hypothesis import strategies as st

from organizer.semantic.excerpts import excerpt


def test_the_title_comes_once_and_grammar_numbers_and_addresses_go() -> None:
    text = "Roses\n\nCut the stems by 30% (gently), as http://x.org says. Feed them."
    assert excerpt("Roses", text) == "Roses. Cut stems gently, Feed"


def test_a_message_loses_its_headers_and_signature_and_quotes_come_last() -> None:
    text = "From: a@x.org\nSubject: Roses\n\nSomebody writes:\n> Thorns hurt\nWear gloves\n-- \nGarden club\n"
    assert excerpt("Roses", text) == "Roses. Wear gloves Thorns hurt"


def test_a_paper_starts_at_its_abstract() -> None:
    text = "Deltas\nRiver Institute\nAbstract—Silt builds land"
    assert excerpt("Deltas", text) == "Deltas. Silt builds land"


def test_unspaced_text_is_kept() -> None:
    assert excerpt("", "花园里的玫瑰,春天修剪。").split() == ["花园里的玫瑰", "春天修剪"]


def test_a_book_gives_a_short_excerpt() -> None:
    assert len(excerpt("", "rose " * 100_000).split()) < 256


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(max_size=20), st.text())
def test_any_document_has_an_excerpt(title: str, text: str) -> None:
    assert excerpt(title, text).startswith(title)
