import random
import struct
import wave
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from PIL.ExifTags import IFD, Base

from organizer.extract.media import Media, MediaKind, describe
from tests import documents

NOISE = random.Random(0).randbytes(40 * 30 * 3)


def described(data: bytes, name: str = "download") -> Media:
    return describe(BytesIO(data), name)


def saved(picture: Image.Image, format: str, **options) -> bytes:
    buffer = BytesIO()
    picture.save(buffer, format, **options)
    return buffer.getvalue()


def scene() -> Image.Image:
    return Image.frombytes("RGB", (40, 30), NOISE).resize((640, 480))


def window(size: tuple[int, int], background: str = "#f4f4f4") -> Image.Image:
    picture = Image.new("RGBA", size, background)
    ImageDraw.Draw(picture).text((20, 20), "File Edit View", "black")
    return picture


def photo(make: str, model: str, taken: str) -> bytes:
    exif = Image.Exif()
    exif[Base.Make], exif[Base.Model] = make, model
    exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = taken
    return saved(scene(), "JPEG", exif=exif)


def box(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I4s", 8 + len(content), name) + content


def movie() -> bytes:
    header = struct.pack(">4xIIII80x", 3_793_348_800, 0, 600, 600 * 75)
    track = box(b"trak", box(b"tkhd", struct.pack(">76xHxxHxx", 1920, 1080)))
    return (
        box(b"ftyp", b"isom\0\0\0\0isom") + box(b"mdat", NOISE) + box(b"moov", box(b"mvhd", header) + track)
    )


def song() -> bytes:
    tags = {b"TIT2": b"Thorns", b"TPE1": b"The Roses", b"TYER": b"1999"}
    frames = b"".join(name + struct.pack(">I3x", len(text) + 1) + text for name, text in tags.items())
    return b"ID3\3\0\0" + len(frames).to_bytes(4) + frames + (b"\xff\xfb\x90\0" + bytes(413)) * 80


def test_a_photo_has_its_day_size_and_camera() -> None:
    found = described(photo("Acme Corp.", "Snap 3", "2019:07:04 10:00:00"), "a.png")
    assert found == Media(MediaKind.PHOTO, "jpg", "2019-07-04", "", "640 × 480 · Acme Snap 3")


def test_an_unset_clock_gives_way_to_a_date_in_the_name() -> None:
    data = photo("Acme", "Snap", "0000:00:00 00:00:00")
    assert [described(data, name).date for name in ("a.jpg", "IMG-20230514-WA0001.jpg", "920230514.jpg")] == [
        "",
        "2023-05-14",
        "",
    ]


@pytest.mark.parametrize(
    ("data", "name", "kind"),
    [
        (saved(scene(), "JPEG"), "a", "photo"),
        (saved(scene(), "JPEG"), "Capture d’e\u0301cran 3.jpg", "screenshot"),
        (saved(window((900, 500)), "PNG"), "a", "screenshot"),
        (saved(window((900, 500), "#0000"), "PNG"), "logo", "picture"),
        (saved(window((64, 64)), "PNG"), "icon", "picture"),
        (saved(window((595, 842)), "PNG"), "page", "picture"),
        (photo("Acme", "FlatScan 9", ""), "a", "picture"),
        (saved(scene(), "TIFF"), "a.NEF", "photo"),
        (box(b"ftyp", b"heic\0\0\0\0mif1heic"), "a", "photo"),
        (b'<?xml version="1.0"?><svg/>', "a", "picture"),
        (b"MZ" + NOISE, "a", "installer"),
        (b"MZ" + NOISE, "a.dll", "other"),
        (documents.zipped({"classes.dex": NOISE}), "a.apk", "installer"),
        (b"7z\xbc\xaf\x27\x1c" + NOISE, "a", "archive"),
        (bytes(9000), "a.ISO", "disk image"),
        (b"wOF2\0\1\0\0" + NOISE, "a", "font"),
        (NOISE, "a.dat", "other"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_kinds(data: bytes, name: str, kind: str) -> None:
    assert described(data, name).kind == kind


def test_recordings() -> None:
    assert described(movie()) == Media(MediaKind.VIDEO, "mp4", "2024-03-15", "", "1:15 · 1920 × 1080")
    assert described(song()) == Media(
        MediaKind.AUDIO, "mp3", "1999", "The Roses - Thorns", "0:02 · The Roses"
    )
    buffer = BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(24000))
    assert described(buffer.getvalue()).details == "0:03"


def test_an_archive_lists_its_files_as_plain_text() -> None:
    files = {"bills/a.pdf": b"1", "b\x1b[2J\n.txt": b"2"}
    for data in documents.zipped(files), documents.tarred(files, "gz"):
        assert described(data).details == "2 files: a.pdf, b [2J .txt"


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from([0, 1, 2]), st.integers(32, 400), st.binary(max_size=8))
def test_a_damaged_file_keeps_its_kind(which: int, start: int, damage: bytes) -> None:
    data, kind = [(movie(), "video"), (song(), "audio"), (documents.zipped({"a": NOISE}), "archive")][which]
    assert described(data[:start] + damage).kind == kind
