from pathlib import Path

from organizer.extract import extract

DEMO = Path(__file__).parents[2] / "assets" / "demo"


def test_every_demo_document_has_text_and_a_title_of_its_own() -> None:
    extracted = [extract(path.read_bytes(), path.name) for path in DEMO.iterdir()]
    assert all(len(document.text.split()) > 100 for document in extracted)
    assert len({document.title for document in extracted} - {""}) == len(extracted) > 40
