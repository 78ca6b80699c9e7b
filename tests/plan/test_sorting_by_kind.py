import io
import random

import pytest
from PIL import Image

from tests.documents import zipped
from tests.folders import essay, library, placed, write
from tests.household import INVOICES, SAMPLES


def photo(seed, taken="2021:06:01 10:00:00"):
    exif, data = Image.Exif(), io.BytesIO()
    exif[0x010F], exif[0x0110] = "Pinhole", "One"
    exif.get_ifd(0x8769)[0x9003] = taken
    Image.frombytes("RGB", (16, 16), random.Random(seed).randbytes(768)).save(data, "JPEG", exif=exif)
    return data.getvalue()


def invoices(count=4, into=""):
    return {f"{into}bill{n}.txt": text for n, text in enumerate(INVOICES[:count])}


def test_invoices_in_four_languages_share_a_folder(messy, organizer):
    write(messy, invoices())
    (found,) = [folder for folder in organizer.plan().folders if folder.name == "Invoices"]
    assert {(file.path, file.origin) for file in found.files} == {(path, "kind") for path in invoices()}
    assert "Bills" in found.other_names


def test_an_unclear_bill_goes_with_its_like_and_a_note_does_not(folder, organizer):
    firm = "Glowworm Power, Filament Row. Evening saver tariff, electricity meter."
    write(folder, {f"power{n}.txt": f"{INVOICES[0]}\n{firm} {n}" for n in range(2)} | invoices(8))
    write(folder, {"torn.txt": firm, "note.txt": essay("sky", 0)})
    found = placed(organizer.plan())
    assert found["torn.txt"] == "Invoices" != found.get("note.txt")


def test_a_few_spreadsheets_go_by_kind_among_bills_and_by_subject_in_a_library(folder, organizer):
    write(folder, {"a.csv": "pet,age\ncat,3", "b.csv": "town,rain\nOslo,9", **invoices(8)})
    assert placed(organizer.plan())["a.csv"] == "Spreadsheets"
    library(folder)
    assert not [file for file in organizer.plan().files() if file.origin == "kind" and ".csv" in file.path]


def test_a_cookbook_is_sorted_by_subject(folder, organizer):
    start = "Ingredients\n1 tbsp oil\nsalt\nMethod\n"
    write(folder, {f"{s}{n}.txt": start + essay(s, n) for s in ("food", "sky") for n in range(15)})
    assert organizer.info("sky0.txt").kind == "recipe"
    assert {file.origin for file in organizer.plan().files()} == {"topic"}


def test_files_without_text_get_a_place_also_with_k(messy, organizer):
    write(messy, {"a.jpg": photo(1), "b.zip": zipped({"x.bin": b"\0\1"}), "c.dat": b"\0\1\2", **invoices()})
    plan = organizer.plan(4)
    by_kind = {file.path: file.folder for file in plan.files() if file.origin == "kind"}
    assert by_kind == {"a.jpg": "Photos", "b.zip": "Archives"}
    assert [entry.path for entry in plan.left] == ["c.dat"]


def test_a_lone_invoice_makes_no_folder_in_a_library_but_does_in_a_household(messy, organizer):
    write(messy, invoices(1))
    assert "Invoices" not in placed(organizer.plan()).values()
    write(messy, {f"paper{n}.txt": text for n, (_, text) in enumerate(SAMPLES)})
    assert placed(organizer.plan())["bill0.txt"] == "Invoices"


@pytest.mark.parametrize(
    "existing, expected",
    [
        (["Fotos"], "Fotos"),
        (["Pictures", "Media/Photos"], "Media/Photos"),
        (["Pictures/2019"], "Pictures/2021"),
        (["thesis/images", "tax_forms"], "photos"),
        (["Anna/Photos", "Ben/Photos"], "Photos"),
    ],
)
def test_the_users_folder_is_found_by_its_name(folder, organizer, existing, expected):
    for name in existing:
        (folder / name).mkdir(parents=True)
    write(folder, {"new.jpg": photo(0)})
    assert placed(organizer.plan()) == {"new.jpg": expected}


def test_the_users_folder_is_found_by_what_it_holds_unless_it_is_one_days(folder, organizer):
    write(folder, {"new.jpg": photo(9), **{f"Snaps/{n}.jpg": photo(n) for n in range(3)}})
    assert placed(organizer.plan()) == {"new.jpg": "Photos"}
    write(folder, {"Snaps/old.jpg": photo(5, "2017:01:01 09:00:00")})
    assert placed(organizer.plan()) == {"new.jpg": "Snaps"}


def test_an_archive_of_old_documents_is_no_place_for_zip_files(folder, organizer):
    library(folder, ["law"], into="Archive/")
    write(folder, {"b.zip": zipped({"x.bin": b"\0\1"})})
    assert placed(organizer.plan()) == {"b.zip": "Zip files"}


def test_many_photos_go_by_year(folder, organizer):
    write(folder, {f"{n}.jpg": photo(n, f"{2020 + n % 2}:03:04 10:00:00") for n in range(30)})
    write(folder, {"undated.jpg": photo(99, "")})
    found = placed(organizer.plan())
    assert (found["0.jpg"], found["1.jpg"], found["undated.jpg"]) == ("Photos/2020", "Photos/2021", "Photos")


def test_regrouping_leaves_an_album_alone(folder, organizer):
    write(folder, {"Wedding/1.jpg": photo(1), "2.jpg": photo(2)})
    assert placed(organizer.plan(regroup=True)) == {"2.jpg": "Photos"}


def test_no_folder_is_made_when_none_was_asked_for(folder, organizer):
    (folder / "Bills").mkdir()
    write(folder, {"a.jpg": photo(1), **invoices()})
    assert placed(organizer.plan(0)) == dict.fromkeys(invoices(), "Bills")


def test_after_applying_nothing_moves_and_an_arrival_joins_its_kind(folder, organizer):
    write(folder, {"a.jpg": photo(1), **invoices()})
    organizer.apply(organizer.plan(), accept="all")
    assert placed(organizer.plan()) == {}
    write(folder, {"b.jpg": photo(2), "late.txt": INVOICES[5]})
    assert placed(organizer.plan()) == {"b.jpg": "Photos", "late.txt": "Invoices"}
