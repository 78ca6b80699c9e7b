import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from organizer.index.corpus import Corpus
from organizer.index.store import Index
from organizer.plan.naming.groups import Group, name_groups
from organizer.plan.naming.kinds import folder_names, kinds_named
from organizer.plan.naming.style import Style, style_of
from organizer.plan.naming.subjects import subjects, words_for
from organizer.text.filenames import is_portable
from tests.folders import SUBJECTS, essay, write

FRAMES = [
    "This is what we know about {}, and it is not much.",
    "There is more to {} than you would think.",
    "Some of them asked about {} once again.",
]
GERMAN = "Das ist für die {} und auch für den Rest, denn wir haben es mit der {} nicht so eilig wie sie."


def about(*phrases, count=5):
    """Texts that share `phrases`, a few function words, and nothing else."""
    texts = []
    for seed in range(count):
        rng = random.Random(f"{phrases}{seed}")
        own = ["".join(rng.choices("bdgkmoua", k=7)) for _ in range(4)]
        texts.append(" ".join(frame.format(p) for frame in FRAMES for p in (*phrases, rng.choice(own))))
    return texts


@pytest.fixture
def name(folder, organizer):
    def name(*groups, parents=None, semantic=False, **options):
        write(
            folder, {f"{g}-{n}.txt": text for g, texts in enumerate(groups) for n, text in enumerate(texts)}
        )
        organizer.index()
        view = Index(organizer.root, organizer.settings).view
        members = [[view.documents[f"{g}-{n}.txt"] for n in range(len(t))] for g, t in enumerate(groups)]
        corpus = Corpus(view, organizer.settings._replace(semantic=semantic), organizer.progress)
        return name_groups(corpus, list(map(Group, members, parents or [-1] * len(groups))), **options)

    return name


def names(namings):
    return [naming.name for naming in namings]


def essays(subject):
    return [essay(subject, seed) for seed in range(5)]


def test_a_plain_subject_has_its_everyday_name_though_no_document_says_it(name):
    found = name(*map(essays, ("sky", "ball", "body")))
    assert names(found) == ["Astronomy", "Football", "Health"]
    assert "Sport" in found[1].other_names
    assert len(found[0].terms) == 10
    assert set(found[0].terms[:5]) <= set(SUBJECTS["sky"].split())


def test_other_subjects_get_one_phrase_as_their_documents_write_it(name):
    found = name(about("dry-stone walls"), about("RFID tags"), about("a kite", "kites"))
    assert names(found) == ["Dry-stone walls", "RFID tags", "Kites"]


def test_a_footer_that_every_document_has_is_no_name(name):
    found = name(*([f"{text} Acme Press." * 3 for text in about(each)] for each in ("kites", "maps")))
    assert not any("Acme" in each for each in names(found))


def test_people_are_neither_names_nor_terms(name):
    found = name(about("Mr Quibble", "Sarah Plonk", "lanterns"), about("kites"))[0]
    assert found.name == "Lanterns"
    assert not {"quibble", "sarah", "plonk"} & set(" ".join(found.other_names + found.terms).lower().split())


def test_stop_words_of_another_language_are_no_name(name):
    german = [GERMAN.format("Imkerei", word) * 3 for word in ("Wiese", "Kiste", "Leiter")]
    found = name(german, about("kites", count=12))[0]
    assert found.name == "Imkerei"
    assert not {"und", "für", "die", "der"} & set(" ".join(found.other_names + found.terms).lower().split())


def test_a_parent_is_named_for_what_its_children_share_or_left_out(name):
    rugby = [f"{text} The team won the match and the cup." for text in about("rugby", "scrum", "the lineout")]
    groups = essays("ball"), rugby, about("kites"), about("lanterns"), essays("sky")
    found = name(*groups, parents=[0, 0, 1, 1, -1])
    assert names(found) == ["Sport/Football", "Sport/Rugby", "Kites", "Lanterns", "Astronomy"]


