import string
from itertools import product

import pytest

from organizer import Organizer
from tests.folders import write

GERMAN = "Wir haben das für Sie und die anderen mit der Post gesendet, und es ist nicht zu spät. "
FRENCH = "Nous avons envoyé cela pour vous et les autres par la poste, et ce ne sera pas trop tard. "
ENGLISH = "We have sent this to you and the others with the post, and it is not too late for that. "
FILES = {
    "whole.txt": GERMAN * 40 + "Die Rechnung folgt.",
    "compound.txt": GERMAN + "Stromrechnung, Stromrechnung, die Kinder im Garten, Herr Müller.",
    "start.txt": GERMAN + "Ihre Rechnungsnummer, die Häuser, Frau Mueller.",
    "french.txt": FRENCH * 200 + "La chose est réglée.",
    "english.txt": ENGLISH
    + "Be kinder at universities. A string of light, an email, a lighthouse. A gene generates war.",
    **{f"filler{n}.txt": GERMAN * (n + 1) for n in range(12)},
}


@pytest.fixture(scope="module")
def searcher(searcher_of):
    return searcher_of(FILES, lambda: {"english.txt": ("scan0042.txt", "Old Draft.txt")})


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("Rechnung", "whole compound start"),
        ("Rechnungen", "whole compound start"),
        ("*rechnung", "whole compound"),
        ("*nungsnum*", "start"),
        ('"Rechnung"', "whole"),
        ("Rechnung -Stromrechnung", "whole start"),
        ("Garten -Rechnung", "compound"),
        ("arten", ""),
        ("house", "english"),
        ("ring", ""),
        ("rates", ""),
        ("*ring", "english"),
        ("university", "english"),
        ("Haus", "start"),
        ("régler", "french"),
        ("Kind", "compound"),
        ("Müller", "compound start"),
        ("Mueller", "compound start"),
        ("e-mail", "english"),
        ("scan0042", "english"),
        ("0042 universities", "english"),
        ('"old draft"', "english"),
        ("name:scan00*", "english"),
        ("title:draft", ""),
    ],
)
def test_queries(searcher, query, names):
    assert searcher.matching(query) == {f"{name}.txt" for name in names.split()}


def test_a_whole_word_once_in_a_long_text_outranks_compounds(searcher):
    first, *others = searcher.search("Rechnung", 5).hits
    assert first.path == "whole.txt"
    assert {hit.snippet[slice(*hit.highlights[0])] for hit in others} == {"Stromrechnung", "Rechnungsnummer"}


def test_a_stop_word_of_one_language_is_a_word_in_another(searcher):
    assert [hit.path for hit in searcher.search("war lighthouse zeppelin", 5).close] == ["english.txt"]
    assert len(searcher.search("war lighthouse", 5).hits[0].highlights) == 2
    assert [hit.path for hit in searcher.search("die Garten zeppelin", 5).close] == ["compound.txt"]


def test_compounds_of_new_files_are_found_and_those_of_deleted_ones_are_not(folder):
    write(folder, {"a.txt": GERMAN + "Stromrechnung", **{f"{n}.txt": GERMAN * n for n in range(1, 20)}})
    organizer = Organizer(folder, workers=1)
    assert organizer.search("Rechnung").total == 1
    (folder / "a.txt").unlink()
    write(folder, {"b.txt": GERMAN + "Gasrechnung"})
    assert [hit.path for hit in organizer.search("Rechnung").hits] == ["b.txt"]


def test_a_phrase_may_end_in_any_of_very_many_words(searcher_of):
    many = " ".join("s" + "".join(letters) for letters in product(string.ascii_lowercase, repeat=3))
    searcher = searcher_of({"many.txt": many, "gym.txt": "We did mostly squats."})
    assert searcher.matching('"mostly s"*') == {"gym.txt"}
    assert searcher.search('"mostly s', 5, typing=True).total == 1


@pytest.mark.parametrize("shape", ["{}*", "*{}", '"the {}"*', "{}", "{}-{}*", "{}1"])
@pytest.mark.parametrize("word", ["a" * 1100, "я" * 99, "7" * 1100])
def test_a_huge_word_finds_nothing_and_is_no_sign_of_damage(searcher, shape, word):
    assert searcher.search(shape.format(word, word), 5, typing=True).total == 0
