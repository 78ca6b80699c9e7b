import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage
from pathlib import Path

import pytest
from PIL import ImageOps

from organizer import Organizer
from organizer.errors import Cancelled
from organizer.extract.scans import tesseract
from organizer.index import backlog, refresh
from organizer.model.documents import Depth, Unread
from organizer.workers.progress import Progress, Stage
from tests.documents import pdf_from_contents, zipped
from tests.folders import index_of, write
from tests.scans import (
    STAMP,
    in_a_form,
    landscape,
    letter,
    needs_tesseract,
    photographed,
    printed,
    saved,
    scan,
    scanned,
    typed,
)

pytestmark = [needs_tesseract, pytest.mark.skipif(sys.platform == "win32", reason="wraps tesseract in sh")]
WORDS = ["wheelbarrow", "trampoline", "harmonica", "chandelier", "binoculars"]


def found(organizer, query):
    return {hit.path for hit in organizer.search(query).hits}


@pytest.fixture
def readings(tmp_path, monkeypatch):
    """How many pictures the real tesseract has been given."""
    log, wrapper = tmp_path / "readings", tmp_path / "bin/tesseract"
    real = subprocess.check_output(["sh", "-c", "command -v tesseract"], text=True).strip()
    write(
        tmp_path, {"readings": "", "bin/tesseract": f'#!/bin/sh\necho "$1" >> "{log}"\nexec "{real}" "$@"\n'}
    )
    wrapper.chmod(0o700)
    monkeypatch.setenv("PATH", f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")
    return lambda: log.read_text().split().count("stdin")


def test_every_page_that_needs_ocr_gets_it(folder):
    prose = typed(letter("parcel") * 8)
    files = {
        "wheelbarrow": pdf_from_contents([prose, prose, prose, scan(letter("wheelbarrow"))]),
        "trampoline": pdf_from_contents([scan(letter("trampoline")) + STAMP]),
        "harmonica": in_a_form(scan(letter("harmonica"))),
    }
    write(folder, {f"{number}.pdf": data for number, data in enumerate(files.values())})
    organizer = Organizer(folder)
    assert organizer.index().skipped == ()
    assert [found(organizer, word) for word in files] == [{"0.pdf"}, {"1.pdf"}, {"2.pdf"}]
    assert found(organizer, '"private study"') == {"1.pdf", "2.pdf"}
    assert organizer.search("parcel").notes == ()


def test_a_plan_reads_first_pages_and_later_ones_change_no_fact(folder, readings):
    write(folder, {"a.pdf": scanned(letter("parcel") * 2, *map(letter, WORDS[:3]))})
    index = index_of(Organizer(folder))

    def state():
        document = index.view.documents["a.pdf"]
        with index.view.catalog() as catalog:
            return document._replace(scans=()), catalog.opening(document.id), catalog.bags([document.id])

    index.refresh(Progress(), depth=Depth.TEXT_OPENINGS)
    assert (readings(), index.view.documents["a.pdf"].reason) == (0, "no_text_layer")
    index.refresh(Progress(), depth=Depth.OPENINGS)
    before = state()
    assert (readings(), index.unread()) == (1, Unread(1, 3))
    index.refresh(Progress())
    assert (readings(), index.unread(), state()) == (4, Unread(), before)
    pages = index.view.text(index.view.documents["a.pdf"]).split("\f")
    assert [word in page for word, page in zip(["parcel", *WORDS], pages, strict=False)] == [True] * 4


def test_ocr_resumes_where_it_was_stopped_and_a_search_says_what_is_unread(folder, readings, monkeypatch):
    write(folder, {"a.pdf": scanned(letter("parcel") * 2, *map(letter, WORDS[:4]))})
    monkeypatch.setattr(backlog, "MOST_PAGES_FOR_A_SEARCH", 1)
    progress = Progress(
        lambda stage, done, total: (stage, done, total) == (Stage.READING_SCANS, 1, 4) and progress.cancel()
    )
    with pytest.raises(Cancelled):
        Organizer(folder, progress=progress, workers=1).index()
    so_far = readings()
    results = Organizer(folder).search("wheelbarrow OR chandelier")
    assert (results.total, readings()) == (1, so_far)
    assert "3 scanned pages" in results.notes[0]
    Organizer(folder).index()
    assert readings() == so_far + 3
    assert found(Organizer(folder), " ".join(WORDS[:4])) == {"a.pdf"}


def test_a_scan_is_read_once_when_tesseract_and_its_language_appear(folder, tmp_path, monkeypatch):
    write(folder, {"scan.pdf": scanned(letter("harmonica"))})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert "install tesseract" in Organizer(folder).index().skipped[0].reason
        assert "install tesseract" in Organizer(folder).search("harmonica").notes[0]
    with monkeypatch.context() as patch:
        patch.setenv("TESSDATA_PREFIX", str(tmp_path))
        assert "OCR failed" in Organizer(folder).index().skipped[0].reason
    assert Organizer(folder).index().updated == 1
    assert not Organizer(folder).index().changed
    assert found(Organizer(folder), "harmonica") == {"scan.pdf"}


def test_a_photographed_letter_is_a_document_and_other_pictures_stay_what_they_are(folder, readings):
    write(folder, {"view.jpg": saved(landscape(), "JPEG")})
    organizer = Organizer(folder)
    organizer.index()
    assert readings() == 0
    dark_screen = ImageOps.invert(printed(letter("trampoline")).crop((100, 130, 900, 600))).convert("RGB")
    pages = [printed(letter(word)).crop((100, 130, 900, 330)) for word in WORDS[2:4]]
    files = {
        "IMG_1.jpg": saved(photographed(letter("wheelbarrow")), "JPEG", quality=90),
        "Screenshot 1.png": saved(dark_screen, "PNG"),
        "fax.tif": saved(pages[0], "TIFF", save_all=True, append_images=pages[1:]),
    }
    write(folder, files)
    assert organizer.index().skipped == ()
    assert [found(organizer, word) for word in WORDS[:4]] == [{name} for name in [*files, "fax.tif"]]
    documents = index_of(organizer).view.documents
    assert (documents["IMG_1.jpg"].reason, documents["IMG_1.jpg"].language) == ("", "english")
    assert (documents["Screenshot 1.png"].kind, documents["view.jpg"].kind) == ("screenshot", "photo")
    assert documents["Screenshot 1.png"].reason == documents["view.jpg"].reason == "not_a_document"
    so_far = readings()
    (folder / "IMG_1.jpg").rename(folder / "Order.jpg")
    assert (organizer.index().moved, readings()) == (1, so_far)


def test_a_german_scan_gets_its_umlauts_once_tesseract_has_german(folder, tmp_path, monkeypatch):
    if not {"eng", "deu"} <= set(tesseract.languages()):
        pytest.skip("needs tesseract's English and German")
    text = (
        "Wir haben die Möbel für die Küche heute an Sie geschickt.\n"
        "Die Rechnung ist in einer Woche fällig, und wir danken für den Auftrag."
    )
    write(folder, {"a.pdf": scanned(text)})
    installed = Path(subprocess.check_output(["tesseract", "--list-langs"], text=True).split('"')[1])
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    index, read = index_of(Organizer(folder)), []
    for model in ("eng.traineddata", "deu.traineddata"):
        (tmp_path / model).symlink_to(installed / model)
        assert [index.refresh(Progress()).changed for _ in range(2)] == [True, False]
        read.append(index.view.text(index.view.documents["a.pdf"]))
    assert read[0] != read[1] == text


def test_long_ocr_gives_way_to_a_docorg_that_is_waiting(folder, monkeypatch):
    write(folder, {"a.pdf": scanned(letter("parcel") * 2, *map(letter, WORDS[:3]))})
    monkeypatch.setattr(refresh, "SHORTEST_TURN_SECONDS", 0)
    monkeypatch.setattr(backlog, "MOST_PAGES_FOR_A_SEARCH", 0)
    waiting, index = threading.Event(), index_of(Organizer(folder, workers=1))
    index.refresh(Progress(), depth=Depth.TEXT)
    other = Organizer(folder, progress=Progress(lambda stage, *_: stage == Stage.WAITING and waiting.set()))
    searches = []
    with ThreadPoolExecutor(1) as thread:

        def search_meanwhile(stage, done, total):
            if stage == Stage.READING_SCANS and not searches:
                write(folder, {"new.txt": "zanzibar"})
                searches.append(thread.submit(other.search, "zanzibar"))
                assert waiting.wait(60)

        assert not index.refresh(Progress(search_meanwhile), one_round=True).finished
    assert (searches[0].result().total, index.unread().pages) == (1, 2)


@pytest.mark.parametrize("first_depth", [Depth.OPENINGS, Depth.WHOLE])
def test_scans_in_archives_and_attachments_are_read(folder, first_depth):
    inner = zipped({"note.txt": "words", "bill.pdf": scanned(letter("wheelbarrow"), letter("trampoline"))})
    message = EmailMessage()
    message["From"], message["Subject"] = "shop@example.com", "Your order"
    message.set_content("It is attached.")
    message.add_attachment(scanned(letter("harmonica")), "application", "pdf", filename="order.pdf")
    write(folder, {"box.zip": zipped({"inner.zip": inner, "last.txt": "parcel"}), "a.eml": bytes(message)})
    organizer = Organizer(folder)
    index_of(organizer).refresh(Progress(), depth=first_depth)
    organizer.index()
    hits = [hit for word in WORDS[:3] for hit in organizer.search(word).hits]
    assert [(hit.path, hit.member, hit.page) for hit in hits] == [
        ("box.zip", "inner.zip/bill.pdf", 1),
        ("box.zip", "inner.zip/bill.pdf", 2),
        ("a.eml", "order.pdf", 1),
    ]
    assert index_of(organizer).unread() == Unread()


def test_a_scanned_list_of_passwords_is_a_secret(folder, home):
    write(folder, {"a.pdf": scanned("Website: bank\nLogin: alice\nPassword: marmoset\n" * 2)})
    organizer = Organizer(folder, workers=1)
    assert "passwords" in organizer.index().skipped[0].reason
    assert not organizer.index().changed
    assert not [path for path in home.rglob("*") if path.is_file() and b"marmoset" in path.read_bytes()]