def test_a_child_is_under_its_parent_only_where_that_is_true_and_adds_something(name):
    general = [
        "The team won the match, as the coach said.",
        "A champion of this sport has a final in the stadium.",
        "The captain of the squad had an injury in the tournament.",
        "It was a victory, and the championship, for a player in the league.",
    ]
    found = name(essays("ball"), general, essays("body"), parents=[0, 0, 0])
    assert names(found) == ["Sport/Football", "Sport", "Health"]


def test_nesting_gathers_groups_under_the_subject_that_they_share(name):
    groups = essays("ball"), about("tennis", "wimbledon", "a forehand", "a match"), essays("body")
    assert names(name(*groups)) == ["Football", "Tennis", "Health"]
    assert names(name(*groups, nest=True)) == ["Sport/Football", "Sport/Tennis", "Health"]


def test_two_groups_with_one_good_name_share_it_unless_their_number_was_asked_for(name):
    health = [essay("body", seed, length=30) for seed in range(20)]
    groups = health[:10], health[10:], essays("sky")
    assert names(name(*groups, nest=True)) == ["Health", "Health", "Astronomy"]
    assert len(set(names(name(*groups)))) == 3


def test_names_are_distinct_free_and_in_the_users_style(name):
    groups = about("paper kites"), about("paper kites"), essays("sky")
    found = names(name(*groups, beside=["tax_returns", "misc"], taken=["new/Astronomy"], under="new"))
    assert "new/paper_kites" in found
    assert len(set(found) - {"new/astronomy"}) == 3
    assert all(each.islower() and each.startswith("new/") for each in found)


def test_groups_with_no_usable_word_are_still_named(name):
    assert names(name(["1 2 3 of the"], ["4 5 6 to the"])) == ["Documents", "Documents 2"]


def test_a_device_name_is_made_portable(name):
    assert is_portable(name(about("aux"), about("kites"))[0].name)


@pytest.mark.parametrize(
    "folders, written",
    [
        ([], "Oil and gas prices"),
        (["Bills", "2024", "CV"], "Oil and gas prices"),
        (["Bills", "Work/Old Letters"], "Oil and Gas Prices"),
        (["bills", "db/lsm"], "oil-and-gas-prices"),
        (["bills", "old letters"], "oil and gas prices"),
        (["machine_learning", "misc", "Thesis"], "oil_and_gas_prices"),
        (["OldLetters", "Bills"], "OilAndGasPrices"),
        (["BILLS", "OLD_LETTERS"], "OIL_AND_GAS_PRICES"),
    ],
)
def test_style(folders, written):
    assert style_of(folders).write("oil and gas prices") == written


@given(st.lists(st.text()), st.text())
def test_any_phrase_in_any_style_is_a_valid_name(folders, phrase):
    assert is_portable(style_of(folders).write(phrase))


@pytest.mark.parametrize(
    "folder, kinds",
    [
        ("home/Rechnungen", {"invoice"}),
        ("03_tax-forms", {"tax form"}),
        ("Bills & receipts", {"invoice", "receipt"}),
        ("RELEVÉS", {"statement"}),
        ("My Pictures", {"photo", "picture"}),
        ("Invoices/Thesis", set()),
        ("2024", set()),
    ],
)
def test_what_a_folders_name_means(folder, kinds):
    assert kinds_named(folder) == kinds


def test_the_lists_hold_valid_names():
    listed = [subject.names[0] for subject in subjects()]
    assert len(set(listed)) == len(listed)
    assert all(Style().write(each) == each for each in listed)
    assert all(len(cue.split()) <= 2 for subject in subjects() for cue in subject.cues)
    assert folder_names("invoice", "german")[0] == "Rechnungen"
    assert {"coach", "wicket"} <= set(words_for("sports"))
    assert words_for("Zorbing") == ()


@pytest.mark.model
def test_the_model_chooses_between_phrases_that_are_used_alike(name, organizer):
    from organizer.semantic.model import download

    def texts(both):
        said = "a poodle", "a terrier", "a spaniel", "a collie", "a beagle"
        return [f"There is {each} and {each}. Of {both[0]}. Of {both[1]}." for each in said]

    download(organizer.progress)
    groups = texts(["the cellar", "the hound"]), about("kites")
    assert name(*groups)[0].name == "Cellar"
    assert name(*groups, semantic=True)[0].name == "Hound"
