import os

import pytest

from organizer import Organizer
from organizer.index import embeddings
from organizer.semantic.model import download
from organizer.workers.progress import Progress
from tests.folders import placed, write

pytestmark = pytest.mark.model

# No two of these share a word that says anything.
TEXTS = {
    "pets": [
        "My puppy barks loudly.",
        "Kittens purr softly.",
        "Walk the dog on a leash.",
        "Cats chase mice.",
        "Feed your hamster.",
    ],
    "money": [
        "Banks raise interest.",
        "Stock prices fell.",
        "Investors buy bonds.",
        "Inflation erodes savings.",
        "Dividends reward shareholders.",
    ],
}


@pytest.fixture
def terse(folder):
    download(Progress())
    write(
        folder,
        {f"{subject}{n}.txt": text for subject, texts in TEXTS.items() for n, text in enumerate(texts)},
    )
    return Organizer(folder, semantic=True)


def test_meaning_groups_what_words_cannot(terse):
    homes = placed(terse.plan(2))
    assert [len({homes[f"{subject}{n}.txt"] for n in range(5)}) for subject in TEXTS] == [1, 1]
    assert homes["pets0.txt"] != homes["money0.txt"]
    assert terse.similar("pets0.txt")[0].path.startswith("pets")


def test_a_document_is_embedded_once_wherever_it_moves(terse, folder, monkeypatch):
    terse.plan(2)
    os.renames(folder / "pets0.txt", folder / "sub/renamed.txt")
    monkeypatch.setattr(embeddings, "embed", lambda *_: pytest.fail("embedded again"))
    assert terse.similar("sub/renamed.txt")
